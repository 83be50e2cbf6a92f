package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// evalInfo is what the evaluation reads off a board. It follows the pieces by their
// difference from the last board, so that no kind of step needs code here.
type evalInfo struct {
	halves    [2][8]uint32        //nolint:unused // working memory of the assembly
	boards    [8]movegen.Bitboard // of the kinds, then the colours
	rows      [64][2]uint16       // of the piece on each occupied square, as either side sees it
	victims   [64 + 1]uint32      // the threat to each piece, but for its attackers; the last is for no square
	placement int32               // what White's pieces are worth where they stand, less Black's

	// The rows by which the board differs from the last, as either side sees them.
	added, removed       [2][mostChanges]uint16
	arrivals, departures int

	sides [2]sideInfo // the player's, then the opponent's
}

const (
	// whitePieces and blackPieces follow the kinds in evalInfo.boards.
	whitePieces, blackPieces = 6, 7

	// mostChanges allows for two rows on each square.
	mostChanges = 2 * 64
	// squareMask changes no square, and no number of changed squares, but spares a bounds check.
	squareMask = 64 - 1
	// flipRanks turns a square into the one that it is for the other side.
	flipRanks = 56
)

// A side's role is its index in evalInfo.sides, and in the tables that have a half for each.
const (
	player   = 0
	opponent = 1
)

// sideInfo is one side's attacks, and the rows that its layer gets beside the pieces'.
type sideInfo struct {
	attacks     [6]movegen.Bitboard
	all, own    movegen.Bitboard
	threatScale int32
	king        movegen.Square
	picked      uint8
	rows        [256]uint16
}

// A side's rows begin with room for the other's terms. Its own and the threats follow.
const (
	sideTerms  = 4 // checks, movable kinds, king zone and king room
	ownRows    = sideTerms
	threatRows = ownRows + sideTerms
)

func (a *sideInfo) add(row int) {
	a.rows[a.picked] = uint16(row)
	a.picked++
}

// updatePortable reads a board, and returns the sum of its weights for the player, but for the tempo.
func (info *evalInfo) updatePortable(e *classical, s *movegen.State) int32 {
	us, a := s.Side(), &info.sides
	info.follow(e, s)
	a[player].findAttacks(s, us)
	a[opponent].findAttacks(s, us.Other())
	placement := info.placement * (1 - 2*int32(us)) // negated for Black
	terms := a[player].pickTerms(e, s, us, player, &a[opponent]) - a[opponent].pickTerms(e, s, us.Other(), opponent, &a[player])
	return placement + terms + info.pickThreats(e)
}

// follow is written without conditions, since which squares changed cannot be predicted.
func (info *evalInfo) follow(e *classical, s *movegen.State) {
	white, black := s.Army(movegen.White), s.Army(movegen.Black)
	changed, was := black^info.boards[blackPieces], info.boards[whitePieces]|info.boards[blackPieces]
	for k := movegen.Pawn; k <= movegen.King; k++ {
		pieces := s.Pieces(movegen.White, k) | s.Pieces(movegen.Black, k)
		changed, info.boards[k] = changed|(pieces^info.boards[k]), pieces
	}
	info.boards[whitePieces], info.boards[blackPieces] = white, black
	added, removed := 0, 0
	for ; changed != 0; changed &= changed - 1 {
		sq := lowest(changed)
		rows, c, k := &info.rows[sq], movegen.Color(black>>sq&1), s.KindAt(sq)
		left, came := int(was>>sq&1), int((white|black)>>sq&1)
		info.removed[movegen.White][removed&squareMask], info.removed[movegen.Black][removed&squareMask] = rows[movegen.White], rows[movegen.Black]
		info.placement -= e.pieces[rows[movegen.White]%pieceRowSpace] * int32(left)
		rows[movegen.White], rows[movegen.Black], info.victims[sq] = pieceRow(c, k, sq), pieceRow(c^1, k, sq^flipRanks), uint32(k)<<victimShift
		info.added[movegen.White][added&squareMask], info.added[movegen.Black][added&squareMask] = rows[movegen.White], rows[movegen.Black]
		info.placement += e.pieces[rows[movegen.White]%pieceRowSpace] * int32(came)
		added, removed = added+came, removed+left
	}
	info.arrivals, info.departures = added, removed
}

