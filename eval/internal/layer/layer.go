// Package layer is the arithmetic of the network's hidden layer, in AVX2, AVX-512, NEON or WebAssembly's
// SIMD where that can be had and else in Go, with the same result to the last bit.
package layer

// Width is the number of neurons for each side.
const Width = 128

// One is the activation at which a neuron saturates.
const One = 255

// MaxOutput bounds the output weights, so that one times an activation fits 16 bits.
const MaxOutput = 127

// Row holds a number for each neuron.
type Row [Width]int16

// portable adds some rows to sum and subtracts others. It then returns the
// output for that sum plus the passing rows, which it does not keep: each neuron
// clamped, squared and weighted.
func portable(sum *Row, rows []Row, added, removed, passing []uint16, output *Row) (total int32) {
	for _, i := range added {
		sum.add(&rows[i])
	}
	for _, i := range removed {
		for n, w := range &rows[i] {
			sum[n] -= w
		}
	}
	whole := *sum
	for _, i := range passing {
		whole.add(&rows[i])
	}
	for n, x := range &whole {
		a := int32(max(0, min(x, One)))
		total += a * a * int32(output[n])
	}
	return total
}

func (r *Row) add(other *Row) {
	for n, w := range other {
		r[n] += w
	}
}
