package eval

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// Sight is a set of things that a network sees beyond those of Inputs. Each has rows of its own.
type Sight uint16

// What a network can see.
const (
	// SeesKings gives each side's layer every piece by its offset from that side's king.
	SeesKings Sight = 1 << iota
	// SeesThreats gives each side's layer the pieces that it attacks by the set of
	// attacking kinds, which decides the chance of the roll. It takes no time.
	SeesThreats
	// SeesDanger gives both layers the opponent's chance of taking the king if the
	// player passed, and how much of it lies with each face.
	SeesDanger
	// SeesTargets gives each layer the same for its own pieces, and the player's each attacked piece by its square.
	SeesTargets
	// SeesParries gives both layers the sets of kinds that can answer an attack on the player's king.
	SeesParries
	// SeesSiege gives each layer the kinds that bear on the enemy king, and the other layer's terms.
	SeesSiege
	// SeesProspects gives both layers what each side might do in its next turn through anomalies or cascades.
	SeesProspects

	allSight = SeesProspects<<1 - 1
)

var sightNames = []string{"kings", "threats", "danger", "targets", "parries", "siege", "prospects"}

// String returns the names in the set, joined by commas, or "none".
func (s Sight) String() string {
	var names []string
	for i, name := range sightNames {
		if s>>i&1 != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}

// ParseSight reads what String writes, in any letter case.
func ParseSight(text string) (s Sight, err error) {
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		i := slices.Index(sightNames, strings.TrimSpace(name))
		if i >= 0 {
			s |= 1 << i
		} else if strings.TrimSpace(name) != "none" {
			return 0, fmt.Errorf("a network cannot see %.40q: choose none, or any of %v", name, allSight)
		}
	}
	return s, nil
}

// These rows follow those of Inputs. Files count from the nearer edge of the king
// that a row concerns, so a position and its mirror image pick the same ones.
const (
	kingOffsets  = 15 * 11
	dangerLevels = 17
	faceLevels   = 8

	rowNearKing   = rowCount                      // by friend or foe, kind, and offset
	rowAttackers  = rowNearKing + 2*6*kingOffsets // by threat
	rowDanger     = rowAttackers + threatCount    // by layer and level
	rowDangerFace = rowDanger + 2*dangerLevels    // by face and level
	rowTargets    = rowDangerFace + 6*faceLevels  // by the attacker's side, and the victim's kind and square
	rowAttacked   = rowTargets + 2*6*64           // by threat
	rowParries    = rowAttacked + threatCount     // by layer, then the kinds that can take the attacker or those that can answer at all
	rowRivalTerms = rowParries + 2*2*64           // by the other layer's term
	rowBesiegers  = rowRivalTerms + termThreats   // by layer and the set of kinds
	rowSafeChecks = rowBesiegers + 2*64           // by layer and the set of kinds
	rowProspects  = rowSafeChecks + 2*16          // by layer, side and prospect
	allRows       = rowProspects + 4*prospectRows
)

// rowSpans returns where the rows of a network begin and end, in order.
func (s Sight) rowSpans() [][2]int {
	spans, starts := [][2]int{{0, rowCount}}, []int{rowNearKing, rowAttackers, rowDanger, rowTargets, rowParries, rowRivalTerms, rowProspects, allRows}
	for i := range sightNames {
		if s>>i&1 != 0 {
			spans = append(spans, [2]int{starts[i], starts[i+1]})
		}
	}
	return spans
}

// threatRow returns the row that a threat picks in a layer, if the network sees it.
func (s Sight) threatRow(role int, t threat) (row int, seen bool) {
	if t.attacker() == role {
		return rowAttackers + int(t), s&SeesThreats != 0
	}
	return rowAttacked + int(t), s&SeesTargets != 0
}

// edgeMirror returns what reverses a square's file if the king is on the board's right half.
func edgeMirror(king movegen.Square) movegen.Square { return king >> 2 & 1 * 7 }

// offsetsFromKing is indexed by the king's square, then the piece's.
var offsetsFromKing = func() (offsets [64][64]uint8) {
	for king := range movegen.Square(64) {
		for sq := range movegen.Square(64) {
			k, p := king^edgeMirror(king), sq^edgeMirror(king)
			offsets[king][sq] = uint8((p.Rank()-k.Rank()+7)*11 + p.File() - k.File() + 3)
		}
	}
	return offsets
}()

