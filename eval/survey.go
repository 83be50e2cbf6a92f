package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// survey is what the evaluation reads off a board. It follows the pieces by their
// difference from the last board, so that no kind of step needs code here.
type survey struct {
	halves    [2][8]uint32        //nolint:unused // working memory of the assembly
	boards    [8]movegen.Bitboard // of the kinds, then the colours
	rows      [64][2]uint16       // of the piece on each occupied square, as either side sees it
	victims   [64 + 1]uint32      // the threat to each piece, but for its attackers; the last is for no square
	placement int32               // what White's pieces are worth where they stand, less Black's

	// The rows by which the board differs from the last, as either side sees them.
	added, removed       [2][mostChanges]uint16
	arrivals, departures int

	armies [2]army // the player's, then the opponent's
}

// mostChanges allows for two rows on each square.
const mostChanges = 128

// army is one side's attacks, and the rows that its layer gets beside the pieces'.
type army struct {
	attacks     [6]movegen.Bitboard
	all, own    movegen.Bitboard
	threatScale int32
	king        movegen.Square
	picked      uint8
	rows        [256]uint16
}

// An army's rows begin with room for the other's four terms. Its own and the threats follow.
const (
	ownRows    = 4
	threatRows = ownRows + 4
)

func (a *army) add(row int) {
	a.rows[a.picked] = uint16(row)
	a.picked++
}

// takePortable surveys a board, and returns the sum of its weights for the player, but for the tempo.
func (v *survey) takePortable(e *classical, s *movegen.State) int32 {
	us, a := s.Side(), &v.armies
	v.follow(e, s)
	a[0].findAttacks(s, us)
	a[1].findAttacks(s, us.Other())
	sum := v.placement*(1-2*int32(us)) + a[0].pickTerms(e, s, us, 0, &a[1]) - a[1].pickTerms(e, s, us.Other(), 1, &a[0])
	return sum + v.pickThreats(e)
}

// follow is written without conditions, since which squares changed cannot be predicted.
func (v *survey) follow(e *classical, s *movegen.State) {
	white, black := s.Army(movegen.White), s.Army(movegen.Black)
	changed, was := black^v.boards[7], v.boards[6]|v.boards[7]
	for k := movegen.Pawn; k <= movegen.King; k++ {
		pieces := s.Pieces(movegen.White, k) | s.Pieces(movegen.Black, k)
		changed, v.boards[k] = changed|(pieces^v.boards[k]), pieces
	}
	v.boards[6], v.boards[7] = white, black
	added, removed := 0, 0
	for ; changed != 0; changed &= changed - 1 {
		sq := lowest(changed)
		rows, c, k := &v.rows[sq], movegen.Color(black>>sq&1), s.KindAt(sq)
		left, came := int(was>>sq&1), int((white|black)>>sq&1)
		v.removed[0][removed&63], v.removed[1][removed&63] = rows[0], rows[1]
		v.placement -= e.pieces[rows[0]%2048] * int32(left)
		rows[0], rows[1], v.victims[sq] = pieceRow(c, k, sq), pieceRow(c^1, k, sq^56), uint32(k)<<8
		v.added[0][added&63], v.added[1][added&63] = rows[0], rows[1]
		v.placement += e.pieces[rows[0]%2048] * int32(came)
		added, removed = added+came, removed+left
	}
	v.arrivals, v.departures = added, removed
}

func lowest(b movegen.Bitboard) movegen.Square { return b.First() & 63 }

func (a *army) findAttacks(s *movegen.State, c movegen.Color) {
	// A loop for each kind, since one that switches on the kind is much slower.
	var knights, bishops, rooks, queens movegen.Bitboard
	occupied := s.Occupied()
	for b := s.Pieces(c, movegen.Knight); b != 0; b &= b - 1 {
		knights |= movegen.Reach(movegen.Knight, lowest(b))
	}
	for b := s.Pieces(c, movegen.Bishop); b != 0; b &= b - 1 {
		bishops |= movegen.BishopAttacks(lowest(b), occupied)
	}
	for b := s.Pieces(c, movegen.Rook); b != 0; b &= b - 1 {
		rooks |= movegen.RookAttacks(lowest(b), occupied)
	}
	for b := s.Pieces(c, movegen.Queen); b != 0; b &= b - 1 {
		queens |= movegen.BishopAttacks(lowest(b), occupied) | movegen.RookAttacks(lowest(b), occupied)
	}
	king := lowest(s.Pieces(c, movegen.King))
	pawns, around := movegen.PawnAttacks(c, s.Pieces(c, movegen.Pawn)), movegen.Reach(movegen.King, king)
	a.attacks[0], a.attacks[1], a.attacks[2], a.attacks[3], a.attacks[4], a.attacks[5] = pawns, knights, bishops, rooks, queens, around
	a.all, a.own, a.king = pawns|knights|bishops|rooks|queens|around, s.Army(c), king
}

