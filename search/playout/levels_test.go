package playout

import (
	"fmt"
	"math"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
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
				var sum, squares float64
				for number := uint64(0); b.Loop(); number++ {
					g, stronger := Game{Judge: searcher, Seed: uint64(level), Number: number}, movegen.Color(number%2)
					g.Players[stronger] = Searching(searcher, search.Limits{Nodes: 10_000, Handicap: search.MaxSkill - level})
					g.Players[stronger.Other()] = Searching(searcher, search.Limits{Nodes: 10_000, Handicap: search.MaxSkill - level + 5})
					end, luck := g.Play(b.Context(), movegen.Start(v))
					score := eval.ResultValue(end.Result(), stronger).Score() - luck*float64(1-2*int(stronger))
					sum, squares = sum+score, squares+score*score
				}
				n, elo := float64(b.N), func(score float64) float64 { return 400 * math.Log10(score/(1-score)) }
				margin := 1.96 * math.Sqrt((squares-sum*sum/n)/n/n)
				b.ReportMetric(elo(sum/n), "Elo")
				b.ReportMetric((elo(sum/n+margin)-elo(sum/n-margin))/2, "±")
			})
		}
	}
}
