package search

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func addEnds(ends map[uint64]bool, s movegen.State, mover movegen.Color) (turns int) {
	if !s.IsToAct(mover) {
		ends[s.Key()] = true
		return 1
	}
	for _, action := range s.AppendPlainActions(nil) {
		next := s
		next.Play(action)
		turns += addEnds(ends, next, mover)
	}
	return turns
}

func TestAWalkSkipsOrdersButNoEnds(t *testing.T) {
	for _, v := range []movegen.Variant{movegen.Bad2, movegen.Bad2Retract, movegen.Triple} {
		rng, searcher, all, walked := rand.New(rand.NewPCG(1, v.Fingerprint())), newSearcher(t), 0, 0
		for s := movegen.Start(v); all < 200_000; s.Play(s.RandomStep(rng)) {
			if s.Phase() == movegen.Over {
				s = position(t, v, kiwipeteFEN)
			}
			if s.Phase() != movegen.Acting {
				continue
			}
			want, got := map[uint64]bool{}, map[uint64]bool{}
			all += addEnds(want, s, s.Side())
			w := searcher.prepare(&s, Limits{}, budget{}, expectiminimax)
			w.walk(&w.top, &s, nil, path{}, &turnWalk{isNew: w.transpositionFilter(), visit: func(_ *stackFrame, _ *movegen.State, c candidate) bool {
				got[c.key] = true
				return true
			}})
			if walked += int(w.nodes); !maps.Equal(got, want) {
				t.Fatalf("%v, %s with %v: %d ends, want %d", v, s.FEN(), s.Hand(), len(got), len(want))
			}
		}
		if !v.Rules().Retract && walked > all*9/10 {
			t.Errorf("%v: %d nodes for %d turns", v, walked, all)
		}
	}
}
