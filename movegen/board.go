package movegen

// board is the pieces and their hash.
type board struct {
	kinds  [6]Bitboard
	colors [2]Bitboard
	hash   uint64
}

var pieceKeys [2][8][64]uint64

func init() {
	n := uint64(0)
	for c := range pieceKeys {
		for k := range pieceKeys[c] {
			for sq := range pieceKeys[c][k] {
				n += 0x9e3779b97f4a7c15
				pieceKeys[c][k][sq] = scramble(n)
			}
		}
	}
}

// scramble is a bijection in which each input bit affects every output bit.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Pieces returns the squares of one side's pieces of one kind.
func (b *board) Pieces(c Color, k Kind) Bitboard { return b.kinds[k] & b.colors[c&1] }

// Army returns the squares of all of one side's pieces.
func (b *board) Army(c Color) Bitboard { return b.colors[c&1] }

// Occupied returns the squares of all pieces.
func (b *board) Occupied() Bitboard { return b.colors[White] | b.colors[Black] }

// KindAt returns the kind of the piece on an occupied square.
func (b *board) KindAt(sq Square) Kind {
	// Each bit of the kind's number is a union of boards, so nothing branches.
	sq &= 63
	ones := (b.kinds[Knight] | b.kinds[Rook] | b.kinds[King]) >> sq & 1
	twos := (b.kinds[Bishop] | b.kinds[Rook]) >> sq & 1
	fours := (b.kinds[Queen] | b.kinds[King]) >> sq & 1
	return Kind(ones | twos<<1 | fours<<2)
}

func (b *board) colorAt(sq Square) Color { return Color(b.colors[Black] >> (sq & 63) & 1) }

// toggle puts a piece on an empty square, or takes that same piece off.
func (b *board) toggle(c Color, k Kind, sq Square) {
	b.kinds[k] ^= sq.Bit()
	b.colors[c&1] ^= sq.Bit()
	b.hash ^= pieceKeys[c&1][k&7][sq&63]
}

// shift moves a piece to an empty square.
func (b *board) shift(c Color, k Kind, from, to Square) {
	both := from.Bit() | to.Bit()
	b.kinds[k] ^= both
	b.colors[c&1] ^= both
	keys := &pieceKeys[c&1][k&7]
	b.hash ^= keys[from&63] ^ keys[to&63]
}

func (b *board) transform(c Color, was, becomes Kind, sq Square) {
	b.toggle(c, was, sq)
	b.toggle(c, becomes, sq)
}

// exchange makes the pieces on two occupied squares change places.
func (b *board) exchange(x, y Square) {
	color, kind := b.colorAt(x), b.KindAt(x)
	b.toggle(color, kind, x)
	b.shift(b.colorAt(y), b.KindAt(y), y, x)
	b.toggle(color, kind, y)
}

// Attackers returns one side's pieces that attack a square, if the given
// squares were the occupied ones.
func (b *board) Attackers(by Color, sq Square, occupied Bitboard) Bitboard {
	return b.colors[by&1] & (PawnAttacks(by.Other(), sq.Bit())&b.kinds[Pawn] |
		Reach(Knight, sq)&b.kinds[Knight] |
		Reach(King, sq)&b.kinds[King] |
		BishopAttacks(sq, occupied)&(b.kinds[Bishop]|b.kinds[Queen]) |
		RookAttacks(sq, occupied)&(b.kinds[Rook]|b.kinds[Queen]))
}

// KingAttacked reports whether the side's king, which must be on the board, is attacked.
func (b *board) KingAttacked(c Color) bool {
	return b.Attackers(c.Other(), b.Pieces(c, King).First(), b.Occupied()) != 0
}
