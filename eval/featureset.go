package eval

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// FeatureSet holds the groups of features that a network has beyond those of Inputs. Each has rows of its own.
type FeatureSet uint16

// The groups of features.
const (
	// KingFeatures give each side's layer every piece by its offset from that side's king.
	KingFeatures FeatureSet = 1 << iota
	// ThreatFeatures give each side's layer the pieces that it attacks by the set of
	// attacking kinds, which decides the chance of the roll. They take no time.
	ThreatFeatures
	// DangerFeatures give both layers the opponent's chance of taking the king if the
	// player passed, and how much of it lies with each face.
	DangerFeatures
	// TargetFeatures give each layer the same for its own pieces, and the player's each attacked piece by its square.
	TargetFeatures
	// ParryFeatures give both layers the sets of kinds that can answer an attack on the player's king.
	ParryFeatures
	// SiegeFeatures give each layer the kinds that bear on the enemy king, and the other layer's terms.
	SiegeFeatures
	// ProspectFeatures give both layers what each side might do in its next turn through anomalies or cascades.
	ProspectFeatures

	allFeatures = ProspectFeatures<<1 - 1
)

var featureNames = []string{"kings", "threats", "danger", "targets", "parries", "siege", "prospects"}

// String returns the names in the set, joined by commas, or "none".
func (s FeatureSet) String() string {
	var names []string
	for i, name := range featureNames {
		if s>>i&1 != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}

// ParseFeatureSet reads what String writes, in any letter case.
func ParseFeatureSet(text string) (s FeatureSet, err error) {
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		i := slices.Index(featureNames, strings.TrimSpace(name))
		if i >= 0 {
			s |= 1 << i
		} else if strings.TrimSpace(name) != "none" {
			return 0, fmt.Errorf("a network cannot see %.40q: choose none, or any of %v", name, allFeatures)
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

// groupStarts holds the first row of each group, and the end of the last.
var groupStarts = [...]int{rowNearKing, rowAttackers, rowDanger, rowTargets, rowParries, rowRivalTerms, rowProspects, allRows}

// groupOfRow is 0 for the rows of Inputs, and for those that are in no file.
var groupOfRow = func() (groups [rowsInBank]FeatureSet) {
	for i := range featureNames {
		for row := groupStarts[i]; row < groupStarts[i+1]; row++ {
			groups[row] = 1 << i
		}
	}
	return groups
}()

// sees reports whether a network with these features has a row in its file.
func (s FeatureSet) sees(row int) bool { return row < rowCount || s&groupOfRow[row] != 0 }

// termRows returns the rows of a side's term: its own layer has the term's, and the other layer a rival's.
func termRows(role, term int) layer.Pair {
	return layer.Pair{uint16(term + role*rowRivalTerms), uint16(term + (1-role)*rowRivalTerms)}
}

// row returns the row that a threat picks in a layer.
func (t threat) row(role int) int {
	if t.attacker() == role {
		return rowAttackers + int(t)
	}
	return rowAttacked + int(t)
}

func (t threat) mergedRow(role int) uint16 { return rowMerged + 2*uint16(t) + uint16(role) }

// targetRow returns the row for the square of a threat's victim, as the player sees it.
func (t threat) targetRow(sq movegen.Square) int {
	return rowTargets + (t.attacker()*6+t.victim())*64 + int(sq)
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

func firstNearKingRow(c movegen.Color, k movegen.Kind) uint16 {
	return rowNearKing + (uint16(c)*6+uint16(k))*kingOffsets
}

// pickRows adds what the network sees beyond the rows that reading a board picks.
func (e *Evaluator) pickRows(info *evalInfo, s *movegen.State) {
	featureSet := e.network.featureSet
	info.addLastMove(s)
	if featureSet&DangerFeatures != 0 {
		e.dice.addDanger(info, s)
	}
	if featureSet&ParryFeatures != 0 && info.attacksKing(opponent) {
		info.addParries(s)
	}
	if featureSet&ProspectFeatures != 0 {
		info.addProspects(s, e.family)
	}
}

// addParries is for a player whose king is attacked. It leaves pins aside.
func (info *evalInfo) addParries(s *movegen.State) {
	const pawn, king = 1 << movegen.Pawn, 1 << movegen.King
	a, us := &info.sides[player], s.Side()
	taking, answering := 0, king*nonEmpty(a.attacks[movegen.King]&^a.own&^info.sides[opponent].all)
	if attackers := s.Attackers(us.Other(), a.king, s.Occupied()); attackers&(attackers-1) == 0 {
		line := movegen.Between(a.king, lowest(attackers))
		taking = a.kindsOn(attackers)
		answering |= (taking|a.kindsOn(line)&^pawn)&^king | nonEmpty(s.Pieces(us, movegen.Pawn).Forward(us)&line)
	}
	info.pick(rowParries+taking, rowParries+2*kindSets+taking)
	info.pick(rowParries+kindSets+answering, rowParries+3*kindSets+answering)
}

func (info *evalInfo) addSieges() {
	a, b := &info.sides[player], &info.sides[opponent]
	info.pick(rowBesiegers+a.kindsOn(b.attacks[movegen.King]), rowBesiegers+kindSets+b.kindsOn(a.attacks[movegen.King]))
	info.pick(rowSafeChecks+a.checks(b, ^a.own&^b.all), rowSafeChecks+officerSets+b.checks(a, ^b.own&^a.all))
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
			if face <= len(d.withFace) {
				d.withFace[face-1] |= 1 << i
			}
		}
	}
	return d
}

// addDanger lists, for both layers, what the opponent could do to the king if the player passed.
func (d *dice) addDanger(info *evalInfo, s *movegen.State) {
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
			info.pick(rowDangerFace+face*faceLevels+ceilingShare(bits.OnesCount64(rolls&those), max(1, bits.OnesCount64(those)), faceLevels-1), rowNothing)
		}
	}
	if ways != 0 {
		level := ceilingShare(ways, of, dangerLevels-1)
		info.pick(rowDanger+level, rowDanger+dangerLevels+level)
	}
}

// ceilingShare returns part/whole in steps, rounded up so that only nothing is 0.
func ceilingShare(part, whole, steps int) int { return int(uint32(part*steps+whole-1) / uint32(whole)) }
