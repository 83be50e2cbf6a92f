package engine

import (
	"slices"
	"sync"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Weights holds the weights that users gave for their games. A nil one holds none.
// Its methods may be called at the same time.
type Weights struct {
	mutex sync.Mutex
	games []gameWeights // the newest last
}

type gameWeights struct {
	own *eval.Weights
	// renamed is the latest copy for the same rules under another id or name.
	renamed *eval.Weights
}

// NewWeights returns a set that holds some weights.
func NewWeights(all ...*eval.Weights) *Weights {
	s := new(Weights)
	for _, w := range all {
		s.Set(w.Variant(), w)
	}
	return s
}

// Set replaces a game's weights, or with nil removes them.
func (s *Weights) Set(v movegen.Variant, w *eval.Weights) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.games = slices.DeleteFunc(s.games, func(g gameWeights) bool { return g.own.Variant() == v })
	if w != nil {
		s.games = append(s.games, gameWeights{own: w})
	}
}

// Given returns the weights that were given for a game, or nil. A house game also
// takes those of a house game with the same rules, whatever their ids and names.
func (s *Weights) Given(v movegen.Variant) *eval.Weights {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var alike *gameWeights
	for i, g := range s.games {
		switch theirs := g.own.Variant(); {
		case theirs == v:
			return g.own
		case theirs.Fingerprint() == v.Fingerprint() && !theirs.IsBuiltin() && !v.IsBuiltin():
			alike = &s.games[i]
		}
	}
	if alike == nil {
		return nil
	}
	if alike.renamed == nil || alike.renamed.Variant() != v {
		alike.renamed, _ = eval.Parse(alike.own.Bytes(), v) // weights suit every game of their fingerprint
	}
	return alike.renamed
}

// For returns the weights with which a game is played: those given, or else the built-in ones.
func (s *Weights) For(v movegen.Variant) *eval.Weights {
	if w := s.Given(v); w != nil {
		return w
	}
	return eval.Builtin(v, eval.Auto)
}
