// Package layer is the arithmetic of the network's hidden layer, in AVX2, AVX-512, NEON or WebAssembly's
// SIMD where that can be had and else in Go, with the same result to the last bit.
package layer

// Width is the number of neurons for each side. Those of both fit in half the registers of AVX2.
const Width = 64

// One is the activation at which a neuron saturates.
const One = 255

// MaxOutput bounds the output weights, so that one times an activation fits 16 bits.
const MaxOutput = 127

// Row holds a number for each neuron of a side.
type Row [Width]int16

// Pair holds the indexes of a row for each side. Here as in the sums and the output weights, the player's comes first.
type Pair [2]uint16

// listSpace has room for four pairs from each square, and more. It is a power of two, so that a mask can stand in for bounds checks.
const listSpace = 512

// List is some pairs.
type List struct {
	Count uint32
	_     uint32
	Pairs [listSpace]Pair
}

// Add appends a pair.
func (l *List) Add(pair Pair) {
	l.Pairs[l.Count%listSpace] = pair
	l.Count++
}

// Listed returns the pairs in the list.
func (l *List) Listed() []Pair { return l.Pairs[:l.Count] }

// Picks are the rows that a position picks.
type Picks struct {
	// Added and Removed change the sums for good.
	Added, Removed List
	// Passing counts for this position alone.
	Passing List
}

// portable brings the sums up to date, and returns the output for them plus
// the passing rows: each neuron clamped, squared and weighted.
func portable(sums *[2]Row, rows []Row, picks *Picks, output *[2]Row) (total int32) {
	for role := range sums {
		sum := &sums[role]
		for _, pair := range picks.Added.Listed() {
			sum.Add(&rows[pair[role]])
		}
		for _, pair := range picks.Removed.Listed() {
			for n, w := range &rows[pair[role]] {
				sum[n] -= w
			}
		}
		whole := *sum
		for _, pair := range picks.Passing.Listed() {
			whole.Add(&rows[pair[role]])
		}
		for n, x := range &whole {
			a := int32(max(0, min(x, One)))
			total += a * a * int32(output[role][n])
		}
	}
	return total
}

// Add adds another row.
func (r *Row) Add(other *Row) {
	for n, w := range other {
		r[n] += w
	}
}
