package eval

import (
	"slices"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestTheSurveyEqualsItsPortableTwin(t *testing.T) {
	type pair struct {
		weights     *Weights
		fast, plain survey
	}
	pairs := map[movegen.Variant][]*pair{}
	for _, v := range movegen.Variants() {
		p := randomWeights(v).Parameters()
		blind, sums := Parameters{Terms: p.Terms, Rows: p.Rows, Output: p.Output}, Parameters{Terms: p.Terms}
		pairs[v] = []*pair{{weights: Quantise(v, p)}, {weights: Quantise(v, blind)}, {weights: Quantise(v, sums)}}
	}
	forEachTurn(t, 3000, func(t *testing.T, s *movegen.State) {
		for _, p := range pairs[s.Variant()] {
			fast, plain := &p.fast, &p.plain
			same := fast.take(p.weights.classical, s) == plain.takePortable(p.weights.classical, s)
			for i := range 2 {
				a, b := &fast.armies[i], &plain.armies[i]
				same = same && a.attacks == b.attacks && a.all == b.all && a.own == b.own && a.king == b.king && a.threatScale == b.threatScale &&
					slices.Equal(a.rows[ownRows:a.picked], b.rows[ownRows:b.picked]) &&
					slices.Equal(fast.added[i][:fast.arrivals], plain.added[i][:plain.arrivals]) &&
					slices.Equal(fast.removed[i][:fast.departures], plain.removed[i][:plain.departures])
			}
			if !same {
				t.Fatalf("%s:\n%v\n%v", s.FEN(), fast.armies, plain.armies)
			}
		}
	})
}
