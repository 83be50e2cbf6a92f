package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(rng *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(rng.NormFloat64() / 4)
	}
	return values
}

func TestAssemblyAgreesWithItsTwin(t *testing.T) {
	if !accelerated {
		t.Skip("this processor runs the twin alone")
	}
	rng, near := rand.New(rand.NewPCG(1, 1)), func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }
	for n := 1; n < 60; n++ {
		rows, output, picked := noise(rng, 50*Width), (*Row)(noise(rng, Width)), make([]uint16, n)
		for i := range picked {
			picked[i] = uint16(rng.IntN(50))
		}
		var active, outputGradient [2]Row
		gradients := [2][]float32{slices.Clone(rows), slices.Clone(rows)}
		fast, slow := Forward(&active[0], rows, picked, output), forwardPortable(&active[1], rows, picked, output)
		Backward(&active[0], gradients[0], picked, output, &outputGradient[0], 0.7)
		backwardPortable(&active[1], gradients[1], picked, output, &outputGradient[1], 0.7)
		if !near(fast, slow) || !slices.EqualFunc(gradients[0], gradients[1], near) || !slices.EqualFunc(outputGradient[0][:], outputGradient[1][:], near) {
			t.Fatalf("with %d rows: %f in assembly and %f in Go, or their gradients, differ", n, fast, slow)
		}
	}
}

func BenchmarkForwardAndBackward(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	rows, gradients, output, picked := noise(rng, 35*Width), make([]float32, 35*Width), (*Row)(noise(rng, Width)), make([]uint16, 35)
	for i := range picked {
		picked[i] = uint16(i)
	}
	var active, outputGradient Row
	b.Run("best", func(b *testing.B) {
		for b.Loop() {
			Backward(&active, gradients, picked, output, &outputGradient, Forward(&active, rows, picked, output))
		}
	})
	b.Run("portable", func(b *testing.B) {
		for b.Loop() {
			backwardPortable(&active, gradients, picked, output, &outputGradient, forwardPortable(&active, rows, picked, output))
		}
	})
}
