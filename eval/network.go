package eval

import (
	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// The network has a hidden layer for each side, fed by the pieces as that side
// sees them and by some of the side's classical terms. Its output is added to a
// classical sum that is trained with it, so that it learns only what a sum cannot.
//
// The rows of the hidden layer begin with those terms; these are the others.
const (
	rowLastMove = termMobility       // by the square left, then the square reached
	rowPieces   = rowLastMove + 2*64 // by friend or foe, kind and square
	rowBias     = rowPieces + 2*6*64
	rowCount    = rowBias + 1

	// An output weight of outputUnit turns a saturated neuron into one logit.
	outputUnit = 128
)

type network struct {
	rows   [rowCount]layer.Row
	output [2]layer.Row // for the player's layer, then the opponent's
}

// pieceRow returns the row of a piece as White sees it.
func pieceRow(c movegen.Color, k movegen.Kind, sq movegen.Square) uint16 {
	return rowPieces + (uint16(c)*6+uint16(k))*64 + uint16(sq)
}

// accumulator holds each side's sum of rows for the board last evaluated. It
// follows the next board by their difference, so that no kind of step needs code here.
type accumulator struct {
	sums            [2]layer.Row
	kinds           [6]movegen.Bitboard
	occupied, black movegen.Bitboard
	rows            [64][2]uint16 // of the piece on each occupied square, for either side
	added, removed  [2][64]uint16
}

func (a *accumulator) reset(n *network) {
	*a = accumulator{sums: [2]layer.Row{n.rows[rowBias], n.rows[rowBias]}}
}

// follow lists the rows by which a board differs from the last. It is written
// without conditions, since which squares changed cannot be predicted.
func (a *accumulator) follow(s *movegen.State) (added, removed int) {
	occupied, black := s.Occupied(), s.Army(movegen.Black)
	changed, was := black^a.black, a.occupied
	for k := range a.kinds {
		pieces := s.Pieces(movegen.White, movegen.Kind(k)) | s.Pieces(movegen.Black, movegen.Kind(k))
		changed, a.kinds[k] = changed|(pieces^a.kinds[k]), pieces
	}
	for a.occupied, a.black = occupied, black; changed != 0; changed &= changed - 1 {
		sq := lowest(changed)
		rows, c, k := &a.rows[sq], movegen.Color(black>>sq&1), s.KindAt(sq)
		a.removed[0][removed&63], a.removed[1][removed&63] = rows[0], rows[1]
		rows[0], rows[1] = pieceRow(c, k, sq), pieceRow(c^1, k, sq^56)
		a.added[0][added&63], a.added[1][added&63] = rows[0], rows[1]
		added, removed = added+int(occupied>>sq&1), removed+int(was>>sq&1)
	}
	return added, removed
}

// logit returns the network's share of the logit, once the armies have picked their terms.
func (n *network) logit(s *movegen.State, armies *armies, a *accumulator) int32 {
	added, removed := a.follow(s)
	armies[0].addLastMove(s)
	var total int64
	for role := range armies {
		c := (int(s.Side()) ^ role) & 1
		total += int64(layer.Forward(&a.sums[c], n.rows[:], a.added[c][:added], a.removed[c][:removed], armies[role].rows(), &n.output[role]))
	}
	return int32(total * logitUnit / (layer.One * layer.One * outputUnit))
}

// addLastMove adds the squares that decide a summons and a shadow in paranormal.
func (a *army) addLastMove(s *movegen.State) {
	if from, to, ok := s.LastMove(); ok {
		a.add(rowLastMove + int(from.Relative(s.Side())))
		a.add(rowLastMove + 64 + int(to.Relative(s.Side())))
	}
}
