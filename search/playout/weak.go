package playout

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Random makes a choice in which each action is any of the legal ones.
func Random(s movegen.State, rng *rand.Rand) (turn movegen.Turn) {
	for mover := s.Side(); s.IsToAct(mover); {
		action := s.RandomStep(rng)
		s.Play(action)
		turn = append(turn, action)
	}
	return turn
}

// Greedy makes the choice that leaves the best material, looking at no reply, and breaks ties
// at random. It re-rolls where that is better on average. The score is what it then expects.
func Greedy(s movegen.State, rng *rand.Rand) (best movegen.Turn, bestScore float64) {
	const tie = 1e-12 // means of equal values differ in their last bits
	bestScore, ties := -1.0, 0
	for turn, end := range s.Choices() {
		score := greedyScore(end, s.Side())
		if score > bestScore+tie {
			bestScore, ties = score, 0
		}
		if score >= bestScore-tie {
			ties++
			if rng.IntN(ties) == 0 {
				best = slices.Clone(turn)
			}
		}
	}
	return best, bestScore
}

// greedyScore is what the mover expects from the end of a choice.
func greedyScore(end *movegen.State, mover movegen.Color) float64 {
	switch {
	case end.Phase() == movegen.Over:
		return eval.ResultValue(end.Result(), mover).Score()
	case end.Side() != mover:
		return 1 / (1 + math.Exp(-(material(end, mover)-material(end, mover.Other()))/8))
	}
	var sum, ways float64
	var walker movegen.Walker
	for _, reroll := range end.AppendSteps(nil) {
		rolled, best := end.After(reroll), 0.0
		for _, next := range walker.Choices(&rolled) {
			best = max(best, greedyScore(next, mover))
		}
		sum, ways = sum+best*float64(reroll.Ways()), ways+float64(reroll.Ways())
	}
	return sum / ways
}

// material counts in pawns, with a twentieth for each rank that a piece other
// than the king has advanced.
func material(s *movegen.State, c movegen.Color) float64 {
	twentieths := 0
	for k, pawns := range [...]int{1, 3, 3, 5, 9, 20} {
		twentieths += 20 * pawns * s.Pieces(c, movegen.Kind(k)).Count()
	}
	for rank := 1; rank < 8; rank++ {
		twentieths += rank * (s.Army(c) &^ s.Pieces(c, movegen.King) & c.Rank(rank)).Count()
	}
	return float64(twentieths) / 20
}
