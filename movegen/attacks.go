package movegen

type direction struct{ files, ranks int }

var (
	diagonals   = []direction{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	straights   = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	knightJumps = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// magic finds a slider's attacks from one square by multiplicative hashing.
type magic struct {
	blockers   Bitboard
	multiplier uint64
	offset     uint32
	shift      uint8
}

// A power of two above the 107,648 entries in use, so that a mask can stand in
// for the bounds check.
const sliderTableSize = 1 << 17

var (
	bishopMagics, rookMagics [64]magic
	sliderTable              [sliderTableSize]Bitboard

	// reach holds each piece's moves on an empty board; pawns have none here.
	reach    [8][64]Bitboard
	between  [64][64]Bitboard
	rays     [16][64]Bitboard
	headings [64][64]Heading
)

func (m *magic) index(occupied Bitboard) uint32 {
	return (m.offset + uint32(uint64(occupied&m.blockers)*m.multiplier>>(m.shift&63))) % sliderTableSize
}

// BishopAttacks returns the squares a bishop attacks, first blockers included.
func BishopAttacks(sq Square, occupied Bitboard) Bitboard {
	return sliderTable[bishopMagics[sq&63].index(occupied)]
}

// RookAttacks returns the squares a rook attacks, first blockers included.
func RookAttacks(sq Square, occupied Bitboard) Bitboard {
	return sliderTable[rookMagics[sq&63].index(occupied)]
}

// Reach returns the squares that a piece other than a pawn attacks on an empty board.
func Reach(k Kind, sq Square) Bitboard { return reach[k&7][sq&63] }

// PawnAttacks returns the squares that a set of the side's pawns attacks.
func PawnAttacks(c Color, pawns Bitboard) Bitboard { return pawns.Forward(c).sideways() }

// Attacks returns the squares that a piece other than a pawn attacks.
func Attacks(k Kind, sq Square, occupied Bitboard) Bitboard {
	switch k {
	case Bishop:
		return BishopAttacks(sq, occupied)
	case Rook:
		return RookAttacks(sq, occupied)
	case Queen:
		return BishopAttacks(sq, occupied) | RookAttacks(sq, occupied)
	default:
		return Reach(k, sq)
	}
}

// Between returns the squares strictly between two that share a line, else none.
func Between(a, b Square) Bitboard { return between[a&63][b&63] }

// Heading is one of the eight directions of a queen's move, or 0 for none. It is less than Headings.
type Heading uint8

// Headings bounds a Heading.
const Headings = 10

// HeadingOf returns the direction from one square to another, if they share a line.
func HeadingOf(from, to Square) Heading { return headings[from&63][to&63] }

// Ray returns the squares beyond one, up to the edge.
func (h Heading) Ray(from Square) Bitboard { return rays[h&15][from&63] }

func knightJumpsFrom(pieces Bitboard) Bitboard {
	const filesAB, filesGH = fileA | fileA<<1, fileH | fileH>>1
	beside, far := pieces.sideways(), (pieces&^filesAB)>>2|(pieces&^filesGH)<<2
	return beside<<16 | beside>>16 | far<<8 | far>>8
}

// neighbours returns the squares one step from a set of pieces other than pawns.
func neighbours(k Kind, pieces Bitboard) Bitboard {
	beside := pieces.sideways()
	switch k {
	case Knight:
		return knightJumpsFrom(pieces)
	case Bishop:
		return beside<<8 | beside>>8
	case Rook:
		return beside | pieces<<8 | pieces>>8
	default:
		row := beside | pieces
		return beside | row<<8 | row>>8
	}
}

// walk follows each direction up to the edge or the first occupied square.
func walk(from Square, occupied Bitboard, directions ...direction) (seen Bitboard) {
	for _, d := range directions {
		file, rank := from.File()+d.files, from.Rank()+d.ranks
		for ; uint(file) < 8 && uint(rank) < 8; file, rank = file+d.files, rank+d.ranks {
			sq := Square(rank*8 + file)
			seen |= sq.Bit()
			if occupied.Has(sq) {
				break
			}
		}
	}
	return seen
}

func init() {
	used := uint32(0)
	for sq := range Square(64) {
		reach[Knight][sq] = walk(sq, everywhere, knightJumps...)
		reach[Bishop][sq] = walk(sq, 0, diagonals...)
		reach[Rook][sq] = walk(sq, 0, straights...)
		reach[Queen][sq] = reach[Bishop][sq] | reach[Rook][sq]
		reach[King][sq] = neighbours(King, sq.Bit())
		used = bishopMagics[sq].fill(sq, diagonals, bishopMultipliers[sq], used)
		used = rookMagics[sq].fill(sq, straights, rookMultipliers[sq], used)
	}
}

// fill writes a square's attacks into the table from offset on, and returns
// the next free offset.
func (m *magic) fill(sq Square, directions []direction, multiplier uint64, offset uint32) uint32 {
	for _, d := range directions {
		heading := Heading(5 + 3*d.files + d.ranks)
		rays[heading][sq] = walk(sq, 0, d)
		for ray := walk(sq, 0, d); ray != 0; ray &= ray - 1 {
			end := ray.First()
			between[sq][end], headings[sq][end] = walk(sq, end.Bit(), d)&^end.Bit(), heading
			m.blockers |= between[sq][end]
		}
	}
	m.multiplier, m.offset, m.shift = multiplier, offset, uint8(64-m.blockers.Count())
	for subset := m.blockers; ; subset = (subset - 1) & m.blockers {
		sliderTable[m.index(subset)] = walk(sq, subset, directions...)
		if subset == 0 {
			return offset + 1<<m.blockers.Count()
		}
	}
}
