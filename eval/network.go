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

type bank struct {
	rows   []layer.Row   // those of the file, then the merged ones
	output *[2]layer.Row // for the player's layer, then the opponent's
}

func newNetwork(featureSet FeatureSet, banks int) *network {
	n := &network{featureSet, make([]bank, banks)}
	for i := range n.banks {
		// Allocated alone, both begin on a cache line.
		n.banks[i] = bank{make([]layer.Row, rowMerged+2*threatCount), new([2]layer.Row)}
	}
	return n
}

// rowMerged begins, for each layer and threat, the sum of all rows that the threat picks there.
const rowMerged = allRows

// mergeThreats fills in those rows once the others are known.
func (n *network) mergeThreats() {
	if n == nil {
		return
	}
	var picked []uint16
	for i := range 2 * threatCount {
		role, t := i/threatCount, threat(i%threatCount)
		picked = picked[:0]
		if row, seen := n.featureSet.threatRow(role, t); seen {
			picked = append(picked, uint16(row))
		}
		for ; t.attacker() == role && t.kinds() != 0; t = t.rest() {
			picked = append(picked, uint16(t.firstTerm()))
		}
		for j := 0; j < len(n.banks) && len(picked) > 0; j++ {
			b := &n.banks[j]
			layer.Forward(&b.rows[rowMerged+i], b.rows, picked, nil, nil, &b.output[0])
		}
	}
}

// pieceRow returns the row of a piece as White sees it.
func pieceRow(c movegen.Color, k movegen.Kind, sq movegen.Square) uint16 {
	return rowPieces + (uint16(c)*6+uint16(k))*64 + uint16(sq)
}

// accumulator holds each side's sum of its pieces' rows, for the board last read.
type accumulator struct {
	sums  [MaxBanks][2]layer.Row
	kings [2]movegen.Square // as each side sees its own
	_     [62]byte          // what follows begins a cache line too
}

// empty leaves a side's sums as they are for a board without pieces.
func (a *accumulator) empty(n *network, c movegen.Color) {
	for i := range n.banks {
		a.sums[i][c&1] = n.banks[i].rows[rowBias]
	}
}

// followKing adds the offsets from a side's king to that side's changes. When the
// king has moved they have all changed, so the sums begin again.
func (a *accumulator) followKing(n *network, info *evalInfo, c movegen.Color, king movegen.Square) (added, removed int) {
	in, out := &info.added[c&1], &info.removed[c&1]
	added, removed = info.arrivals, info.departures
	if king != a.kings[c&1] {
		a.empty(n, c)
		a.kings[c&1], added, removed = king, 0, 0
		for b := info.sides[0].own | info.sides[1].own; b != 0; b &= b - 1 {
			in[added&63] = info.rows[lowest(b)][c&1]
			added++
		}
	}
	for i := range added {
		in[(added+i)&127] = nearKingRow(in[i&63], king)
	}
	for i := range removed {
		out[(removed+i)&127] = nearKingRow(out[i&63], king)
	}
	return 2 * added, 2 * removed
}

// networkLogit returns the network's share of the logit, once e.info holds the state.
func (e *Evaluator) networkLogit(s *movegen.State) int32 {
	n, info := e.network, &e.info
	first := e.pickRows(info, s)
	var total int64
	for role := range info.sides {
		a, c := &info.sides[role], (s.Side()^movegen.Color(role))&1
		added, removed := info.arrivals, info.departures
		if n.featureSet&KingFeatures != 0 {
			added, removed = e.accumulator.followKing(n, info, c, a.king.Relative(c))
		}
		for i := range n.banks {
			b := &n.banks[i]
			total += int64(layer.Forward(&e.accumulator.sums[i%MaxBanks][c], b.rows, info.added[c][:added], info.removed[c][:removed], a.rows[first:a.picked], &b.output[role]))
		}
	}
	return toLogit(total)
}

func toLogit(output int64) int32 {
	return int32(output * logitUnit / (layer.One * layer.One * outputUnit))
}

// addLastMove adds the squares that decide a summons and a shadow in paranormal.
func (a *sideInfo) addLastMove(s *movegen.State) {
	if from, to, ok := s.LastMove(); ok {
		a.add(rowLastMove + int(from.Relative(s.Side())))
		a.add(rowLastMove + 64 + int(to.Relative(s.Side())))
	}
}
