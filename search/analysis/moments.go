package analysis

import (
	"cmp"
	"math"
	"slices"
)

// largest returns the n turns that are highest by a measure, the highest first.
func (r *Review) largest(turns []int, n int, measure func(*Turn) float64) []int {
	slices.SortStableFunc(turns, func(a, b int) int { return cmp.Compare(measure(&r.Turns[b]), measure(&r.Turns[a])) })
	return turns[:min(n, len(turns))]
}

// greatLuck is the least luck, good or bad, that can make a turning point.
const greatLuck = 0.1

// TurningPoints returns the indexes of up to n turns, in the order of the game:
// the worst errors, and the rolls that mattered most.
func (r *Review) TurningPoints(n int) []int {
	var turns []int
	for i, t := range r.Turns {
		if t.Mark.IsError() || math.Abs(t.Luck) >= greatLuck {
			turns = append(turns, i)
		}
	}
	// An error counts for more than a roll, since there is something to learn from it.
	turns = r.largest(turns, n, func(t *Turn) float64 { return max(3*t.Cost, math.Abs(t.Luck)) })
	slices.Sort(turns)
	return turns
}
