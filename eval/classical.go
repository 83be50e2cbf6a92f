package eval

import (
	"math/bits"

	"github.com/alea-chess/alea/movegen"
)

// The classical evaluation adds up weights that the position picks from tables.
// These are the tables' offsets, which are part of the weights format. In those
// that begin with a 2, the player and then the opponent each have their own,
// because whose turn it is matters so much.
const (
	termKingZone  = 0                                 // by the squares attacked beside the enemy king
	termKingRoom  = termKingZone + 2*kingSquareCounts // by the safe squares beside the own king
	termChecks    = termKingRoom + 2*kingSquareCounts // by the set of kinds, knight to queen, one move from attacking the king
	termMovable   = termChecks + 2*officerSets        // by the set of kinds that can move
	termThreats   = termMovable + 2*kindSets          // by attacker, victim, and whether that is defended
	termRetracted = termThreats + 2*6*6*2             // by the kind that a retraction would bring back, or just has for a king
	termMobility  = termRetracted + 6                 // by kind, knight to queen, and squares reached
	termTempo     = termMobility + 2*4*32             // always
	termMaterial  = termTempo + 1                     // by kind, kings aside
	termPlacement = termMaterial + 5                  // by kind, rank, and file from the edge
	termCount     = termPlacement + 6*32

	// termSpace is a power of two, so that a mask can stand in for bounds checks.
	termSpace = 1024
)

// The sizes of those tables.
const (
	kingSquareCounts = 9      // none to all eight of the squares beside a king
	officerSets      = 1 << 4 // the sets of kinds from knight to queen
	kindSets         = 1 << 6
)

// plainThreatScale multiplies the weight of a threat.
const plainThreatScale = 10

// A threat is an attacked piece. Its number holds, from the top: its kind, a bit for
// whether it is the player's, one for whether it is defended, and the set of attacking kinds.
type threat uint16

const (
	defendedShift = 6
	attackerShift = 7
	victimShift   = 8
	threatCount   = 6 << victimShift
)

func (t threat) victim() int   { return int(t >> victimShift) }
func (t threat) attacker() int { return int(t >> attackerShift & 1) } // 0 for the player
func (t threat) defended() int { return int(t >> defendedShift & 1) }
func (t threat) kinds() uint   { return uint(t % kindSets) }

// firstTerm returns the term of the first attacking kind.
func (t threat) firstTerm() int {
	return termThreats + ((t.attacker()*6+bits.TrailingZeros(t.kinds()))*6+t.victim())*2 + t.defended()
}

// rest is the threat without that first kind.
func (t threat) rest() threat { return t & (t - 1) }

const (
	// pieceRowSpace is a power of two above every piece's row, so that a mask can stand in for bounds checks.
	pieceRowSpace = 2048
	// opponentsShift lets one addition sum the threats of both sides.
	opponentsShift = 32
)

// classical holds the weights, and sums of them that spare evalInfo work.
type classical struct {
	weights [termSpace]int16
	// pieces holds material plus placement for White, by a piece's row. Other rows hold 0.
	pieces   [pieceRowSpace]int32
	mobility [2][4][64]int32
	// threats holds the sum for each threat, shifted by opponentsShift where the opponent attacks.
	threats [threatCount]int64
	// threatScales goes by the set of kinds that can move. In weights learned where a
	// roll is thrown again, the chance of the attacker's face depends on that.
	threatScales [kindSets]int32
	// underNetwork says that a network adds to these weights, and needs the rows of the sieges picked.
	underNetwork bool
}

func placementTerm(c movegen.Color, k movegen.Kind, sq movegen.Square) int {
	return termPlacement + int(k)*32 + sq.Relative(c).Rank()*4 + min(sq.File(), 7-sq.File())
}

func mobilityTerm(role, kind, squares int) int {
	return termMobility + (role*4+kind)*32 + min(squares, 31)
}

func newClassical(v movegen.Variant, weights *[termSpace]int16, n *network) *classical {
	e := &classical{weights: *weights, underNetwork: n != nil}
	for k := movegen.Pawn; k <= movegen.King; k++ {
		for sq := range movegen.Square(64) {
			worth := int32(weights[placementTerm(movegen.White, k, sq)])
			if k != movegen.King {
				worth += int32(weights[termMaterial+int(k)])
			}
			e.pieces[pieceRow(movegen.White, k, sq)], e.pieces[pieceRow(movegen.Black, k, sq.Relative(movegen.Black))] = worth, -worth
		}
	}
	for i := range 2 * 4 * 64 {
		e.mobility[i/256][i/64%4][i%64] = int32(weights[mobilityTerm(i/256, i/64%4, i%64)])
	}
	for t := range threat(threatCount) {
		if t.kinds() != 0 {
			e.threats[t] = e.threats[t.rest()] + int64(weights[t.firstTerm()])<<(opponentsShift*t.attacker())
		}
	}
	throwAgain := v.Base().Rules().ThrowAgain
	for kinds := range e.threatScales {
		e.threatScales[kinds] = plainThreatScale
		if throwAgain {
			e.threatScales[kinds] = 6 * plainThreatScale / int32(max(1, bits.OnesCount(uint(kinds))))
		}
	}
	return e
}

// pickRetraction lists what a retraction would bring back, and returns its weight. The
// state may be one in which a retraction has just rescued the player's king.
func (info *evalInfo) pickRetraction(e *classical, s *movegen.State, rescued bool) int32 {
	kind, ok := s.RetractableCapture()
	if rescued {
		kind, ok = movegen.King, true
	}
	if !ok {
		return 0
	}
	info.pick(termRetracted+int(kind), rowNothing)
	return int32(e.weights[termRetracted+int(kind)])
}
