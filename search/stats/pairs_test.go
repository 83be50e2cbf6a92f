package stats

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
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
	rng, trueElo := rand.New(rand.NewPCG(1, 2)), Elo(truth)
	for range matches {
		s := Pairs{Adjusted: !strings.HasSuffix(name, "raw")}
		for range int(pairs) {
			s.Add(draw(rng))
		}
		e := s.Strength()
		if e.Score.Low <= truth && truth <= e.Score.High {
			ofScore++
		}
		if math.Abs(e.Elo-trueElo) <= e.EloError {
			ofElo++
		}
	}
	return ofScore / matches, ofElo / matches
}

func TestIntervalsCover95Percent(t *testing.T) {
	for name, draw := range pairScores {
		for _, c := range []struct{ pairs, elo float64 }{{50, 0}, {500, 0}, {500, 200}} {
			truth := expectedScore(c.elo)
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
		check(name, expectedScore(elo), func(rng *rand.Rand) float64 { return pool[rng.IntN(len(pool))] })
	}
	for name, draw := range pairScores {
		for _, truth := range []float64{0.1, 0.8, 0.975} {
			check(name, truth, func(rng *rand.Rand) float64 { return draw(rng, truth) })
		}
	}
}

func TestEstimates(t *testing.T) {
	var even, sweep Pairs
	for i := range 1000 {
		even.Add([]float64{0.5, 1}[i%2])
		sweep.Add(1)
	}
	if e := even.Strength(); math.Abs(e.Elo-190.85) > 0.01 || math.Abs(e.EloError-14.39) > 0.02 || e.LOS < 0.999 {
		t.Errorf("75%%: %+v", e)
	}
	if e := sweep.Strength(); math.IsInf(e.Elo, 0) || e.Elo < 1000 || !(e.EloError > 0) {
		t.Errorf("a sweep: %+v", e)
	}
}
