package train

import (
	"math"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/tuning/train/internal/kernel"
)

// adam is gradient descent with a step size for each weight, and decoupled decay.
type adam struct {
	mean, square model
	steps        int
}

const (
	meanMemory, squareMemory = 0.9, 0.999
	// epsilon keeps the weights of rare inputs from leaping at a gradient that is mere noise.
	epsilon = 1e-3
	// maxWeight keeps every sum of quantised weights within its integer.
	maxWeight = 8
	maxRow    = 1
	// tiny is below any gradient that matters and above the denormals, which are slow.
	tiny = 1e-15
)

// step follows a gradient summed over a batch, and clears it.
func (a *adam) step(m, gradient *model, rate, decay float64) {
	a.steps++
	unbias := math.Sqrt(1-math.Pow(squareMemory, float64(a.steps))) / (1 - math.Pow(meanMemory, float64(a.steps)))
	step := kernel.Step{
		MeanMemory: meanMemory, SquareMemory: squareMemory, Tiny: tiny, Epsilon: epsilon,
		Keep: 1, Size: float32(rate * unbias), Limit: maxWeight,
	}
	step.Descend(m.terms, gradient.terms, a.mean.terms, a.square.terms)
	step.Keep = float32(1 - rate*decay)
	for i, s := range m.strips {
		step.Limit = maxRow
		step.Descend(s.rows, gradient.strips[i].rows, a.mean.strips[i].rows, a.square.strips[i].rows)
		step.Limit = eval.MaxOutput
		step.Descend(s.output, gradient.strips[i].output, a.mean.strips[i].output, a.square.strips[i].output)
	}
}
