package playout_test

import (
	"fmt"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
	"github.com/alea-chess/alea/search/stats"
)

// BenchmarkLevels plays each fifth level against the one before, a game for each
// iteration, and reports its Elo with the luck taken off and half a 95% interval.
func BenchmarkLevels(b *testing.B) {
	searcher, err := search.New(1)
	if err != nil {
		b.Fatal(err)
	}
	for _, v := range movegen.Variants() {
		for level := 5; level <= search.MaxSkill; level += 5 {
			b.Run(fmt.Sprint(v, "/", level), func(b *testing.B) {
				var scores []float64
				for number := uint64(0); b.Loop(); number++ {
					g, rng := playout.Seeded(uint64(level), number, searcher.QuickJudge)
					stronger := movegen.Color(number % 2)
					g.Players[stronger] = searcher.Player(search.Limits{Nodes: 10_000, Handicap: search.MaxSkill - level}, rng)
					g.Players[stronger.Other()] = searcher.Player(search.Limits{Nodes: 10_000, Handicap: search.MaxSkill - level + 5}, rng)
					end, luck, _ := g.Play(b.Context(), movegen.Start(v))
					scores = append(scores, eval.ResultValue(end.Result(), stronger).Score()-playout.LuckOf(stronger, luck))
				}
				score := stats.MeanScore(scores)
				b.ReportMetric(stats.Elo(score.Value), "Elo")
				b.ReportMetric((stats.Elo(score.High)-stats.Elo(score.Low))/2, "±")
			})
		}
	}
}
