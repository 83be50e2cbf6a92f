package eval

import (
	"slices"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestTheAssemblyEqualsItsPortableTwin(t *testing.T) {
	type pair struct {
		weights     *Weights
		fast, plain evalInfo
	}
	pairs := map[movegen.Variant][]*pair{}
	for _, v := range movegen.Variants() {
		p := randomWeights(v).Parameters()
		blind, sums := Parameters{Terms: p.Terms, Banks: []Bank{{p.Banks[0].Rows[:rowCount*NetworkWidth], p.Banks[0].Output}}}, Parameters{Terms: p.Terms}
		pairs[v] = []*pair{{weights: Quantise(v, p)}, {weights: Quantise(v, blind)}, {weights: Quantise(v, sums)}}
	}
	forEachTurn(t, 3000, func(t *testing.T, s *movegen.State) {
		for _, p := range pairs[s.Variant()] {
			fast, plain := &p.fast, &p.plain
			same := fast.update(p.weights.classical, s) == plain.updatePortable(p.weights.classical, s)
			for i := range 2 {
				a, b := &fast.sides[i], &plain.sides[i]
				same = same && a.attacks == b.attacks && a.all == b.all && a.own == b.own && a.king == b.king && a.threatScale == b.threatScale &&
					slices.Equal(a.rows[ownRows:a.picked], b.rows[ownRows:b.picked]) &&
					slices.Equal(fast.added[i][:fast.arrivals], plain.added[i][:plain.arrivals]) &&
					slices.Equal(fast.removed[i][:fast.departures], plain.removed[i][:plain.departures])
			}
			if !same {
				t.Fatalf("%s:\n%v\n%v", s.FEN(), fast.sides, plain.sides)
			}
		}
	})
}
