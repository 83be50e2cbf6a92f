package eval

import (
	"reflect"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestTheAssemblyEqualsItsPortableTwin(t *testing.T) {
	type reader struct {
		*Evaluator
		read func(*evalInfo, *classical, *accumulator, *movegen.State) int32
	}
	twins := map[movegen.Variant][][2]reader{}
	for _, v := range movegen.Variants() {
		network := randomWeights(v)
		for _, w := range []*Weights{network, Quantise(v, Parameters{Terms: network.Parameters().Terms})} {
			twins[v] = append(twins[v], [2]reader{{New(w), (*evalInfo).update}, {New(w), (*evalInfo).updatePortable}})
		}
	}
	forEachTurn(t, 3000, func(t *testing.T, s *movegen.State) {
		for _, twin := range twins[s.Variant()] {
			var found [2][]any
			for i, r := range twin {
				sum, p := r.read(&r.info, r.classical, r.accumulatorFor(s), s), &r.info.picks
				found[i] = []any{sum, r.info.sides, p.Added.Listed(), p.Removed.Listed(), p.Passing.Listed()}
			}
			if !reflect.DeepEqual(found[0], found[1]) {
				t.Fatalf("%s:\n%v\n%v", s.FEN(), found[0], found[1])
			}
		}
	})
}
