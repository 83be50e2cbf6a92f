package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// KingChance returns the exact chance, from 0 to Win, that the player can take
// the king in the turn whose first roll is due, with the best use of re-rolls,
// retractions and anomalies. In bad2-retract both kings must be on the board.
func KingChance(s *movegen.State) Value {
	switch s.Variant() {
	case movegen.Dice:
		return diceKingChance(s)
	case movegen.Bad3:
		return bad3KingChances[bits.OnesCount8(badFaces(attackingKinds(s)))]
	case movegen.Bad2, movegen.Bad2Retract:
		return bad2KingChance(s)
	case movegen.Paranormal:
		return Win / 6 * Value(paranormalKingFaces(s))
	case movegen.Triple:
		return tripleChance(tripleKingRolls(s))
	default:
		return 0
	}
}

// WinningRolls has bit i set if the ith roll of a turn of bad2 or triple takes
// the king without a re-roll. It is 0 in the other games.
func WinningRolls(s *movegen.State) uint64 {
	switch s.Variant() {
	case movegen.Bad2:
		return bad2KingRolls(s)
	case movegen.Triple:
		return tripleKingRolls(s)
	default:
		return 0
	}
}

func enemyKing(s *movegen.State) movegen.Square {
	return s.Pieces(s.Side().Other(), movegen.King).First()
}

// attackingKinds has a bit for each kind with which the player attacks the king.
func attackingKinds(s *movegen.State) (kinds uint8) {
	for attackers := s.Attackers(s.Side(), enemyKing(s), s.Occupied()); attackers != 0; attackers &= attackers - 1 {
		kinds |= 1 << s.KindAt(attackers.First())
	}
	return kinds
}

func diceKingChance(s *movegen.State) Value {
	faces := attackingKinds(s)
	if faces == 0 {
		return 0
	}
	if faces&(1<<movegen.Pawn) != 0 && s.Side().Rank(7).Has(enemyKing(s)) {
		faces |= 1<<movegen.King - 1 // the pawn promotes as it takes, on any face but 6
	}
	var rolls [6]movegen.Step
	return Win / Value(len(s.AppendSteps(rolls[:0]))) * Value(bits.OnesCount8(faces))
}

// badFaces turns a set of kinds into the faces of a Bad Chess die.
func badFaces(kinds uint8) uint8 { return kinds&31 | kinds>>1&16 }

// bad3KingChances is indexed by the number of faces that take the king.
var bad3KingChances = func() (chances [6]Value) {
	for n := range chances {
		chances[n] = MeanOfThreeDice([]Value{Win, Win, Win, Win, Win}[:n], 0)
	}
	return chances
}()

func bad2KingChance(s *movegen.State) Value {
	rolls := bad2KingRolls(s)
	if undone, ok := s.Retracted(); ok {
		rolls |= uint64(badFaces(attackingKinds(&undone))) << Pairs
	}
	if rolls == 0 {
		return 0
	}
	var values [Pairs + 6]Value
	for ; rolls != 0; rolls &= rolls - 1 {
		values[bits.TrailingZeros64(rolls)] = Win
	}
	return MeanOfTwoDice(values[:])
}

// paranormalKingFaces returns how many of the six anomalies let the player take the king.
func paranormalKingFaces(s *movegen.State) (faces int) {
	r := newRaid(s)
	sights := r.sights()
	direct := r.attacks(&sights)
	if direct {
		faces++ // a phantom takes nothing that a plain move does not
	}
	cursed := *s
	cursed.Play(curseRoll)
	if cursed.KingAttacked(s.Side().Other()) {
		faces++
	}
	for face := 2; face <= 4; face++ {
		if r.attacksAfterCall(s, face, &sights) {
			faces++
		}
	}
	if direct || r.attacksAfterShadow(s.ShadowTargets()) {
		faces++
	}
	return faces
}

var curseRoll = firstRolls(movegen.Paranormal)[0]

func firstRolls(v movegen.Variant) []movegen.Step {
	start := movegen.Start(v)
	return start.AppendSteps(nil)
}

func (r *raid) attacksAfterCall(s *movegen.State, face int, sights *sights) bool {
	first, second := movegen.CalledKinds(face)
	firsts, seconds := r.pieces[first], r.pieces[second]
	if firsts == 0 || seconds == 0 {
		from, _, ok := s.LastMove()
		if !ok {
			return r.attacks(sights)
		}
		summoned := *r
		if firsts == 0 {
			summoned.toggle(first, from)
		} else {
			summoned.toggle(second, from)
		}
		blocked := summoned.sights()
		return summoned.attacks(&blocked)
	}
	if firsts&sights[second]|seconds&sights[first] != 0 {
		return true
	}
	// An attacker of the two kinds stays one only if another can change in its place.
	left := *r
	all := firsts.Count() == seconds.Count()
	if all || firsts.Count() == 1 {
		left.pieces[first] = 0
	}
	if all || seconds.Count() == 1 {
		left.pieces[second] = 0
	}
	return left.attacks(sights)
}

func (r *raid) attacksAfterShadow(targets movegen.Bitboard) bool {
	if targets.Has(r.king) {
		return true
	}
	for targets &= movegen.Reach(movegen.Queen, r.king); targets != 0; targets &= targets - 1 {
		opened := *r
		opened.enemy ^= targets.First().Bit()
		if sights := opened.sights(); opened.attacks(&sights) {
			return true
		}
	}
	return false
}
