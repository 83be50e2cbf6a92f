package kernel

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasAVX2

//go:noescape
func forwardAssembly(active *Row, rows *float32, picked []uint16, output *Row) float32

//go:noescape
func backwardAssembly(active *Row, rowGradients *float32, picked []uint16, output, outputGradient *Row, slope float32)

// descendQuickly does as many of the weights as fill whole vectors.
func (s *Step) descendQuickly(weights, gradient, mean, square []float32) (done int) {
	if done = len(weights) &^ 7; done == 0 || !accelerated {
		return 0
	}
	descendAssembly(s, &weights[0], &gradient[0], &mean[0], &square[0], done)
	return done
}

//go:noescape
func descendAssembly(s *Step, weights, gradient, mean, square *float32, n int)
