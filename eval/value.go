// Package eval estimates the expected score of a position without searching.
package eval

import (
	"math"

	"github.com/alea-chess/alea/movegen"
)

// Value is an expected score in fixed point, from Loss to Win with a draw at 0,
// so that negating it gives the opponent's view. Integers keep searches the same
// on every processor.
type Value int32

// The bounds of a Value. Win has many factors of 2, 3 and 5, so that a few turns
// of dice divide it exactly.
const (
	Win  Value = 4096 * 6561 * 25
	Loss       = -Win
)

// Score returns the expected score, from 0 for a loss to 1 for a win.
func (v Value) Score() float64 { return (float64(v) + float64(Win)) / (2 * float64(Win)) }

// FromScore returns the Value nearest to an expected score.
func FromScore(score float64) Value {
	return Value(math.Round((2*max(0, min(score, 1)) - 1) * float64(Win)))
}

// Centipawns returns 400 log10(score / (1 - score)), within ±9999.
func (v Value) Centipawns() int {
	score := v.Score()
	return int(math.Round(max(-9999, min(9999, 400*math.Log10(score/(1-score))))))
}

// ResultValue returns the value of a finished game to one side.
func ResultValue(result movegen.Result, to movegen.Color) Value {
	switch result {
	case to.Win():
		return Win
	case to.Other().Win():
		return Loss
	default:
		return 0
	}
}

// blend returns a value that is a with the chance p, from 0 to Win, and else b.
func blend(p, a, b Value) Value { return b + Value(int64(p)*(int64(a)-int64(b))/int64(Win)) }

// Weights add up to a logit, the log of the odds of winning, in units of 1/logitUnit.
const (
	logitUnit    = 1024
	maxLogit     = 8*logitUnit - 1
	logisticStep = 16
)

// logisticTable holds Win × tanh(x/2) for logits x at every logisticStep.
var logisticTable = func() (table [maxLogit/logisticStep + 2]Value) {
	// The odds against shrink by a fixed factor, e^(-1/64), kept in integers
	// because math.Exp differs between processors.
	const one, factor = 1 << 31, 2_114_190_000
	odds := int64(one)
	for i := range table {
		table[i] = Value(int64(Win) * (one - odds) / (one + odds))
		odds = odds * factor / one
	}
	return table
}()

// logistic turns a logit into a Value strictly between Loss and Win.
func logistic(logit int32) Value {
	sign := logit >> 31
	size := uint32(min(logit^sign-sign, maxLogit))
	low, high := logisticTable[size/logisticStep], logisticTable[size/logisticStep+1]
	v := low + Value(uint32(high-low)*(size%logisticStep)/logisticStep)
	return v ^ Value(sign) - Value(sign)
}