func lowest(b movegen.Bitboard) movegen.Square { return b.First() & squareMask }

func (a *sideInfo) findAttacks(s *movegen.State, c movegen.Color) {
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
	a.attacks = [...]movegen.Bitboard{pawns, knights, bishops, rooks, queens, around}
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
func (a *sideInfo) kindsOn(squares movegen.Bitboard) int { return kindsMeeting(&a.attacks, squares) }

// kindsMeeting returns the set of kinds whose boards hold any of some squares.
func kindsMeeting(boards *[6]movegen.Bitboard, squares movegen.Bitboard) int {
	return nonEmpty(boards[movegen.Pawn]&squares)<<movegen.Pawn | nonEmpty(boards[movegen.Knight]&squares)<<movegen.Knight |
		nonEmpty(boards[movegen.Bishop]&squares)<<movegen.Bishop | nonEmpty(boards[movegen.Rook]&squares)<<movegen.Rook |
		nonEmpty(boards[movegen.Queen]&squares)<<movegen.Queen | nonEmpty(boards[movegen.King]&squares)<<movegen.King
}

// checks returns the set of kinds, knight to queen, that can attack the enemy king from any of some squares.
func (a *sideInfo) checks(enemy *sideInfo, squares movegen.Bitboard) int {
	occupied, t := a.own|enemy.own, &a.attacks
	diagonal, straight := movegen.BishopAttacks(enemy.king, occupied)&squares, movegen.RookAttacks(enemy.king, occupied)&squares
	jumps := movegen.Reach(movegen.Knight, enemy.king) & squares
	return nonEmpty(t[movegen.Knight]&jumps) | nonEmpty(t[movegen.Bishop]&diagonal)<<1 |
		nonEmpty(t[movegen.Rook]&straight)<<2 | nonEmpty(t[movegen.Queen]&(diagonal|straight))<<3
}

// pickTerms lists the four terms that every side has, and returns their sum with that for its mobility.
func (a *sideInfo) pickTerms(e *classical, s *movegen.State, c movegen.Color, role int, enemy *sideInfo) (sum int32) {
	open := ^a.own
	pawns := a.attacks[movegen.Pawn]&enemy.own | s.Pieces(c, movegen.Pawn).Forward(c)&open&^enemy.own
	movable := a.kindsOn(open)&^(1<<movegen.Pawn) + nonEmpty(pawns)
	a.picked, a.threatScale = ownRows, e.threatScales[movable%kindSets]
	a.add(termChecks + role*officerSets + a.checks(enemy, open))
	a.add(termMovable + role*kindSets + movable)
	a.add(termKingZone + role*kingSquareCounts + count(a.all&enemy.attacks[movegen.King]))
	a.add(termKingRoom + role*kingSquareCounts + count(a.attacks[movegen.King]&open&^enemy.all))
	for _, term := range a.rows[ownRows:threatRows] {
		sum += int32(e.weights[term%termSpace])
	}
	for i, attacks := range a.attacks[movegen.Knight:movegen.King] {
		sum += e.mobility[role&1][i][count(attacks&open)&squareMask]
	}
	return sum
}

func (info *evalInfo) threatOn(sq movegen.Square) threat {
	attacker := info.sides[player].own >> sq & 1 // the opponent, if the piece is the player's
	defended := info.sides[attacker^1].all >> sq & 1
	return threat(info.victims[sq]) | threat(attacker<<attackerShift|defended<<defendedShift) | threat(info.sides[attacker].kindsOn(sq.Bit()))
}

// pickThreats lists the threats for the layers that want them, and returns their sum for the player.
func (info *evalInfo) pickThreats(e *classical) int32 {
	var sums int64
	a := &info.sides
	for victims := a[player].all&a[opponent].own | a[opponent].all&a[player].own; victims != 0; victims &= victims - 1 {
		t := info.threatOn(lowest(victims))
		sums += e.threats[t]
		a[player].rows[a[player].picked], a[opponent].rows[a[opponent].picked] = uint16(rowMerged+t), uint16(rowMerged+threatCount+t)
		a[player].picked += e.listed[uint8(t)][player]
		a[opponent].picked += e.listed[uint8(t)][opponent]
	}
	ours := int32(sums)
	theirs := int32((sums - int64(ours)) >> opponentsShift)
	return ours*a[player].threatScale - theirs*a[opponent].threatScale
}
