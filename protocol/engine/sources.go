package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Sources are where a command finds its games' weights.
type Sources struct {
	Flag  []string // the values of --weights
	Rules []movegen.RulesFile
}

// Load gives some games their weights in a set. Each value of the flag must fit one of them.
func (s Sources) Load(set *Weights, games []movegen.Variant) error {
	fitting := map[movegen.Variant][]*eval.Weights{}
	for _, name := range s.Flag {
		var refusal error
		fits := false
		for _, v := range games {
			w, err := LoadWeights(name, v)
			if refusal = err; err == nil {
				fitting[v], fits = append(fitting[v], w), true
			}
		}
		if !fits {
			return fmt.Errorf("--weights fits none of the games: %w", refusal)
		}
	}
	for _, v := range games {
		if err := s.choose(set, v, fitting[v], slices.Contains(games, v.Base())); err != nil {
			return err
		}
	}
	return nil
}

// LoadOne is Load for a command that learns of its games one by one.
// A game that the flag was not meant for is refused, lest it silently get the built-in weights.
func (s Sources) LoadOne(set *Weights, v movegen.Variant) error {
	var fitting []*eval.Weights
	var refusal error
	for _, name := range s.Flag {
		w, err := LoadWeights(name, v)
		if refusal = err; err == nil {
			fitting = append(fitting, w)
		}
	}
	err := s.choose(set, v, fitting, false)
	if err == nil && refusal != nil && set.Given(v) == nil {
		return fmt.Errorf("--weights: %w", refusal)
	}
	return err
}

// choose sets a game's weights. Of the flag's that fit, the ones made for its very rules come first.
// Those of its base come before the rules file's, unless they are for the base itself.
func (s Sources) choose(set *Weights, v movegen.Variant, fitting []*eval.Weights, baseIsPlayed bool) (err error) {
	var own, ofBase *eval.Weights
	for _, w := range fitting {
		if w.OfHouseGame() {
			own = w
		} else {
			ofBase = w
		}
	}
	if own == nil && (ofBase == nil || (baseIsPlayed && !slices.ContainsFunc(s.Flag, isKind))) {
		if own, err = NamedWeights(s.Rules, v); err != nil {
			return err
		}
	}
	set.Set(v, cmp.Or(own, ofBase))
	return nil
}

func isKind(name string) bool {
	_, err := eval.ParseKind(name)
	return err == nil
}

// LoadWeights reads the value of a --weights flag: a file, or a kind of built-in weights.
func LoadWeights(name string, v movegen.Variant) (*eval.Weights, error) {
	if kind, err := eval.ParseKind(name); err == nil {
		return eval.Builtin(v, kind), nil
	}
	return eval.Load(name, v)
}

// NamedWeights returns those that a rules file names for a game, or else for the same rules under another id, or nil.
// They are read only now, so that a missing file hinders no other game.
func NamedWeights(files []movegen.RulesFile, v movegen.Variant) (w *eval.Weights, err error) {
	var path, namedIn string
	for _, file := range files {
		for _, game := range file.Games {
			name, ok := file.Weights[game]
			if ok && (game == v || (path == "" && !v.IsBuiltin() && game.Fingerprint() == v.Fingerprint())) {
				path, namedIn = name, file.Path
			}
		}
	}
	if path == "" {
		return nil, nil
	}
	if w, err = eval.Load(path, v); err != nil {
		err = fmt.Errorf("%s: the weights of %v: %w; mend that line, or give --weights network for the built-in ones", namedIn, v, err)
	}
	return w, err
}
