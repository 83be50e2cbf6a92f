package search

import (
	"slices"

	"github.com/alea-chess/alea/eval"
)

// The turns of Bad Chess as arithmetic, written out die by die. The fans have
// quicker forms for every game, and the tests hold them against these.

// meanOfThreeDiceByDie returns the value of a bad3 turn from the value of the best
// move for each face that allows a move, and the value of a pass.
func meanOfThreeDiceByDie(faces []eval.Value, pass eval.Value) eval.Value {
	faces = faces[:min(len(faces), 5)]
	plain := func(dice []int) int64 {
		best, moves := eval.Loss, false
		for _, die := range dice {
			if die < len(faces) {
				best, moves = max(best, faces[die]), true
			}
		}
		if !moves {
			return int64(pass)
		}
		return int64(best)
	}
	return eval.Value(sumOverDice(nil, 3, func(dice []int) int64 { return bestWithReroll(dice, plain) }) / (allWays * allWays))
}

// rollsOfTwoDice is the number of distinct rolls of two dice.
const rollsOfTwoDice = 21

// meanOfTwoDiceByDie returns the value of a turn of bad2 or bad2-retract. The first
// rollsOfTwoDice values are those of the best plain turn for each roll, ascending from 11
// to 66. If a move can be retracted, six more follow for retracting it and then
// playing each face, and one more if a second move can be.
func meanOfTwoDiceByDie(values []eval.Value) eval.Value {
	plain := func(dice []int) int64 {
		low, high := slices.Min(dice), slices.Max(dice)
		return int64(values[low*(11-low)/2+high])
	}
	retracted := values[rollsOfTwoDice:]
	afterRetraction := func(die []int) int64 { return int64(retracted[die[0]]) }
	return eval.Value(sumOverDice(nil, 2, func(dice []int) int64 {
		best := bestWithReroll(dice, plain)
		switch other := slices.Min(dice); {
		case len(retracted) == 0 || slices.Max(dice) != six:
			return best
		case other != six:
			return max(best, allWays*int64(retracted[other]))
		default:
			return max(best, sumOverDice(nil, 1, afterRetraction), allWays*int64(slices.Max(retracted[six:])))
		}
	}) / (allWays * allWays))
}

const (
	six     = 5 // dice count from 0 here
	allWays = 216
)

// sumOverDice returns allWays times the mean value once more dice are thrown beside some that lie.
func sumOverDice(lying []int, more int, value func(dice []int) int64) (sum int64) {
	if more == 0 {
		return allWays * value(lying)
	}
	for die := range 6 {
		sum += sumOverDice(append(slices.Clip(lying), die), more-1, value)
	}
	return sum / 6
}

// bestWithReroll returns allWays times the value of a first throw.
func bestWithReroll(dice []int, plain func(dice []int) int64) int64 {
	others := slices.DeleteFunc(slices.Clone(dice), func(die int) bool { return die == six })
	sixes, best := slices.Repeat([]int{six}, len(dice)-len(others)), allWays*plain(dice)
	if len(sixes) == 0 {
		return best
	}
	return max(best, sumOverDice(others, len(sixes), plain), sumOverDice(sixes, len(others), plain))
}
