package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
)

// weightsFlag is --weights of a command that searches. With the files of --rules, it decides each game's weights.
type weightsFlag struct {
	cmd   *cobra.Command
	names []string

	// set has the weights of the games met so far, and says on standard error which of them borrow theirs.
	set *engine.Weights
	met map[movegen.Variant]bool
}

func (f *weightsFlag) add(cmd *cobra.Command) {
	f.cmd, f.met = cmd, map[movegen.Variant]bool{}
	f.set = &engine.Weights{Notify: func(text string) { cmd.PrintErrln("alea:", text) }}
	cmd.Flags().StringArrayVar(&f.names, "weights", nil,
		"a weights `file` for the game that it was learned for, or the built-in classical or network; may be repeated (default: those that the rules file names)")
}

// load reads the weights of some games. Each value of the flag must fit one of them.
func (f *weightsFlag) load(games ...movegen.Variant) error {
	fitting := map[movegen.Variant][]*eval.Weights{}
	for _, name := range f.names {
		var refusal error
		fits := false
		for _, v := range games {
			w, err := loadWeights(name, v)
			if refusal = err; err == nil {
				fitting[v], fits = append(fitting[v], w), true
			}
		}
		if !fits {
			return fmt.Errorf("--weights fits none of the games: %w", refusal)
		}
	}
	for _, v := range games {
		if err := f.choose(v, fitting[v], slices.Contains(games, v.Base())); err != nil {
			return err
		}
	}
	return nil
}

// of returns a game's weights, for a command that learns of its games as it reads them.
// A game that the flag was not meant for is refused, lest it silently get the built-in weights.
func (f *weightsFlag) of(v movegen.Variant) (*eval.Weights, error) {
	if f.met[v] {
		return f.set.For(v), nil
	}
	var fitting []*eval.Weights
	var refusal error
	for _, name := range f.names {
		w, err := loadWeights(name, v)
		if refusal = err; err == nil {
			fitting = append(fitting, w)
		}
	}
	if err := f.choose(v, fitting, false); err != nil {
		return nil, err
	}
	if refusal != nil && f.set.Given(v) == nil {
		return nil, fmt.Errorf("--weights: %w", refusal)
	}
	f.met[v] = true
	return f.set.For(v), nil
}

// choose gives a game its weights. Of the flag's that fit, the ones made for its very rules come first.
// Those of its base come before the rules file's, unless they are for the base itself.
func (f *weightsFlag) choose(v movegen.Variant, fitting []*eval.Weights, baseIsPlayed bool) error {
	var own, ofBase *eval.Weights
	for _, w := range fitting {
		if w.OfHouseGame() {
			own = w
		} else {
			ofBase = w
		}
	}
	if own == nil && (ofBase == nil || (baseIsPlayed && !slices.ContainsFunc(f.names, isKind))) {
		var err error
		if own, err = rulesWeights(f.cmd, v); err != nil {
			return err
		}
	}
	f.set.Set(v, cmp.Or(own, ofBase))
	return nil
}

// protect refuses outputs that would replace a file of the flag.
func (f *weightsFlag) protect(outputs ...string) (err error) {
	for _, name := range f.names {
		for _, output := range outputs {
			err = errors.Join(err, refuseSameFile(name, output))
		}
	}
	return err
}

func isKind(name string) bool {
	_, err := eval.ParseKind(name)
	return err == nil
}

// loadWeights reads the value of a --weights flag: a file, or a kind of built-in weights.
func loadWeights(name string, v movegen.Variant) (*eval.Weights, error) {
	if kind, err := eval.ParseKind(name); err == nil {
		return eval.Builtin(v, kind), nil
	}
	return eval.Load(name, v)
}

// rulesWeights returns those that a file of --rules names for a game, or else for the same rules under another id.
// They are read only now, so that a missing file hinders no other game.
func rulesWeights(cmd *cobra.Command, v movegen.Variant) (w *eval.Weights, err error) {
	var path, namedIn string
	for _, file := range rulesFiles(cmd) {
		for _, game := range file.Games {
			name, ok := file.Weights[game]
			if ok && (game == v || (path == "" && !v.IsBuiltin() && game.Fingerprint() == v.Fingerprint())) {
				path, namedIn = name, file.path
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
