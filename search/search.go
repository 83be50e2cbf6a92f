// Package search finds the best turn over rolls and choices, by
// expectiminimax or by Monte Carlo tree search.
//
// To read it, begin with expectiminimax.go, which tells that search in numbered steps.
// The other files go by their first word: root for the passes and their reports, fan for the
// chance nodes, turns and ordering for the decision nodes, table for the transposition table,
// mcts for Monte Carlo search, rollout for games played out, tablebase for the solver of endgames,
// and time for the clock.
package search

import (
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Bounds on what a Searcher is asked for.
const (
	MaxDepth    = 64  // turns
	MaxMultiPV  = 256 // lines
	MaxThreads  = 256
	MaxSkill    = 20
	DefaultHash = 16 // MiB
)

// Limits say when a search ends and what it reports. With the zero value it
// runs until its context ends or nothing is left to find.
type Limits struct {
	// Depth counts turns; the first is the one under way or about to be rolled for.
	Depth int
	// Horizon asks for the exact value if the game were called a draw after Depth turns.
	Horizon bool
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
	// Fresh forgets all earlier searches first, so that one under a node limit repeats exactly.
	Fresh bool
	// Handicap is how many levels below MaxSkill to play; Seed decides the errors.
	// A Horizon search, and one before the roll, have none.
	Handicap int
	Seed     uint64
}

// Line is a choice and what the search expects of it.
type Line struct {
	Turn  movegen.Turn
	Value eval.Value     // for the player whose turn it is
	PV    []movegen.Step // the turn, then of the likeliest rolls those that matter most, with the best answers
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
	Depth int
	// Exact says that the values are those of a solved endgame.
	Exact bool
	// Filtered says that the pass to this Depth looked only at the likeliest turns.
	Filtered bool
	// Games, unless 0, says that truncated rollouts have corrected the values: the best choices had so many games each.
	Games int
	// Correction is what they added to the scores of the choices that had none.
	Correction float64
	Nodes      uint64
	Elapsed    time.Duration
	// Lines holds the best choices, best first. Where a roll is due or the game
	// is over it holds one line without a Turn.
	Lines []Line
	// Rolls holds every roll, ascending, where one is due.
	Rolls []RollLine
}
