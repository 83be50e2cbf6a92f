// Package engine is what UCI and XBoard's protocol both drive: a searcher, its
// options, and the games on offer.
package engine

import (
	"fmt"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Engine is used by one command at a time.
type Engine struct {
	Searcher *search.Searcher
	Settings Settings
	// State is a position of the game in force. Only Start may change the game.
	State movegen.State
	// Refused is set from a refused position or roll until a position succeeds.
	Refused bool
	// Notify is told what an option did beyond what it was asked.
	Notify func(text string)

	house []movegen.Variant // from VariantPath, the oldest first
}

// Settings are the options that shape each search.
type Settings struct {
	MultiPV   int
	Overhead  time.Duration
	Handicap  int
	Seed      uint64
	Dice      string
	evaluator eval.Kind
	evalFile  *eval.Weights // nil for none
}

// DefaultSettings are those of a new Engine.
var DefaultSettings = Settings{MultiPV: 1, Overhead: 10 * time.Millisecond}

// New returns an Engine at the start of the default game.
func New() (*Engine, error) {
	searcher, err := search.New(search.DefaultHash)
	if err != nil {
		return nil, err
	}
	searcher.UseAuto()
	return &Engine{Searcher: searcher, Settings: DefaultSettings, State: movegen.Start(movegen.Dice), Notify: func(string) {}}, nil
}

// NewGame forgets earlier searches, and loads the weights while no clock runs.
func (e *Engine) NewGame() {
	e.Searcher.Clear()
	e.Settings.weights(e.State.Variant())
}

// Equip gives the searcher the weights that the options ask for.
func (e *Engine) Equip() { e.Searcher.UseWeights(e.Settings.weights(e.State.Variant())) }

func (e *Engine) setEvalFile(path string) error {
	if path == "" {
		e.Settings.evalFile = nil
		return nil
	}
	weights, err := eval.Load(path, e.State.Variant())
	if err != nil {
		return fmt.Errorf("%.400s; the weights in use stay", err.Error())
	}
	e.Settings.evalFile = weights
	return nil
}

// weights returns those of EvalFile, unless they are for another variant or Evaluator asks for the other kind.
func (s *Settings) weights(v movegen.Variant) *eval.Weights {
	if w := s.evalFile; w != nil && w.Variant() == v && (s.evaluator == eval.Auto || s.evaluator == w.Kind()) {
		return w
	}
	return eval.Builtin(v, s.evaluator)
}
