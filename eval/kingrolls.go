package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// Each way to the king needs a multiset of dice, and so stands for a fixed set
// of rolls. Bit i of such a set is the ith roll in ascending order.

// rollsForWays holds the rolls that pay for each of the ways.
type rollsForWays [wayCount]uint64

var (
	bad2Rolls   = listRollsForWays(movegen.Bad2)
	tripleRolls = listRollsForWays(movegen.Triple)
	// tripleRollsAfter holds the rolls that also pay for a first move by each kind.
	tripleRollsAfter = func() (after [6]rollsForWays) {
		for k := range after {
			after[k] = listRollsForWays(movegen.Triple, k)
		}
		return after
	}()
	// tripleRollsOfWeight holds the rolls that fall in 1, 3 and 6 ways.
	tripleRollsOfWeight = func() (rolls [7]uint64) {
		for i, roll := range firstRolls(movegen.Triple) {
			rolls[roll.Ways()] |= 1 << i
		}
		return rolls
	}()
)

func listRollsForWays(v movegen.Variant, firstKinds ...int) (table rollsForWays) {
	highest := 5
	if v == movegen.Bad2 {
		highest = 4 // the king shares the queen's face
	}
	for i, roll := range firstRolls(v) {
		var shown [6]int
		for _, face := range roll.Faces() {
			shown[face-1]++
		}
		for way := range table {
			left, paid := shown, true
			spend := func(kind int) {
				left[min(kind, highest)]--
				paid = paid && left[min(kind, highest)] >= 0
			}
			spend(way % 6)
			if way >= 6 {
				spend(way/6 - 1)
			}
			for _, k := range firstKinds {
				spend(k)
			}
			if paid {
				table[way] |= 1 << i
			}
		}
	}
	return table
}

func (table *rollsForWays) paying(found ways) (rolls uint64) {
	for ; found != 0; found &= found - 1 {
		rolls |= table[bits.TrailingZeros64(uint64(found))]
	}
	return rolls
}

func bad2KingRolls(s *movegen.State) uint64 {
	r := newRaid(s)
	return bad2Rolls.paying(r.shortWays() | r.waysAfterCastling(s.CastlingTargets()).after(movegen.King))
}

// tripleKingRolls finds the short ways once as the position stands, and again
// after each first move that can open one for another piece. Any other first
// move counts only if the same piece then needs two more.
func tripleKingRolls(s *movegen.State) uint64 {
	r := newRaid(s)
	var after [6]ways
	after[movegen.King] = r.waysAfterCastling(s.CastlingTargets()).after(movegen.Rook)
	r.rarePawnMoves(func(next raid) { after[movegen.Pawn] |= next.shortWays() })
	sights := r.sights()
	inTheWay, lines := r.obstacles(&sights)
	for k := movegen.Pawn; k <= movegen.King; k++ {
		// A piece may take a blocker and leave again, or line up behind one.
		pieces, telling := r.pieces[k], lines&r.enemy|movegen.Reach(k, r.king)
		if k == movegen.Pawn {
			pieces, telling = pieces&^r.side.Rank(6), telling|r.side.Rank(6)
		}
		var reached movegen.Bitboard
		for ; pieces != 0; pieces &= pieces - 1 {
			from := pieces.First()
			targets := r.targets(k, from) &^ r.king.Bit()
			if !inTheWay.Has(from) {
				reached, targets = reached|targets, targets&telling
			}
			for ; targets != 0; targets &= targets - 1 {
				next := r
				next.move(k, k, from, targets.First())
				after[k] |= next.shortWays()
			}
		}
		if r.reaches(k, reached, sights[k]&^r.own) {
			after[k] |= ways(1 << k).after(k)
		}
	}
	rolls := tripleRolls.paying(r.shortWays())
	for k := range after {
		rolls |= tripleRollsAfter[k].paying(after[k])
	}
	return rolls
}

// obstacles returns squares that include every own piece whose leaving could
// open a short way, and the lines from the sliders to the king.
func (r *raid) obstacles(sights *sights) (inTheWay, lines movegen.Bitboard) {
	if r.pieces[movegen.Pawn]&r.side.Rank(6)|r.epPawns != 0 {
		return ^movegen.Bitboard(0), 0
	}
	inTheWay = sights[movegen.Queen] | sights[movegen.Knight] | sights[movegen.Pawn].Forward(r.side.Other())
	for k := movegen.Bishop; k <= movegen.Queen; k++ {
		for pieces := r.pieces[k]; pieces != 0; pieces &= pieces - 1 {
			from := pieces.First()
			for posts := movegen.Reach(k, from) & sights[k]; posts != 0; posts &= posts - 1 {
				if path := movegen.Between(from, posts.First()); path&r.enemy == 0 {
					inTheWay |= path
				}
			}
			if movegen.Reach(k, from).Has(r.king) {
				lines |= movegen.Between(from, r.king)
			}
		}
	}
	// A piece on a line may be hemmed in by its own side.
	for blockers := lines & r.own; blockers != 0; blockers &= blockers - 1 {
		inTheWay |= movegen.Reach(movegen.King, blockers.First()) | movegen.Reach(movegen.Knight, blockers.First())
	}
	return inTheWay | lines, lines
}

func tripleChance(rolls uint64) Value {
	weighted := func(ways int) int { return ways * bits.OnesCount64(rolls&tripleRollsOfWeight[ways]) }
	return Win / 216 * Value(weighted(1)+weighted(3)+weighted(6))
}
