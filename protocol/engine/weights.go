package engine

import (
	"fmt"
	"slices"
	"sync"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Weights holds the weights that users gave for their games. A nil one holds none.
// Its methods may be called at the same time.
type Weights struct {
	// Notify, unless nil, is told once of each house game that is played with borrowed weights.
	Notify func(text string)

	mutex sync.Mutex
	games []gameWeights
	noted []uint64 // fingerprints
}

// mostNoted bounds the notes of a server that is sent new rules again and again.
const mostNoted = 1000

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

// All returns the weights that were given.
func (s *Weights) All() (all []*eval.Weights) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, g := range s.games {
		all = append(all, g.own)
	}
	return all
}

// Given returns the weights that were given for a game, or nil. A house game also
// takes those of a house game with the same rules, whatever their ids and names.
func (s *Weights) Given(v movegen.Variant) *eval.Weights {
	w, _ := s.find(v)
	return w
}

// Borrows reports whether a game has other rules than its base, and no weights that were made for them.
func (s *Weights) Borrows(v movegen.Variant) bool {
	_, learned := s.find(v)
	return !learned && v.Fingerprint() != v.Base().Fingerprint()
}

func (s *Weights) find(v movegen.Variant) (w *eval.Weights, learned bool) {
	if s == nil {
		return nil, false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var alike *gameWeights
	for i, g := range s.games {
		switch theirs := g.own.Variant(); {
		case theirs == v:
			return g.own, g.own.OfHouseGame()
		case theirs.Fingerprint() == v.Fingerprint() && !theirs.IsBuiltin() && !v.IsBuiltin():
			alike = &s.games[i]
		}
	}
	if alike == nil {
		return nil, false
	}
	if alike.renamed == nil || alike.renamed.Variant() != v {
		alike.renamed, _ = eval.Parse(alike.own.Bytes(), v) // weights suit every game of their fingerprint
	}
	return alike.renamed, alike.own.OfHouseGame()
}

// For returns the weights with which a game is played: those given, or else the built-in ones.
func (s *Weights) For(v movegen.Variant) *eval.Weights {
	s.NoteBorrowed(v)
	if w := s.Given(v); w != nil {
		return w
	}
	return eval.Builtin(v, eval.Auto)
}

// NoteBorrowed calls Notify if a game Borrows.
func (s *Weights) NoteBorrowed(v movegen.Variant) {
	if s == nil || s.Notify == nil || !s.Borrows(v) {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.noted) < mostNoted && !slices.Contains(s.noted, v.Fingerprint()) {
		s.noted = append(s.noted, v.Fingerprint())
		s.Notify(fmt.Sprintf("%v is played with weights borrowed from %v; alea learn makes its own", v, v.Base()))
	}
}

// readRules reads a file of the option VariantPath, and all weights that it names.
func readRules(path string) (games []movegen.Variant, weights []*eval.Weights, err error) {
	file, err := movegen.ReadRulesFile(path)
	if err != nil {
		return nil, nil, err
	}
	for _, v := range file.Games {
		if name, ok := file.Weights[v]; ok {
			w, err := eval.Load(name, v)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: the weights of %v: %w", path, v, err)
			}
			weights = append(weights, w)
		}
	}
	return file.Games, weights, nil
}
