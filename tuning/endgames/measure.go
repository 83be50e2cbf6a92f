package endgames

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Errors are how far searches fall short of the exact values, in expected score.
type Errors struct {
	Value, WorstValue float64 // the mean and the greatest distance of a value
	Loss              float64 // the mean that a choice loses
}

// Measure searches random positions of an endgame, at random clocks and after a random roll,
// with a Searcher that has no Solver, and compares its answers with those of one that has.
func Measure(ctx context.Context, w *eval.Weights, kind movegen.Kind, solver *search.Solver, limits search.Limits, positions int) (e Errors, err error) {
	solved, err := solver.Solve(ctx, w.Variant(), kind)
	if err != nil {
		return e, err
	}
	var searchers [2]*search.Searcher
	for i := range searchers {
		if searchers[i], err = search.New(search.DefaultHash); err != nil {
			return e, err
		}
		searchers[i].UseWeights(w)
	}
	plain, exact, rng := searchers[0], searchers[1], rand.New(rand.NewPCG(1, uint64(kind)))
	plain.UseAuto()
	exact.UseSolver(solver)
	for done := 0; done < positions; {
		s, ok := solved.Position(w.Variant(), rng.IntN(solved.Size()), rng.IntN(movegen.DrawClock))
		if !ok {
			continue
		}
		if s.Phase() == movegen.Rolling {
			s.Play(s.RandomStep(rng))
		}
		found := plain.Search(ctx, s, limits, nil).Lines[0]
		best := exact.Search(ctx, s, search.Limits{}, nil).Lines[0].Value.Score()
		chosen := exact.Search(ctx, s, search.Limits{Only: []movegen.Turn{found.Turn}}, nil).Lines[0].Value.Score()
		miss := math.Abs(found.Value.Score() - best)
		e.Value, e.WorstValue, e.Loss = e.Value+miss/float64(positions), max(e.WorstValue, miss), e.Loss+(best-chosen)/float64(positions)
		done++
	}
	return e, ctx.Err()
}
