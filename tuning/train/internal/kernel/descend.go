package kernel

import "math"

// Step holds the constants of one step of Adam.
type Step struct {
	MeanMemory, SquareMemory float32
	// Tiny is added to both running means, and Epsilon to the root of the second.
	Tiny, Epsilon float32
	// A weight is multiplied by Keep, moved by about Size, and held within ±Limit.
	Keep, Size, Limit float32
}

// Descend moves some weights against their gradient, updates its running mean and square, and clears it.
func (s *Step) Descend(weights, gradient, mean, square []float32) {
	n := len(weights)
	done := s.descendQuickly(weights, gradient[:n], mean[:n], square[:n])
	s.descendPortable(weights[done:], gradient[done:n], mean[done:n], square[done:n])
}

func (s *Step) descendPortable(weights, gradient, mean, square []float32) {
	for i, g := range gradient {
		mean[i] = s.MeanMemory*(mean[i]-g) + g + s.Tiny
		square[i] = s.SquareMemory*(square[i]-g*g) + g*g + s.Tiny
		w := weights[i]*s.Keep - s.Size*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
		if w > s.Limit || w < -s.Limit {
			w = max(-s.Limit, min(w, s.Limit))
		}
		weights[i] = w
	}
	clear(gradient)
}
