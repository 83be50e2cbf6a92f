package eval

import "slices"

// In Bad Chess every roll and re-roll only picks among a few sets of moves.
// Given the value of each set, the value of the turn before its first roll is
// arithmetic. Both functions are monotone in every argument.

// MeanOfThreeDice returns the value of a bad3 turn from the value of the best
// move for each face that allows a move, and the value of a pass.
func MeanOfThreeDice(faces []Value, pass Value) Value {
	// Rank the faces best first, with the pass last whatever it is worth: the
	// dice then give the player the lowest rank that they show.
	var ranked [6]Value
	k := copy(ranked[:5], faces)
	slices.Sort(ranked[:k])
	slices.Reverse(ranked[:k])
	ranked[k] = pass

	// throw[n][j] is 6^n times the value of keeping rank j and throwing n dice.
	var throw [4][6]int64
	for j := range k + 1 {
		throw[0][j] = int64(ranked[j])
	}
	for n := 1; n <= 3; n++ {
		better := int64(0)
		for j := range k + 1 {
			throw[n][j] = better + int64(6-j)*throw[n-1][j]
			better += throw[n-1][j]
		}
	}

	sum := max(216*throw[0][k], throw[3][k]) // three sixes
	for j := range k + 1 {
		// Of the faces 1 to 5, this many rank at j or lower, and this many lower.
		from, past := int64(5-j), int64(4-j)
		if j == k {
			past = 0
		}
		stay := 216 * throw[0][j]
		sum += (from*from*from - past*past*past) * stay
		sum += 3 * (from*from - past*past) * max(stay, 36*throw[1][j], 6*throw[2][k])
		sum += 3 * (from - past) * max(stay, 6*throw[2][j], 36*throw[1][k])
	}
	return Value(sum / (216 * 216))
}

// Pairs is the number of distinct rolls of two dice.
const Pairs = 21

// MeanOfTwoDice returns the value of a turn of bad2 or bad2-retract. The first
// Pairs values are those of the best plain turn for each roll, ascending from 11
// to 66. If a move can be retracted, six more follow for retracting it and then
// playing each face, and one more if a second move can be.
func MeanOfTwoDice(values []Value) Value {
	var withFace, withSix [6]int64 // sums over the other die; the pairs that hold a 6
	var sum, all int64
	i := 0
	for a := range 6 {
		for b := a; b < 6; b++ {
			v, ways := int64(values[i]), int64(1)
			i++
			withFace[a] += v
			if b != a {
				withFace[b] += v
				ways = 2
			}
			all += ways * v
			if b == 5 {
				withSix[a] = v
			} else {
				sum += 36 * ways * v
			}
		}
	}
	retracted := values[Pairs:]
	var retractAndRethrow int64
	twoSixes := max(36*withSix[5], all)
	for a := range 5 {
		best := max(36*withSix[a], 6*withFace[a], 6*withFace[5])
		if len(retracted) > 0 {
			best = max(best, 36*int64(retracted[a]))
			retractAndRethrow += int64(retracted[a])
		}
		sum += 2 * best
	}
	if len(retracted) > 0 {
		twoSixes = max(twoSixes, 6*(retractAndRethrow+int64(retracted[5])), 36*int64(slices.Max(retracted[5:])))
	}
	return Value((sum + twoSixes) / (36 * 36))
}
