package stats

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var simulatedTests = flag.Int("sprts", 0, "how many tests to simulate for each error rate, in place of a quick few")

// recordedPairs returns the scores of a real match, and the Elo of their mean.
func recordedPairs(t *testing.T, name string) (scores []float64, elo float64) {
	text, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	var all Pairs
	for word := range strings.FieldsSeq(line) {
		score, err := strconv.ParseFloat(word, 64)
		if err != nil {
			t.Fatal(err)
		}
		scores = append(scores, score)
		all.Add(score)
	}
	return scores, Elo(all.mean)
}

// Pairs are drawn from a real match, and each bound in turn is put at its true Elo.
func TestSPRTKeepsItsErrorRates(t *testing.T) {
	for _, c := range []struct {
		pool  string
		width float64
		quick int // 0 for a case that takes too long without -sprts
	}{
		{"close-raw", 10, 0}, {"close-raw", 30, 1000}, {"close-raw", 100, 1000},
		{"close-adjusted", 5, 0}, {"close-adjusted", 10, 300}, {"close-adjusted", 30, 300},
		{"lopsided-raw", 100, 1000}, {"lopsided-raw", 200, 1000}, {"lopsided-adjusted", 200, 0},
	} {
		tests := max(c.quick, *simulatedTests)
		if tests == 0 {
			continue
		}
		pool, elo := recordedPairs(t, c.pool)
		for wrong, sprt := range map[string]SPRT{"H1": {elo, elo + c.width, 0.05, 0.05}, "H0": {elo - c.width, elo, 0.05, 0.05}} {
			rng, mistakes, pairs := rand.New(rand.NewPCG(3, 4)), 0.0, 0
			for range tests {
				h, decision := Pairs{Adjusted: strings.HasSuffix(c.pool, "adjusted")}, ""
				for ; decision == ""; decision = h.Test(sprt).Decision {
					h.Add(pool[rng.IntN(len(pool))])
				}
				pairs += h.count
				if decision == wrong {
					mistakes++
				}
			}
			rate := mistakes / float64(tests)
			t.Logf("%s, bounds %g apart: %s wrongly in %.1f%%, after %d pairs", c.pool, c.width, wrong, 100*rate, pairs/tests)
			// The allowance is three standard errors of the simulation. A test that never errs is too slow.
			if rate > 0.05+3*math.Sqrt(0.05*0.95/float64(tests)) || rate == 0 {
				t.Errorf("%s, bounds %g apart: %s wrongly in %.1f%%", c.pool, c.width, wrong, 100*rate)
			}
		}
	}
}

func TestLLR(t *testing.T) {
	mean0, mean1 := expectedScore(0), expectedScore(10)
	for counts, want := range map[[5]int]float64{
		{}: 0,
		// With no lost pair seen, the likeliest distributions put all that they must on that outcome.
		{0, 0, 1, 0, 15}: 16 * math.Log(mean1/mean0),
		{15, 0, 1, 0, 0}: 16 * math.Log((1-mean1)/(1-mean0)),
		// With two outcomes it is Wald's test of a coin.
		{400, 0, 0, 0, 450}: 450*math.Log(mean1/mean0) + 400*math.Log((1-mean1)/(1-mean0)),
	} {
		var h Pairs
		for points, n := range counts {
			for range n {
				h.Add(float64(points) / 4)
			}
		}
		if got := h.Test(SPRT{0, 10, 0.05, 0.05}).LLR; math.Abs(got-want) > 1e-6 {
			t.Errorf("%v: %f, want %f", counts, got, want)
		}
	}
}

// The oracle keeps every score as it is, and finds the best tilt by ternary search.
func TestTheGridAndNewtonsMethodAgreeWithAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		center, spread := rapid.Float64Range(0.1, 0.9).Draw(t, "center"), rapid.Float64Range(0.05, 0.4).Draw(t, "spread")
		h, scores := Pairs{Adjusted: true}, make([]float64, rapid.IntRange(1, 300).Draw(t, "pairs"))
		for i := range scores {
			scores[i] = center + spread*rng.NormFloat64()
			h.Add(scores[i])
		}
		mean := center + rapid.Float64Range(-0.09, 0.09).Draw(t, "offset")
		lowest, highest := h.possible(mean)
		loss := func(tilt float64) (sum float64) {
			for _, score := range scores {
				sum += math.Log(1 + tilt*(score-mean))
			}
			return sum
		}
		least, most := 1/(mean-highest), 1/(mean-lowest)
		for range 60 {
			third := (most - least) / 3
			if loss(least+third) < loss(most-third) {
				least += third
			} else {
				most -= third
			}
		}
		if got, want := h.misfit(mean, lowest, highest), loss(least); !(math.Abs(got-want) <= 0.03+0.01*want) {
			t.Fatalf("%f, want %f", got, want)
		}
	})
}
