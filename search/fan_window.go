package search

import "github.com/alea-chess/alea/eval"

// This file turns the window of a fan into that of one of its branches.

// betaOfBranch returns a value of branch i that lifts the fan to beta, or the
// branch's upper bound if there is none.
func (f *fan) betaOfBranch(i int, beta eval.Value) eval.Value {
	if f.formula != weightedMean {
		return f.bisect(f.lower, i, f.upper[i], func(v eval.Value) bool { return v >= beta })
	}
	short, weight := int64(beta)*f.total-f.weightedSum(f.lower), f.branches[i].weight
	return eval.Value(min(int64(f.lower[i])+divideUp(short, weight), int64(f.upper[i])))
}

// alphaOfBranch returns a value of branch i that holds the fan down to alpha, or the
// branch's lower bound if there is none.
func (f *fan) alphaOfBranch(i int, alpha eval.Value) eval.Value {
	if f.formula != weightedMean {
		return f.bisect(f.upper, i, f.lower[i], func(v eval.Value) bool { return v <= alpha })
	}
	excess, weight := f.weightedSum(f.upper)-int64(alpha)*f.total, f.branches[i].weight
	return eval.Value(max(int64(f.upper[i])-divideUp(excess, weight), int64(f.lower[i])))
}

// divideUp spares the division, which is slow, for the usual weight.
func divideUp(n, weight int64) int64 {
	if weight == 1 {
		return n
	}
	return (n + weight - 1) / weight
}

// bisectionSteps leaves a window a thousandth of its range wider than it need be.
const bisectionSteps = 10

// bisect moves values[i] toward far, and returns about the first point at
// which the fan's value cuts off, or far.
func (f *fan) bisect(values []eval.Value, i int, far eval.Value, cuts func(eval.Value) bool) eval.Value {
	start := values[i]
	if values[i] = far; cuts(f.value(values)) {
		for near, step := start, 0; step < bisectionSteps; step++ {
			if values[i] = near + (far-near)/2; cuts(f.value(values)) {
				far = values[i]
			} else {
				near = values[i]
			}
		}
	}
	values[i] = start
	return far
}
