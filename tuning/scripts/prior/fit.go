package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/alea-chess/alea/eval/prior"
)

const (
	epochs = 3
	// temperature is the loss that makes a move e times less wanted.
	temperature = 0.007
	// rate and damping are AdaGrad's. The damping keeps the weights of rare features near zero, where they pack well.
	rate, damping = 0.2, 1
	// worstLoss keeps moves that lose at once from making every decision count alike.
	worstLoss = 0.1
)

// fit minimises the cross-entropy between the softmax of the scores and that of the values.
// A decision counts for more the more the weights would lose in it.
func fit(decisions []decision) []byte {
	weights, squares := make([]float64, prior.FeatureCount), make([]float64, prior.FeatureCount)
	rng := rand.New(rand.NewPCG(1, 2))
	var guessed, wanted []float64
	for epoch := range epochs {
		for _, n := range rng.Perm(len(decisions)) {
			d := &decisions[n]
			guessed, wanted = guessed[:0], wanted[:0]
			var stake float64
			for i := range d.features {
				guessed = append(guessed, math.Exp(score(weights, &d.features[i])))
				wanted = append(wanted, math.Exp(-float64(d.losses[i])/temperature))
				stake += guessed[i] * min(float64(d.losses[i]), worstLoss)
			}
			allGuessed, allWanted := floats.Sum(guessed), floats.Sum(wanted)
			stake = math.Sqrt(stake / allGuessed / worstLoss)
			for i := range d.features {
				step := stake * (wanted[i]/allWanted - guessed[i]/allGuessed)
				for _, feature := range &d.features[i] {
					squares[feature] += step * step
					weights[feature] += rate / float64(1+2*epoch) * step / math.Sqrt(squares[feature]+damping)
				}
			}
		}
	}
	rounded := make([]byte, len(weights))
	for i, w := range weights {
		rounded[i] = byte(int8(max(math.MinInt8, min(math.Round(w*prior.Unit), math.MaxInt8))))
	}
	return rounded
}

func score(weights []float64, f *prior.Features) (sum float64) {
	for _, feature := range f {
		sum += weights[feature]
	}
	return sum
}

// meanLoss returns what a player loses who evaluates only so many of the likeliest moves.
func meanLoss(rounded []byte, decisions []decision, width int) (mean float64) {
	weights := make([]float64, len(rounded))
	for i, w := range rounded {
		weights[i] = float64(int8(w))
	}
	for _, d := range decisions {
		scores, order := make([]float64, len(d.features)), make([]int, len(d.features))
		for i := range scores {
			scores[i] = -score(weights, &d.features[i])
		}
		floats.ArgsortStable(scores, order)
		losses := make([]float32, min(width, len(order)))
		for i := range losses {
			losses[i] = d.losses[order[i]]
		}
		mean += float64(slices.Min(losses)) / float64(len(decisions))
	}
	return mean
}
