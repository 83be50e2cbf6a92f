package playout

import (
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// sampledRolls stand in for the 56 of a three-move game, each with hundreds of turns.
const sampledRolls = 3

// Thrown is a roll that the dice gave, with its search value.
type Thrown struct {
	Roll  movegen.Step
	Value eval.Value
}

// TurnValue returns the search value of a state where a roll is due. With three moves a turn
// it is an unbiased estimate, from the rolls that take the king and a few of the others.
// Those that are already thrown and searched count among them.
func TurnValue(searcher *search.Searcher, s *movegen.State, depth int, rng *rand.Rand, thrown ...Thrown) eval.Value {
	if !s.Variant().Rules().ThreeMoves() || !s.FirstRollDue() {
		return searcher.Value(*s, depth)
	}
	var chance, sum, sampled int64
	winning, rolls := s.KingRolls(), s.AppendSteps(nil)
	for i, roll := range rolls {
		chance += int64(winning>>i&1) * int64(roll.Ways()) * int64(eval.Win/216)
	}
	if chance == int64(eval.Win) {
		return eval.Win
	}
	wins := func(roll movegen.Step) bool { return winning>>slices.Index(rolls, roll)&1 != 0 }
	for _, t := range thrown {
		if !wins(t.Roll) {
			sum, sampled = sum+int64(t.Value), sampled+1
		}
	}
	for sampled < sampledRolls {
		if roll := s.RandomStep(rng); !wins(roll) {
			rolled := *s
			rolled.Play(roll)
			sum, sampled = sum+int64(searcher.Value(rolled, depth)), sampled+1
		}
	}
	return eval.Value(chance + (int64(eval.Win)-chance)*(sum/sampled)/int64(eval.Win))
}
