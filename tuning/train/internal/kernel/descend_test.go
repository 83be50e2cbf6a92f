package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDescendIsAdam(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	s := Step{MeanMemory: 0.9, SquareMemory: 0.99, Tiny: 0.001, Epsilon: 0.01, Keep: 0.95, Size: 0.1, Limit: 0.8}
	for _, n := range []int{0, 5, 8, 203} {
		var runs [4][]float32
		for range n {
			runs[0], runs[1] = append(runs[0], 2*rng.Float32()-1), append(runs[1], 2*rng.Float32()-1)
			runs[2], runs[3] = append(runs[2], 2*rng.Float32()-1), append(runs[3], rng.Float32())
		}
		weights, gradient, mean, square := slices.Clone(runs[0]), slices.Clone(runs[1]), slices.Clone(runs[2]), slices.Clone(runs[3])
		s.Descend(weights, gradient, mean, square)
		for i := range n {
			g := float64(runs[1][i])
			m, q := 0.9*float64(runs[2][i])+0.1*g+0.001, 0.99*float64(runs[3][i])+0.01*g*g+0.001
			w := max(-0.8, min(0.95*float64(runs[0][i])-0.1*m/(math.Sqrt(q)+0.01), 0.8))
			if miss := math.Abs(w-float64(weights[i])) + math.Abs(m-float64(mean[i])) + math.Abs(q-float64(square[i])); miss > 1e-5 || gradient[i] != 0 {
				t.Fatalf("weight %d of %d: %v, %v, %v and a gradient of %v; want %v, %v, %v and none", i, n, weights[i], mean[i], square[i], gradient[i], w, m, q)
			}
		}
	}
}
