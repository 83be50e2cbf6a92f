package prior

import "github.com/alea-chess/alea/movegen"

// The sizes of what the tables go by.
const (
	phases, menInPhase = 3, 11
	places             = 32     // a rank, and a file from the edge
	offsets            = 15 * 8 // ranks ahead or behind, and files aside
	dangers, rooms     = 3, 4
	checkSets          = 16 // the low bits of kingLines
	exposures          = 4  // the low bits of safety: defended by another piece, and attacked
)

// Each kind of piece has these tables, and a move picks one weight from each.
const (
	fromSafety    = 0
	fromKingLines = fromSafety + 256
	fromPlace     = fromKingLines + 256
	fromKing      = fromPlace + phases*places
	fromEnemyKing = fromKing + offsets
	urgency       = fromEnemyKing + offsets // by the danger and the king's room

	toSafety    = urgency + dangers*rooms
	toPlace     = toSafety + 256
	toEnemyKing = toPlace + phases*places
	capture     = toEnemyKing + offsets         // by the danger, the victim and the exposure
	check       = capture + dangers*8*exposures // by the officers, the lines to the enemy king and the exposure
	siege       = check + 8*checkSets*exposures // by the enemy king's room, those lines, and whether the square is attacked
	defence     = siege + rooms*checkSets*2     // by the danger, the lines to the own king, and attacks now and after an anomaly
	shadow      = defence + dangers*16*4        // by the dearest piece in it, and whether the piece that moves is in it

	kindFeatures = shadow + 5*2
	// FeatureCount is the number of weights.
	FeatureCount = 6 * kindFeatures
)

// kindWeights has a length that is a power of two, so that a mask can stand in for bounds checks.
type kindWeights [1 << 12]int8

// Features are the indexes of a move's weights.
type Features [14]uint16

// Features returns those of each of a state's moves.
func (v *Survey) Features(s *movegen.State, moves []movegen.Step) []Features {
	v.read(s)
	all := make([]Features, len(moves))
	for i, move := range moves {
		v.scorePiece(move)
		v.scoreTarget(move)
		for table, feature := range v.features {
			all[i][table] = uint16(move.Piece())*kindFeatures + feature
		}
	}
	return all
}

// pick notes a feature, so that the fit and the play cannot differ, and returns its weight.
func (v *Survey) pick(table int, kind *kindWeights, feature uint) int {
	feature %= uint(len(kind))
	v.features[table] = uint16(feature)
	return int(kind[feature])
}

// scorePiece sums what all moves of a piece have in common.
func (v *Survey) scorePiece(move movegen.Step) int {
	from, at, kind := move.From(), bitsIndex(move.From()), &weights[move.Piece()&7]
	return v.pick(0, kind, fromSafety+uint(v.safety[at])) +
		v.pick(1, kind, fromKingLines+uint(v.kingLines[at])) +
		v.pick(2, kind, fromPlace+v.phase*places+uint(v.placeOf[from])) +
		v.pick(3, kind, fromKing+uint(v.offsetOf[from])) +
		v.pick(4, kind, fromEnemyKing+uint(v.enemyOffsetOf[from])) +
		v.pick(5, kind, urgency+uint(v.danger*rooms+v.room))
}

// scoreTarget sums the rest.
func (v *Survey) scoreTarget(move movegen.Step) int {
	to, at, kind := move.To(), bitsIndex(move.To()), &weights[move.Piece()&7]
	safety, kingLines, danger := uint(v.safety[at]), uint(v.kingLines[at]), uint(v.danger)
	checks, exposure := kingLines%checkSets, safety%exposures
	heading := movegen.HeadingOf(move.From(), to)
	return v.pick(6, kind, toSafety+safety) +
		v.pick(7, kind, toPlace+v.phase*places+uint(v.placeOf[to])) +
		v.pick(8, kind, toEnemyKing+uint(v.enemyOffsetOf[to])) +
		v.pick(9, kind, capture+(danger*8+uint(v.victims[at]))*exposures+exposure) +
		v.pick(10, kind, check+(uint(v.officers)*checkSets+checks)*exposures+exposure) +
		v.pick(11, kind, siege+(uint(v.enemyRoom)*checkSets+checks)*2+exposure/2) +
		v.pick(12, kind, defence+(danger*16+kingLines/checkSets)*4+safety/2%4) +
		v.pick(13, kind, shadow+uint(v.shadows[heading])*2+uint(nonEmpty(heading.Ray(v.enemyKing)&to.Bit())))
}

// placeTable goes by a colour and a square, and offsetTable by a colour, a king's square and another.
var (
	placeTable  [2][64]uint8
	offsetTable [2][64][64]uint8
)

func init() {
	for c := movegen.White; c <= movegen.Black; c++ {
		for sq := range movegen.Square(64) {
			placeTable[c][sq.Relative(c)] = uint8(sq.Rank()*4 + min(sq.File(), 7-sq.File()))
			for king := range movegen.Square(64) {
				files := sq.File() - king.File()
				offsetTable[c][king.Relative(c)][sq.Relative(c)] = uint8((sq.Rank()-king.Rank()+7)*8 + max(files, -files))
			}
		}
	}
}
