package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"

	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

// This file says when a search ends with rollouts, and how long their games are. Its numbers are
// those that did best in tuning/scripts/benchmark.

const (
	// leastRolloutNodes leave the searches of a review, and of a fast game, to search alone.
	leastRolloutNodes = 250_000
	// leastRolloutTurns are how many turns of games the budget must allow.
	leastRolloutTurns = 1200
	// gamesForEachTurn are how many games a long search plays, over all choices, for each turn of their length.
	gamesForEachTurn = 320
	// usualSpeed is a thread's nodes a second, until a search has shown those of the machine.
	usualSpeed = 2e6
)

// truncationFor returns after how many turns to break a game off, and false where search alone does as well. Each turn
// takes a share off a game's bias and adds to its noise, so the best length grows with the logarithm of the budget.
// A part of the bias, such as a wrong price for a piece, lasts to the end of the game. Against that it grows with the root.
func truncationFor(s *movegen.State, nodes uint64) (turns int, pays bool) {
	rules := s.Variant().Rules()
	if rules.ThreeMoves() { // the luck of a turn takes thousands of nodes, and two turns of search are as accurate
		return 0, false
	}
	affordable := nodes / turnNodes(rules)
	turns = 2 * bits.Len64(3*affordable/leastRolloutTurns)
	// The search alone is nearly exact in an endgame, and games that come near the fifty-move draw are slow.
	room := movegen.DrawClock - 1 - drawHorizon - s.Clock()
	nearTheEnd := s.Occupied().Count() <= endgame.MostMen || turns > room
	long := min(int(math.Sqrt(float64(affordable)/gamesForEachTurn)), room) &^ 1
	return max(turns, long), affordable >= leastRolloutTurns && !nearTheEnd
}

// weight returns the share of a rollout in a value, beside the search's. They go by the inverse of their
// variances, and the search is about as far off as the mean of two games for each turn that they last.
func (r *rollout) weight(t *trial) float64 {
	return float64(len(t.adjusted)) / float64(len(t.adjusted)+2*r.turns)
}

// turnNodes is about what a turn of a rollout takes.
func turnNodes(rules movegen.Rules) uint64 {
	switch {
	case rules.Family == movegen.Spending:
		return 500
	case rules.Family == movegen.Anomalies:
		return 150 // twice what it takes, since the shorter games that follow from this are more accurate
	case rules.Reroll:
		return 130
	default:
		return 35
	}
}

// expectedNodes returns about how many nodes a budget allows at so many a second, and 0 if it has no end.
func (b *budget) expectedNodes(speed float64) uint64 {
	if !b.timed {
		return b.nodes
	}
	allowed := b.limit
	if b.onClock {
		allowed = min(allowed, b.target)
	}
	byTime := 1 + uint64(min(allowed.Seconds()*speed, 1<<60))
	return min(byTime, cmp.Or(b.nodes, byTime))
}

// RollsOut reports whether a search on one thread ends with rollouts, unless UseMCTS has ruled them out.
func RollsOut(state movegen.State, limits Limits) bool {
	b := newBudget(context.Background(), &state, limits)
	return rollsOut(&state, &limits, b.expectedNodes(usualSpeed))
}

// rollsOut leaves out a search to a depth, which promises the values of expectiminimax.
func rollsOut(state *movegen.State, l *Limits, nodes uint64) bool {
	_, pays := truncationFor(state, cmp.Or(nodes, endlessNodes))
	return pays && (nodes == 0 || nodes >= leastRolloutNodes) && state.Phase() == movegen.Acting && l.Depth == 0 && !l.Horizon && l.Handicap == 0
}
