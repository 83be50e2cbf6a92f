package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// The classical evaluation is a weighted sum of counts. These are the offsets of
// its terms. The two roles, the player and then the opponent, each have their
// own weights from termPresence on, because whose turn it is matters so much.
const (
	termTempo     = 0
	termMaterial  = termTempo + 1        // by kind, kings aside
	termPlacement = termMaterial + 5     // by kind, rank, and file from the edge
	termRetracted = termPlacement + 6*32 // by the kind that a retraction would bring back
	termPresence  = termRetracted + 6    // by kind: at least one can move
	termMobility  = termPresence + 2*6   // by kind: squares attacked that hold no friend
	termKingZone  = termMobility + 2*6   // by kind: squares attacked beside the enemy king
	termChecks    = termKingZone + 2*6   // by kind: squares reached from which it would attack the king
	termKingRoom  = termChecks + 2*6     // by the number of safe squares beside the own king
	termThreats   = termKingRoom + 2*9   // by attacker, victim, and whether that is defended
	termCount     = termThreats + 2*6*6*2

	// termSpace is a power of two, so that a mask can stand in for bounds checks.
	termSpace = 512
)

// threatScales weighs a threat in Dice Chess by the chance of rolling its face,
// given the number of kinds that can move. The other games use the last.
var threatScales = [8]int32{0, 60, 30, 20, 15, 12, 10}

type classical struct {
	weights [termSpace]int16
}

// termCounts receives the count of each term, for training.
type termCounts [termSpace]int16

// tally weighs terms for one role, and records them if asked to.
type tally struct {
	weights *[termSpace]int16
	counts  *termCounts
	sign    int32
}

func (t tally) weigh(term int, count int32) int32 {
	term &= termSpace - 1
	if t.counts != nil {
		t.counts[term] += int16(t.sign * count)
	}
	return int32(t.weights[term]) * count
}

func (t tally) weighSquares(term int, squares movegen.Bitboard) int32 {
	return t.weigh(term, int32(bits.OnesCount64(uint64(squares))))
}

// army is what one side attacks.
type army struct {
	color   movegen.Color
	role    int
	attacks [6]movegen.Bitboard
	all     movegen.Bitboard
}

// logit returns the weighted sum for the player, and adds each term's count to
// counts unless that is nil.
func (c *classical) logit(s *movegen.State, counts *termCounts) int32 {
	ours, theirs := tally{&c.weights, counts, 1}, tally{&c.weights, counts, -1}
	us, them := army{color: s.Side()}, army{color: s.Side().Other(), role: 1}
	sum := ours.weigh(termTempo, 1) + us.survey(s, ours) - them.survey(s, theirs)
	sum += us.pressure(s, &them, ours) - them.pressure(s, &us, theirs)
	if kind, ok := s.RetractableCapture(); ok {
		sum += ours.weigh(termRetracted+int(kind), 1)
	}
	return sum
}

// placements maps a square, as its owner sees it, to its index within a kind's placement.
var placements = func() (index [2][64]uint8) {
	for c := range index {
		for sq := range movegen.Square(64) {
			index[c][sq] = uint8(sq.Relative(movegen.Color(c)).Rank()*4 + min(sq.File(), 7-sq.File()))
		}
	}
	return index
}()

// survey finds the army's attacks, and weighs its material and placement.
func (a *army) survey(s *movegen.State, t tally) (sum int32) {
	c, occupied, place := a.color, s.Occupied(), &placements[a.color&1]
	pawns, knights, bishops := s.Pieces(c, movegen.Pawn), s.Pieces(c, movegen.Knight), s.Pieces(c, movegen.Bishop)
	rooks, queens, king := s.Pieces(c, movegen.Rook), s.Pieces(c, movegen.Queen), s.Pieces(c, movegen.King).First()
	sum = t.weighSquares(termMaterial, pawns) + t.weighSquares(termMaterial+1, knights) + t.weighSquares(termMaterial+2, bishops) +
		t.weighSquares(termMaterial+3, rooks) + t.weighSquares(termMaterial+4, queens)

	// A loop for each kind, since one that switches on the kind is much slower.
	a.attacks[movegen.Pawn] = movegen.PawnAttacks(c, pawns)
	for ; pawns != 0; pawns &= pawns - 1 {
		sum += t.weigh(termPlacement+int(place[pawns.First()&63]), 1)
	}
	for ; knights != 0; knights &= knights - 1 {
		sq := knights.First() & 63
		sum += t.weigh(termPlacement+32+int(place[sq]), 1)
		a.attacks[movegen.Knight] |= movegen.Reach(movegen.Knight, sq)
	}
	for ; bishops != 0; bishops &= bishops - 1 {
		sq := bishops.First() & 63
		sum += t.weigh(termPlacement+2*32+int(place[sq]), 1)
		a.attacks[movegen.Bishop] |= movegen.BishopAttacks(sq, occupied)
	}
	for ; rooks != 0; rooks &= rooks - 1 {
		sq := rooks.First() & 63
		sum += t.weigh(termPlacement+3*32+int(place[sq]), 1)
		a.attacks[movegen.Rook] |= movegen.RookAttacks(sq, occupied)
	}
	for ; queens != 0; queens &= queens - 1 {
		sq := queens.First() & 63
		sum += t.weigh(termPlacement+4*32+int(place[sq]), 1)
		a.attacks[movegen.Queen] |= movegen.BishopAttacks(sq, occupied) | movegen.RookAttacks(sq, occupied)
	}
	a.attacks[movegen.King] = movegen.Reach(movegen.King, king)
	a.all = a.attacks[0] | a.attacks[1] | a.attacks[2] | a.attacks[3] | a.attacks[4] | a.attacks[5]
	return sum + t.weigh(termPlacement+5*32+int(place[king&63]), 1)
}

// pressure weighs the army's mobility and what it does to the enemy.
func (a *army) pressure(s *movegen.State, enemy *army, t tally) (sum int32) {
	occupied, open, victims := s.Occupied(), ^s.Army(a.color), s.Army(enemy.color)
	sights := sightsOf(s.Pieces(enemy.color, movegen.King).First(), enemy.color, occupied)
	row, movable := a.role*6, 0
	for k := range a.attacks {
		attacks := a.attacks[k]
		moves := attacks & open
		if k == int(movegen.Pawn) {
			moves = attacks&victims | s.Pieces(a.color, movegen.Pawn).Forward(a.color)&^occupied
		}
		if moves != 0 {
			movable++
			sum += t.weigh(termPresence+row+k, 1) + t.weighSquares(termMobility+row+k, moves) +
				t.weighSquares(termKingZone+row+k, attacks&sights[movegen.King]) + t.weighSquares(termChecks+row+k, moves&sights[k])
		}
	}
	sum += t.weigh(termKingRoom+a.role*9+(a.attacks[movegen.King]&open&^enemy.all).Count(), 1)

	if s.Variant() != movegen.Dice {
		movable = 6
	}
	for victims &= a.all; victims != 0; victims &= victims - 1 {
		sq := victims.First() & 63
		term := termThreats + (row*6+int(s.KindAt(sq)))*2 + int(enemy.all>>sq&1)
		attackers := uint(a.attacks[0]>>sq&1 | a.attacks[1]>>sq&1<<1 | a.attacks[2]>>sq&1<<2 |
			a.attacks[3]>>sq&1<<3 | a.attacks[4]>>sq&1<<4 | a.attacks[5]>>sq&1<<5)
		for ; attackers != 0; attackers &= attackers - 1 {
			sum += t.weigh(term+bits.TrailingZeros(attackers)*12, threatScales[movable&7])
		}
	}
	return sum
}
