package search

import (
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func TestFutilitySavesNodesAndLosesLittle(t *testing.T) {
	skipIfShort(t)
	for _, v := range everyGame(t) {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			rng, exact, pruning := rand.New(rand.NewPCG(v.Fingerprint(), 2)), newSearcher(t), newSearcher(t)
			pruning.UseFutility(true)
			const positions = 30
			var lost float64
			var all, played uint64
			for range positions {
				s := turnOfRandomGame(v, rng)
				want, got := exact.Value(s, 1), pruning.Value(s, 1)
				// Rounding in the mean of the rolls can differ by a unit.
				if got > want+1 || (got == eval.Loss) != (want == eval.Loss) {
					t.Errorf("%s: %f with futility pruning, %f without", s.FEN(), got.Score(), want.Score())
				}
				lost += (want.Score() - got.Score()) / positions
				all, played = all+exact.threads.workers[0].nodes, played+pruning.threads.workers[0].nodes
			}
			if family := v.Rules().Family; family == movegen.OneMove || family == movegen.Cascades {
				if lost != 0 || played != all {
					t.Errorf("a game of one move loses %g, in %d nodes for %d", lost, played, all)
				}
			} else if lost > 0.002 || played > all*9/10 {
				t.Errorf("the mean value is %f lower, in %d nodes for %d", lost, played, all)
			}
		})
	}
}

func turnOfRandomGame(v movegen.Variant, rng *rand.Rand) movegen.State {
	for {
		s := movegen.Start(v)
		for steps := 10 + rng.IntN(60); s.Phase() != movegen.Over; steps-- {
			if steps <= 0 && s.FirstRollDue() {
				return s
			}
			s.Play(s.RandomStep(rng))
		}
	}
}

func TestOnlyPlayWithoutADepthPrunesByFutility(t *testing.T) {
	rolled := position(t, movegen.Bad2, middlegameFEN, "roll:12")
	for _, c := range []struct {
		state  movegen.State
		limits Limits
		want   bool
	}{
		{rolled, Limits{}, true},
		{rolled, Limits{Depth: 2}, false},
		{rolled, Limits{MultiPV: 2}, false},
		{rolled, Limits{Horizon: true}, false},
		{rolled, Limits{Handicap: 1}, false},
		{position(t, movegen.Bad2, middlegameFEN), Limits{}, false},
	} {
		searcher := newSearcher(t)
		c.limits.Nodes = 3000
		searcher.Search(t.Context(), c.state, c.limits, nil)
		if got := searcher.threads.workers[0].futility.on; got != c.want {
			t.Errorf("%+v in phase %v: futility pruning is %v", c.limits, c.state.Phase(), got)
		}
	}
}

func TestAPrunedValueIsNotTakenForAnExactOne(t *testing.T) {
	rng, searcher, differed := rand.New(rand.NewPCG(3, 3)), newSearcher(t), false
	for range 20 {
		s := turnOfRandomGame(movegen.Bad2, rng)
		want := searcher.Value(s, 1)
		searcher.Clear()
		searcher.UseFutility(true)
		differed = searcher.Value(s, 1) != want || differed
		searcher.UseFutility(false)
		if got := searcher.Value(s, 1); got != want {
			t.Errorf("%s: %f after pruning, %f before", s.FEN(), got.Score(), want.Score())
		}
	}
	if !differed {
		t.Error("no pruning was wrong, so nothing was tested")
	}
}
