package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// Prospects are what a side might do in its next turn through anomalies or cascades, which its
// attacks do not show. The two families put the same rows to different uses. Nothing is played out.

// prospectRows are there for each side in each layer.
const prospectRows = 160

func (v *survey) addProspect(role, row int) {
	v.armies[0].add(rowProspects + role*prospectRows + row)
	v.armies[1].add(rowProspects + (2+role)*prospectRows + row)
}

func (v *survey) addProspects(s *movegen.State, family movegen.Family) {
	for role := range v.armies {
		c := s.Side() ^ movegen.Color(role)
		switch family {
		case movegen.Cascades:
			v.addCheckingFiles(s, role, c)
		case movegen.Anomalies:
			v.addCalls(s, role, c)
		}
	}
}

// kindsAmong returns the set of kinds that stand on some squares.
func (v *survey) kindsAmong(squares movegen.Bitboard) int {
	b := &v.boards
	return nonEmpty(b[0]&squares) + 2*nonEmpty(b[1]&squares) + 4*nonEmpty(b[2]&squares) +
		8*nonEmpty(b[3]&squares) + 16*nonEmpty(b[4]&squares) + 32*nonEmpty(b[5]&squares)
}

// addCalls lists what a side has for a Call of Darkness, what its pieces would attack
// as other kinds or after a curse, and for the player the kinds in the shadow.
func (v *survey) addCalls(s *movegen.State, role int, c movegen.Color) {
	a, enemy := &v.armies[role&1], &v.armies[role&1^1]
	knights, bishops, rooks := s.Pieces(c, movegen.Knight), s.Pieces(c, movegen.Bishop), s.Pieces(c, movegen.Rook)
	v.addProspect(role, min(count(knights), 2)*9+min(count(bishops), 2)*3+min(count(rooks), 2))

	occupied := a.own | enemy.own
	changed := movegen.PawnAttacks(c, s.Pieces(c, movegen.Pawn).Forward(c)&^occupied)
	for b := bishops | rooks; b != 0 && knights != 0; b &= b - 1 {
		changed |= movegen.Reach(movegen.Knight, lowest(b))
	}
	for b := knights | rooks; b != 0 && bishops != 0; b &= b - 1 {
		changed |= movegen.BishopAttacks(lowest(b), occupied)
	}
	for b := knights | bishops; b != 0 && rooks != 0; b &= b - 1 {
		changed |= movegen.RookAttacks(lowest(b), occupied)
	}
	room := enemy.attacks[movegen.King] &^ enemy.own &^ a.all
	v.addProspect(role, 27+min(count(room&^changed), 3)*4+min(count(room&changed), 3))
	v.addProspect(role, 64+v.kindsAmong(changed&enemy.own&^a.all)>>1)
	if role == 0 {
		v.addProspect(role, 96+v.kindsAmong(s.ShadowTargets()))
	}
}

// addCheckingFiles lists, by the enemy king's room, on how many files a side can land to give check,
// which is the chance of the roll: any check, one that cannot be blocked, and a close one with support.
func (v *survey) addCheckingFiles(s *movegen.State, role int, c movegen.Color) {
	a, enemy := &v.armies[role&1], &v.armies[role&1^1]
	occupied := a.own | enemy.own
	passed := func(landings movegen.Bitboard) movegen.Bitboard {
		landings &^= occupied
		for front := landings; front != 0; landings |= front {
			front = front.Forward(c) & occupied
		}
		return landings
	}
	near := passed(a.attacks[1])&movegen.Reach(movegen.Knight, enemy.king) |
		passed(s.Pieces(c, movegen.Pawn).Forward(c))&movegen.PawnAttacks(c.Other(), enemy.king.Bit())
	all := near | passed(a.attacks[2]|a.attacks[4])&movegen.BishopAttacks(enemy.king, occupied) |
		passed(a.attacks[3]|a.attacks[4])&movegen.RookAttacks(enemy.king, occupied)
	around := enemy.attacks[movegen.King]
	near |= all & around
	room := min(count(around&^enemy.own&^a.all), 4)
	v.addProspect(role, room*9+countFiles(all))
	v.addProspect(role, 45+room*9+countFiles(near))
	var once, twice movegen.Bitboard
	for _, attacks := range &a.attacks {
		once, twice = once|attacks, twice|once&attacks
	}
	v.addProspect(role, 90+room*9+countFiles(all&around&twice))
}

func countFiles(b movegen.Bitboard) int {
	b |= b >> 32
	b |= b >> 16
	return bits.OnesCount8(uint8(b | b>>8))
}