// nonEmpty is 1 for a set with a square in it, and 0 for one without. It compiles to no branch.
func nonEmpty(b movegen.Bitboard) int {
	if b != 0 {
		return 1
	}
	return 0
}

func count(b movegen.Bitboard) int { return bits.OnesCount64(uint64(b)) }

// kindsOn returns the set of kinds that attack any of some squares.
func (a *army) kindsOn(squares movegen.Bitboard) int {
	t := &a.attacks
	return nonEmpty(t[0]&squares) + 2*nonEmpty(t[1]&squares) + 4*nonEmpty(t[2]&squares) +
		8*nonEmpty(t[3]&squares) + 16*nonEmpty(t[4]&squares) + 32*nonEmpty(t[5]&squares)
}

// checks returns the set of kinds, knight to queen, that can attack the enemy king from any of some squares.
func (a *army) checks(enemy *army, squares movegen.Bitboard) int {
	occupied, t := a.own|enemy.own, &a.attacks
	diagonal, straight := movegen.BishopAttacks(enemy.king, occupied)&squares, movegen.RookAttacks(enemy.king, occupied)&squares
	return nonEmpty(t[1]&squares&movegen.Reach(movegen.Knight, enemy.king)) +
		2*nonEmpty(t[2]&diagonal) + 4*nonEmpty(t[3]&straight) + 8*nonEmpty(t[4]&(diagonal|straight))
}

// pickTerms lists the four terms that every army has, and returns their sum with that for its mobility.
func (a *army) pickTerms(e *classical, s *movegen.State, c movegen.Color, role int, enemy *army) (sum int32) {
	open := ^a.own
	pawns := a.attacks[0]&enemy.own | s.Pieces(c, movegen.Pawn).Forward(c)&open&^enemy.own
	movable := a.kindsOn(open)&^1 + nonEmpty(pawns)
	a.picked, a.threatScale = ownRows, e.threatScales[movable&63]
	a.add(termChecks + role*16 + a.checks(enemy, open))
	a.add(termMovable + role*64 + movable)
	a.add(termKingZone + role*9 + count(a.all&enemy.attacks[5]))
	a.add(termKingRoom + role*9 + count(a.attacks[5]&open&^enemy.all))
	for i := range 4 {
		sum += int32(e.weights[a.rows[ownRows+i]%termSpace]) + e.mobility[role&1][i][count(a.attacks[1+i]&open)&63]
	}
	return sum
}

func (v *survey) threatOn(sq movegen.Square) threat {
	role := v.armies[0].own >> sq & 1
	return threat(v.victims[sq]) | threat(role<<7|v.armies[role^1].all>>sq&1<<6) | threat(v.armies[role].kindsOn(sq.Bit()))
}

// pickThreats lists the threats for the layers that want them, and returns their sum for the player.
func (v *survey) pickThreats(e *classical) int32 {
	var sums int64
	a := &v.armies
	for victims := a[0].all&a[1].own | a[1].all&a[0].own; victims != 0; victims &= victims - 1 {
		t := v.threatOn(lowest(victims))
		sums += e.threats[t]
		a[0].rows[a[0].picked], a[1].rows[a[1].picked] = uint16(rowMerged+t), uint16(rowMerged+threatCount+t)
		a[0].picked += e.listed[uint8(t)][0]
		a[1].picked += e.listed[uint8(t)][1]
	}
	ours := int32(sums)
	return ours*a[0].threatScale - int32((sums-int64(ours))>>32)*a[1].threatScale
}
