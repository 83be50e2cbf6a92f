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
	featureSet FeatureSet
	banks      []bank
}

// bank is layer.Width neurons a side. The rows of features that the network does not see are zero.
type bank struct {
	rows   []layer.Row   // those of the file, then the others
	output *[2]layer.Row // for the player's layer, then the opponent's
}

// These rows are in no file.
const (
	rowNothing = allRows        // pairs up with a row that only one layer gets
	rowMerged  = rowNothing + 1 // by threat and layer, the sum of all rows that the threat picks there
	rowsInBank = rowMerged + 2*threatCount
)

func newNetwork(featureSet FeatureSet, banks int) *network {
	n := &network{featureSet, make([]bank, banks)}
	for i := range n.banks {
		// Allocated alone, both begin on a cache line.
		n.banks[i] = bank{make([]layer.Row, rowsInBank), new([2]layer.Row)}
	}
	return n
}

func (n *network) width() int { return layer.Width * len(n.banks) }

// mergeThreats fills in the merged rows once the others are known.
func (n *network) mergeThreats() {
	if n == nil {
		return
	}
	for _, b := range n.banks {
		for i := range 2 * threatCount {
			t, role := threat(i/2), i%2
			merged := &b.rows[t.mergedRow(role)]
			if t.kinds() != 0 {
				*merged = b.rows[t.row(role)]
			}
			for ; t.attacker() == role && t.kinds() != 0; t = t.rest() {
				merged.Add(&b.rows[t.firstTerm()])
			}
		}
	}
}

// pieceRow returns the row of a piece as White sees it.
func pieceRow(c movegen.Color, k movegen.Kind, sq movegen.Square) uint16 {
	return rowPieces + (uint16(c)*6+uint16(k))*64 + uint16(sq)
}

// toLogit takes the sum of the banks' outputs.
func toLogit(output int64) int32 {
	return int32(output * logitUnit / (layer.One * layer.One * outputUnit))
}

// addLastMove adds the squares that decide a summons and a shadow in paranormal.
func (info *evalInfo) addLastMove(s *movegen.State) {
	if from, to, ok := s.LastMove(); ok {
		info.pick(rowLastMove+int(from.Relative(s.Side())), rowNothing)
		info.pick(rowLastMove+64+int(to.Relative(s.Side())), rowNothing)
	}
}