// nearKingRow turns a piece's row into that of its offset from a king, both as one side sees them.
func nearKingRow(piece uint16, king movegen.Square) uint16 {
	piece -= rowPieces
	return rowNearKing + piece/64*kingOffsets + uint16(offsetsFromKing[king&63][piece&63])
}

// pickRows adds to a survey's lists what else the network sees, and returns where they then begin.
func (e *Evaluator) pickRows(v *survey, s *movegen.State) (first uint8) {
	a, sight := &v.armies, e.network.sight
	a[0].addLastMove(s)
	if sight&SeesDanger != 0 {
		e.dice.addDanger(a, s)
	}
	if sight&SeesTargets != 0 {
		v.addTargets(s, 0)
		v.addTargets(s, 1)
	}
	if sight&SeesParries != 0 && a[1].all.Has(a[0].king) {
		v.addParries(s)
	}
	if sight&SeesProspects != 0 {
		v.addProspects(s, e.family)
	}
	if sight&SeesSiege == 0 {
		return ownRows
	}
	a[0].addSiege(0, &a[1])
	a[1].addSiege(1, &a[0])
	return 0
}

func (v *survey) addTargets(s *movegen.State, role int) {
	victims := &v.armies[role&1^1]
	view := edgeMirror(victims.king).Relative(s.Side())
	for attacked := v.armies[role&1].all & victims.own; attacked != 0; attacked &= attacked - 1 {
		sq := lowest(attacked)
		v.armies[0].add(rowTargets + (role*6+threat(v.victims[sq]).victim())*64 + int(sq^view))
	}
}

// addParries is for a player whose king is attacked. It leaves pins aside.
func (v *survey) addParries(s *movegen.State) {
	const pawn, king = 1 << movegen.Pawn, 1 << movegen.King
	a, us := &v.armies[0], s.Side()
	taking, answering := 0, king*nonEmpty(a.attacks[movegen.King]&^a.own&^v.armies[1].all)
	if attackers := s.Attackers(us.Other(), a.king, s.Occupied()); attackers&(attackers-1) == 0 {
		line := movegen.Between(a.king, lowest(attackers))
		taking = a.kindsOn(attackers)
		answering |= (taking|a.kindsOn(line)&^pawn)&^king | nonEmpty(s.Pieces(us, movegen.Pawn).Forward(us)&line)
	}
	for role := range v.armies {
		v.armies[role].add(rowParries + role*128 + taking)
		v.armies[role].add(rowParries + role*128 + 64 + answering)
	}
}

func (a *army) addSiege(role int, enemy *army) {
	for i := range ownRows {
		a.rows[i] = rowRivalTerms + enemy.rows[ownRows+i]
	}
	a.add(rowBesiegers + role*64 + a.kindsOn(enemy.attacks[movegen.King]))
	a.add(rowSafeChecks + role*16 + a.checks(enemy, ^a.own&^enemy.all))
}

// dice sorts a game's first rolls, each a bit as in State.KingRolls.
type dice struct {
	withFace [6]uint64
	ofWays   [7]uint64
	allWays  int
}

func newDice(v movegen.Variant) (d dice) {
	if family := v.Rules().Family; family != movegen.OneMove && family != movegen.Spending {
		return d
	}
	for i, roll := range v.Rolls() {
		d.ofWays[roll.Ways()] |= 1 << i
		d.allWays += roll.Ways()
		for _, face := range roll.Faces() {
			d.withFace[face-1] |= 1 << i
		}
	}
	return d
}

// addDanger lists, for both layers, what the opponent could do to the king if the player passed.
func (d *dice) addDanger(lists *[2]army, s *movegen.State) {
	passed := *s
	passed.Play(movegen.Pass.Step())
	ways, of := 0, d.allWays
	if of == 0 {
		ways, of = passed.KingWays()
	} else if rolls := passed.KingRolls(); rolls != 0 {
		for n, those := range d.ofWays {
			ways += n * bits.OnesCount64(rolls&those)
		}
		for face, those := range d.withFace {
			lists[0].add(rowDangerFace + face*faceLevels + ceilingShare(bits.OnesCount64(rolls&those), bits.OnesCount64(those), faceLevels-1))
		}
	}
	if ways != 0 {
		level := ceilingShare(ways, of, dangerLevels-1)
		lists[0].add(rowDanger + level)
		lists[1].add(rowDanger + dangerLevels + level)
	}
}

// ceilingShare returns part/whole in steps, rounded up so that only nothing is 0.
func ceilingShare(part, whole, steps int) int { return int(uint32(part*steps+whole-1) / uint32(whole)) }
