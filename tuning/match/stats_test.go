package match

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// pairScores draw a pair's score with a given mean: raw, and as the judge leaves it.
var pairScores = map[string]func(rng *rand.Rand, mean float64) float64{
	"raw": func(rng *rand.Rand, mean float64) (score float64) {
		for range 2 {
			if u := rng.Float64(); u < mean-0.02 {
				score += 0.5
			} else if u < mean+0.02 {
				score += 0.25
			}
		}
		return score
	},
	"adjusted": func(rng *rand.Rand, mean float64) float64 {
		return mean + 0.1*(rng.ExpFloat64()-rng.ExpFloat64()) // heavy tails
	},
}

// coverage returns how often the interval of a match's score, and its Elo with the margin, hold the truth.
func coverage(name string, pairs, truth float64, draw func(*rand.Rand) float64) (ofScore, ofElo float64) {
	const matches = 4000
	rng, trueElo := rand.New(rand.NewPCG(1, 2)), 400*math.Log10(truth/(1-truth))
	for range matches {
		var s sample
		for s.n < pairs {
			s.add(draw(rng))
		}
		estimate := s.withoutLuck
		if strings.HasSuffix(name, "raw") {
			estimate = s.asPlayed
		}
		e := estimate()
		if e.interval[0] <= truth && truth <= e.interval[1] {
			ofScore++
		}
		if math.Abs(e.elo-trueElo) <= e.margin {
			ofElo++
		}
	}
	return ofScore / matches, ofElo / matches
}

func TestIntervalsCover95Percent(t *testing.T) {
	for name, draw := range pairScores {
		for _, c := range []struct{ pairs, elo float64 }{{50, 0}, {500, 0}, {500, 200}} {
			truth := scoreOf(c.elo)
			ofScore, ofElo := coverage(name, c.pairs, truth, func(rng *rand.Rand) float64 { return draw(rng, truth) })
			if min(ofScore, ofElo) < 0.935 || max(ofScore, ofElo) > 0.965 {
				t.Errorf("%s, %+v: %.1f%% and %.1f%% covered", name, c, 100*ofScore, 100*ofElo)
			}
		}
	}
}

func TestIntervalsCoverShortAndLopsidedMatches(t *testing.T) {
	check := func(name string, truth float64, draw func(*rand.Rand) float64) {
		for _, pairs := range []float64{1, 2, 5, 10, 25, 50, 100} {
			ofScore, ofElo := coverage(name, pairs, truth, draw)
			if min(truth, 1-truth) < 1/(8*pairs) { // beyond what a clean sweep counts as, only the score's interval can reach
				ofElo = 1
			}
			if min(ofScore, ofElo) < 0.94 { // three standard errors of this simulation below 95%
				t.Errorf("%s at %.3f, %v pairs: %.1f%% and %.1f%% covered", name, truth, pairs, 100*ofScore, 100*ofElo)
			}
		}
	}
	for _, name := range []string{"close-raw", "close-adjusted", "lopsided-raw", "lopsided-adjusted"} {
		pool, elo := recordedPairs(t, name)
		check(name, scoreOf(elo), func(rng *rand.Rand) float64 { return pool[rng.IntN(len(pool))] })
	}
	for name, draw := range pairScores {
		for _, truth := range []float64{0.1, 0.8, 0.975} {
			check(name, truth, func(rng *rand.Rand) float64 { return draw(rng, truth) })
		}
	}
}

func TestEstimates(t *testing.T) {
	var even, sweep sample
	for i := range 1000 {
		even.add([]float64{0.5, 1}[i%2])
		sweep.add(1)
	}
	if e := even.asPlayed(); math.Abs(e.elo-190.85) > 0.01 || math.Abs(e.margin-14.39) > 0.02 || e.los < 0.999 {
		t.Errorf("75%%: %+v", e)
	}
	if e := sweep.asPlayed(); math.IsInf(e.elo, 0) || e.elo < 1000 || !(e.margin > 0) {
		t.Errorf("a sweep: %+v", e)
	}
}

func TestScoresAndTheirIntervalsLieFrom0To1(t *testing.T) {
	game := rapid.Custom(func(t *rapid.T) gameScore {
		return gameScore{points: float64(rapid.IntRange(0, 2).Draw(t, "halves")) / 2, luck: rapid.Float64Range(-5, 5).Draw(t, "luck")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var all tally
		for range rapid.IntRange(0, 30).Draw(t, "pairs") {
			all.add([2]gameScore{game.Draw(t, "first"), game.Draw(t, "second")}, false)
		}
		s := all.score(true)
		for _, e := range [][3]float64{
			{s.ScoreInterval[0], s.Score, s.ScoreInterval[1]}, {s.AdjustedScoreInterval[0], s.AdjustedScore, s.AdjustedScoreInterval[1]},
		} {
			if !(0 <= e[0] && e[0] <= e[1] && e[1] <= e[2] && e[2] <= 1 && e[0] < e[2]) {
				t.Fatalf("%v", e)
			}
		}
	})
}
