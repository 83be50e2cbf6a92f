// Package search finds the best turn by expectiminimax over rolls and choices.
package search

import (
	"context"
	"runtime"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Bounds on what a Searcher is asked for.
const (
	MaxDepth    = 64  // turns
	MaxMultiPV  = 256 // lines
	DefaultHash = 16  // MiB
)

// Limits say when a search ends and what it reports. With the zero value it
// runs until its context ends or nothing is left to find.
type Limits struct {
	// Depth counts turns; the first is the one under way or about to be rolled for.
	Depth int
	// Exact asks for the exact value if the game were called a draw after Depth turns.
	Exact bool
	// Nodes counts actions played on a board.
	Nodes uint64
	// MoveTime is the time for this search.
	MoveTime time.Duration
	// Clock is the player's clock, from which the search takes its share.
	Clock *Clock
	// Ponder, unless nil, holds MoveTime and Clock back until it is closed.
	Ponder <-chan struct{}
	// MultiPV is the number of best choices to value exactly, by default one.
	MultiPV int
	// Only, unless empty, admits just the choices that begin with one of these
	// legal sequences of actions.
	Only []movegen.Turn
}

// Line is a choice and what the search expects of it.
type Line struct {
	Turn  movegen.Turn
	Value eval.Value     // for the player whose turn it is
	PV    []movegen.Step // the turn, then the likeliest rolls and the best answers
}

// RollLine is a roll and the best choice after it. The Turn is empty if the
// roll ends the game.
type RollLine struct {
	Roll   movegen.Step
	Chance float64
	Line
}

// Report is what a search has found so far.
type Report struct {
	Depth   int
	Nodes   uint64
	Elapsed time.Duration
	// Lines holds the best choices, best first. Where a roll is due or the game
	// is over it holds one line without a Turn.
	Lines []Line
	// Rolls holds every roll, ascending, where one is due.
	Rolls []RollLine
}

// Searcher runs one search at a time, and keeps what it learns for the next.
type Searcher struct {
	table   *table
	weights *eval.Weights
	worker  worker
}

// New returns a Searcher with a transposition table of the given size in MiB.
func New(hashMiB int) (*Searcher, error) {
	s := new(Searcher)
	if err := s.SetHash(hashMiB); err != nil {
		return nil, err
	}
	return s, nil
}

// SetHash replaces the table with an empty one of the given size in MiB. After
// an error the old table stays.
func (s *Searcher) SetHash(mib int) error {
	t, err := newTable(mib)
	if err != nil {
		return err
	}
	if s.table != nil {
		s.table.release()
	}
	s.table = t
	return nil
}

// UseWeights sets the weights for their variant. Any other variant, and with nil
// every one, gets its built-in weights of the kind eval.Auto.
func (s *Searcher) UseWeights(w *eval.Weights) { s.weights = w }

func (s *Searcher) prepare(v movegen.Variant, limits Limits, b budget) *worker {
	weights := s.weights
	if weights == nil || weights.Variant() != v {
		weights = eval.Builtin(v, eval.Auto)
	}
	s.table.age()
	s.worker.prepare(s.table, weights, limits, b)
	return &s.worker
}

// Value returns what a search to a depth finds a state worth to the player, far
// more cheaply than Search where the depth is small. At depth 0 the state must be
// at the start of a turn, and gets its evaluation.
func (s *Searcher) Value(state movegen.State, depth int) eval.Value {
	defer runtime.KeepAlive(s.table)
	if state.Phase() == movegen.Over {
		return eval.ResultValue(state.Result(), state.Side())
	}
	w := s.prepare(state.Variant(), Limits{Depth: depth}, budget{})
	w.top.state = state
	if depth == 0 {
		return w.evaluator.Evaluate(&w.top.state)
	}
	return w.bestOfAll(w.top.next(), &w.top.state, min(depth, MaxDepth))
}

// Clear forgets all earlier searches.
func (s *Searcher) Clear() {
	s.table.clear()
	s.worker.killers = killers{}
}

// Search searches a state in any phase, and returns a legal choice, where one
// is due, however soon it is stopped. It calls progress, unless that is nil,
// after each pass; the last call has the report that it returns.
func (s *Searcher) Search(ctx context.Context, state movegen.State, limits Limits, progress func(Report)) Report {
	defer runtime.KeepAlive(s.table)
	if limits.Depth <= 0 || limits.Depth > MaxDepth {
		limits.Depth = MaxDepth
	}
	limits.MultiPV = max(1, min(limits.MultiPV, MaxMultiPV))
	w := s.prepare(state.Variant(), limits, newBudget(ctx, &state, limits))

	var latest Report
	publish := func(r Report) {
		r.Nodes, r.Elapsed = w.nodes, w.budget.elapsed()
		if latest = r; progress != nil {
			progress(r)
		}
	}
	switch state.Phase() {
	case movegen.Over:
		publish(Report{Lines: []Line{{Value: eval.ResultValue(state.Result(), state.Side())}}})
	case movegen.Rolling:
		w.deepen(w.newRollRoot(&state), limits, publish)
	case movegen.Acting:
		w.deepen(w.newChoiceRoot(&state, limits.MultiPV, limits.Only, maxRootChoices), limits, publish)
	}
	return latest
}
