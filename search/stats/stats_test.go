package stats

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestStudentsQuantilesAreThoseOfTheTables(t *testing.T) {
	for freedom, want := range map[int]float64{1: 12.706, 2: 4.303, 10: 2.228, 120: 1.980, 1000: 1.962} {
		if got := Student95(freedom); math.Abs(got-want) > 0.0005 {
			t.Errorf("%d degrees of freedom: %f, want %f", freedom, got, want)
		}
	}
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	const games, repeats = 200, 1000
	var rng *rand.Rand
	for name, c := range map[string]struct {
		truth float64
		draw  func() Estimate
	}{
		"score": {0.55, func() Estimate {
			scores, luck := make([]float64, games), make([]float64, games)
			for i := range scores {
				scores[i] = float64(min(1, int(rng.Float64()/0.45)))
				luck[i] = scores[i] - 0.55 + 0.3*rng.NormFloat64()
			}
			return MeanAtNoLuck(scores, luck, 0)
		}},
		"a few scores without their luck": {0.6, func() Estimate {
			return MeanScore([]float64{0.6 + 0.1*rng.NormFloat64(), 0.6 + 0.1*rng.NormFloat64(), 0.6 + 0.1*rng.NormFloat64()})
		}},
		"ending": {0.1, func() Estimate {
			return Proportion(int(distuv.Binomial{N: games, P: 0.1, Src: rng}.Rand()), games)
		}},
		"turns that come in runs": {0.3, func() Estimate {
			counts, turns := make([]float64, games), make([]float64, games)
			for i := range turns {
				turns[i] = float64(10 + rng.IntN(50))
				counts[i] = 0.6 * rng.Float64() * turns[i]
			}
			return ShareOfTurns(counts, turns)
		}},
		"median": {math.Ln2, func() Estimate {
			lengths := make([]float64, games)
			for i := range lengths {
				lengths[i] = rng.ExpFloat64()
			}
			slices.Sort(lengths)
			return Median(lengths)
		}},
	} {
		rng = rand.New(rand.NewPCG(1, 2))
		held := 0
		for range repeats {
			if e := c.draw(); e.Low <= c.truth && c.truth <= e.High {
				held++
			}
		}
		if held < 930 || held > 975 {
			t.Errorf("%s: %d of %d", name, held, repeats)
		}
	}
}

func TestGamesToShow(t *testing.T) {
	// Without draws, by the binomial distribution.
	for _, score := range []float64{0.53, 0.55, 0.6, 0.75, 0.9, 0.96} {
		want := 1.0
		for (distuv.Binomial{N: want, P: score}).Survival(math.Floor(want/2)) < 0.95 {
			want++
		}
		if got := GamesToShow(score, 0); got != want {
			t.Errorf("%v: %v games, not %v", score, got, want)
		}
	}
	// A player who never loses leads after one win, and 0.5 to the fifth is below 0.05.
	if got := GamesToShow(0.75, 0.5); got != 5 {
		t.Errorf("with draws: %v", got)
	}
	if got := GamesToShow(0.51, 0); got < 6750 || got > 6775 || !math.IsInf(GamesToShow(0.5, 0), 1) {
		t.Errorf("between near equals: %v", got)
	}
}
