package playout

import (
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Throw is what a roll did to the expected score of its player.
type Throw struct {
	Before float64 // the mean over all rolls
	After  float64
}

// Luck is what the roll added. If the values were found without knowing which roll
// would come, its mean is zero however wrong they are.
func (t Throw) Luck() float64 { return t.After - t.Before }

// LuckOf turns White's luck into a player's, and a player's into White's.
func LuckOf(player movegen.Color, luck float64) float64 {
	if player == movegen.Black {
		return -luck
	}
	return luck
}

// Judge values a roll in the state where it was due.
type Judge func(s movegen.State, roll movegen.Step) Throw

// SearchJudge searches so many turns deep. With a generator it saves time as TurnValue does, and with nil it takes every roll.
func SearchJudge(searcher *search.Searcher, depth int, rng *rand.Rand) Judge {
	return func(s movegen.State, roll movegen.Step) Throw {
		return Throw{Before: TurnValue(searcher, &s, depth, rng).Score(), After: searcher.Value(s.After(roll), depth).Score()}
	}
}

// ThrowIn reads a roll's Throw from a search that was made before the roll.
func ThrowIn(report *search.Report, roll movegen.Step) Throw {
	thrown := report.Rolls[slices.IndexFunc(report.Rolls, func(r search.RollLine) bool { return r.Roll == roll })]
	return Throw{Before: report.Lines[0].Value.Score(), After: thrown.Value.Score()}
}

// sampledRolls stand in for the 56 of a three-move game, each with hundreds of turns.
const sampledRolls = 3

// Thrown is a roll that the dice gave, with its search value.
type Thrown struct {
	Roll  movegen.Step
	Value eval.Value
}

// TurnValue returns the search value of a state where a roll is due. With three moves a turn and a generator
// it is an unbiased estimate, from the rolls that take the king and a few of the others.
// Those that are already thrown and searched count among them.
func TurnValue(searcher *search.Searcher, s *movegen.State, depth int, rng *rand.Rand, thrown ...Thrown) eval.Value {
	if rng == nil || !s.Variant().Rules().ThreeMoves() || !s.FirstRollDue() {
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
			sum, sampled = sum+int64(searcher.Value(s.After(roll), depth)), sampled+1
		}
	}
	return eval.Value(chance + (int64(eval.Win)-chance)*(sum/sampled)/int64(eval.Win))
}
