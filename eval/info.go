package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// evalInfo is what the evaluation reads off a board.
type evalInfo struct {
	sides [2]sideInfo // the player's, then the opponent's
	picks picks
}

// picks is declared anew here so that the assembly learns its layout.
type picks layer.Picks

// pick lists a row for the player's layer and one for the opponent's.
func (info *evalInfo) pick(players, opponents int) {
	info.picks.Passing.Add(layer.Pair{uint16(players), uint16(opponents)})
}

// squareMask changes no square, and no number of squares attacked, but spares a bounds check.
const squareMask = 64 - 1

// A side's role is its index in evalInfo.sides, and in the tables that have a half for each.
const (
	player   = 0
	opponent = 1
)

// sideInfo is one side's attacks.
type sideInfo struct {
	attacks     [6]movegen.Bitboard
	all, own    movegen.Bitboard
	threatScale int32
	king        movegen.Square
}

// sideTerms are those that every side has, one from each of the tables of sideTables.
const sideTerms = 4

func sideTables(role int) [sideTerms]int {
	return [...]int{termChecks + role*officerSets, termMovable + role*kindSets, termKingZone + role*kingSquareCounts, termKingRoom + role*kingSquareCounts}
}

// updatePortable reads a board, and returns the sum of its weights for the player, but for the tempo.
func (info *evalInfo) updatePortable(e *classical, pieces *accumulator, s *movegen.State) int32 {
	us, a := s.Side(), &info.sides
	info.picks.Passing.Count = 0
	changed := pieces.followPieces(e, s, &info.picks)
	a[player].findAttacks(s, us)
	a[opponent].findAttacks(s, us.Other())
	pieces.followThreats(e, info, changed)
	terms := info.weighTerms(e, pieces, s, player) - info.weighTerms(e, pieces, s, opponent)
	if e.underNetwork {
		info.addSieges()
	}
	return pieces.placement + terms + info.weighThreats(pieces.threatSum)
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
func (a *sideInfo) kindsOn(squares movegen.Bitboard) int {
	t := &a.attacks
	return nonEmpty(t[movegen.Pawn]&squares)<<movegen.Pawn | nonEmpty(t[movegen.Knight]&squares)<<movegen.Knight |
		nonEmpty(t[movegen.Bishop]&squares)<<movegen.Bishop | nonEmpty(t[movegen.Rook]&squares)<<movegen.Rook |
		nonEmpty(t[movegen.Queen]&squares)<<movegen.Queen | nonEmpty(t[movegen.King]&squares)<<movegen.King
}

// checks returns the set of kinds, knight to queen, that can attack the enemy king from any of some squares.
func (a *sideInfo) checks(enemy *sideInfo, squares movegen.Bitboard) int {
	occupied, t := a.own|enemy.own, &a.attacks
	diagonal, straight := movegen.BishopAttacks(enemy.king, occupied)&squares, movegen.RookAttacks(enemy.king, occupied)&squares
	jumps := movegen.Reach(movegen.Knight, enemy.king) & squares
	return nonEmpty(t[movegen.Knight]&jumps) | nonEmpty(t[movegen.Bishop]&diagonal)<<1 |
		nonEmpty(t[movegen.Rook]&straight)<<2 | nonEmpty(t[movegen.Queen]&(diagonal|straight))<<3
}

// weighTerms has the accumulator follow a side's terms, and returns their sum with that for its mobility.
func (info *evalInfo) weighTerms(e *classical, pieces *accumulator, s *movegen.State, role int) (sum int32) {
	a, enemy, c := &info.sides[role&1], &info.sides[role&1^1], s.Side()^movegen.Color(role)
	open := ^a.own
	pawns := a.attacks[movegen.Pawn]&enemy.own | s.Pieces(c, movegen.Pawn).Forward(c)&open&^enemy.own
	movable := a.kindsOn(open)&^(1<<movegen.Pawn) + nonEmpty(pawns)
	a.threatScale = e.threatScales[movable%kindSets]
	zone, room := count(a.all&enemy.attacks[movegen.King]), count(a.attacks[movegen.King]&open&^enemy.all)
	tables := sideTables(role)
	for place, entry := range [sideTerms]int{a.checks(enemy, open), movable, zone, room} {
		term := tables[place] + entry
		pieces.followTerm(role, place, term, &info.picks)
		sum += int32(e.weights[uint(term)%termSpace])
	}
	for i, attacks := range a.attacks[movegen.Knight:movegen.King] {
		sum += e.mobility[role&1][i][count(attacks&open)&squareMask]
	}
	return sum
}

func (info *evalInfo) threatOn(pieces *accumulator, sq movegen.Square) threat {
	attacker := info.sides[player].own >> sq & 1 // the opponent, if the piece is the player's
	defended := info.sides[attacker^1].all >> sq & 1
	return threat(pieces.kinds[sq])<<victimShift | threat(attacker<<attackerShift|defended<<defendedShift) | threat(info.sides[attacker].kindsOn(sq.Bit()))
}

func (info *evalInfo) attacksKing(role int) bool {
	return info.sides[role&1].all.Has(info.sides[role&1^1].king)
}

// victims returns the pieces of both sides that are attacked.
func (info *evalInfo) victims() movegen.Bitboard {
	a := &info.sides
	return a[player].all&a[opponent].own | a[opponent].all&a[player].own
}

// weighThreats returns what a sum of classical.threats is worth to the player.
func (info *evalInfo) weighThreats(sum int64) int32 {
	ours := int32(sum)
	theirs := int32((sum - int64(ours)) >> opponentsShift)
	return ours*info.sides[player].threatScale - theirs*info.sides[opponent].threatScale
}
