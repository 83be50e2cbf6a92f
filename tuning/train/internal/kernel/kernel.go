// Package kernel is the arithmetic of training one side's hidden layer, in AVX2 or NEON
// where the processor has it and else in Go. The two differ only in rounding.
package kernel

// Width is the number of neurons that are worked on together. The rows of so few stay in the processor's cache.
const Width = 32

// Row holds a number for each neuron.
type Row = [Width]float32

func forwardPortable(active *Row, rows []float32, picked []uint16, output *Row) (total float32) {
	*active = Row{}
	for _, i := range picked {
		for n, w := range (*Row)(rows[int(i)*Width:]) {
			active[n] += w
		}
	}
	for n, x := range active {
		a := max(0, min(x, 1))
		active[n] = a
		total += a * a * output[n]
	}
	return total
}

func backwardPortable(active *Row, rowGradients []float32, picked []uint16, output, outputGradient *Row, slope float32) {
	var delta Row
	for n, a := range active {
		if outputGradient[n] += slope * a * a; a < 1 {
			delta[n] = 2 * slope * a * output[n]
		}
	}
	for _, i := range picked {
		gradient := (*Row)(rowGradients[int(i)*Width:])
		for n, d := range &delta {
			gradient[n] += d
		}
	}
}

// Forward sums the picked rows, of which there must be some, leaves the sums in
// active clamped to [0, 1], and returns their weighted squares.
func Forward(active *Row, rows []float32, picked []uint16, output *Row) float32 {
	if accelerated {
		return forwardAssembly(active, &rows[0], picked, output)
	}
	return forwardPortable(active, rows, picked, output)
}

// Backward adds the gradients of what Forward returned, times slope.
func Backward(active *Row, rowGradients []float32, picked []uint16, output, outputGradient *Row, slope float32) {
	if accelerated {
		backwardAssembly(active, &rowGradients[0], picked, output, outputGradient, slope)
		return
	}
	backwardPortable(active, rowGradients, picked, output, outputGradient, slope)
}
