package prior

import (
	"encoding/binary"

	"github.com/alea-chess/alea/movegen"
)

// squareBits holds a byte for each square, by its file and then its rank. One look tells which of eight sets it is in.
type squareBits [64]uint8

// bitsIndex returns a square's index in squareBits.
func bitsIndex(sq movegen.Square) int { return int(sq<<3|sq>>3) & 63 }

// fill gives each square a bit for each set, the first lowest. That is to transpose eight matrices of bits at once.
func (t *squareBits) fill(a, b, c, d, e, f, g, h movegen.Bitboard) {
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	a, b = exchange(a, b, 1, ones)
	c, d = exchange(c, d, 1, ones)
	e, f = exchange(e, f, 1, ones)
	g, h = exchange(g, h, 1, ones)
	a, c = exchange(a, c, 2, twos)
	b, d = exchange(b, d, 2, twos)
	e, g = exchange(e, g, 2, twos)
	f, h = exchange(f, h, 2, twos)
	a, e = exchange(a, e, 4, fours)
	b, f = exchange(b, f, 4, fours)
	c, g = exchange(c, g, 4, fours)
	d, h = exchange(d, h, 4, fours)
	for file, ranks := range [...]movegen.Bitboard{a, b, c, d, e, f, g, h} {
		binary.LittleEndian.PutUint64(t[8*file:], uint64(ranks))
	}
}

// exchange swaps some bits of the second board with those so many places higher in the first.
func exchange(a, b movegen.Bitboard, shift int, mask movegen.Bitboard) (_, _ movegen.Bitboard) {
	differing := (a>>shift ^ b) & mask
	return a ^ differing<<shift, b ^ differing
}
