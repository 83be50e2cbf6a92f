package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"
)

// sample accumulates the scores of pairs. The two games of a pair share their
// dice, so pairs are independent and games are not.
type sample struct{ n, mean, squares float64 }

func (s *sample) add(score float64) {
	s.n++
	delta := score - s.mean
	s.mean += delta / s.n
	s.squares += delta * (score - s.mean)
}

// variance is that of one pair. A few pairs may well all score alike, so it has
// a floor that falls as they grow in number.
func (s *sample) variance() float64 { return max(s.squares/max(s.n-1, 1), 0.25/max(s.n, 1)) }

// estimate returns the Elo, half the width of its 95% interval, and the
// likelihood of superiority.
func (s *sample) estimate() (elo, margin, los float64) {
	if s.n == 0 {
		return 0, 0, 0.5
	}
	t := distuv.StudentsT{Sigma: 1, Nu: max(s.n-1, 1)}
	deviation := math.Sqrt(s.variance() / s.n)
	reach := t.Quantile(0.975) * deviation
	// A clean sweep counts as if a quarter of a point had been dropped, so that Elo stays finite.
	least := 1 / (8 * s.n)
	eloOf := func(score float64) float64 {
		score = max(least, min(score, 1-least))
		return 400 * math.Log10(score/(1-score))
	}
	center := max(0, min(s.mean, 1))
	return eloOf(center), (eloOf(center+reach) - eloOf(center-reach)) / 2, t.CDF((s.mean - 0.5) / deviation)
}

// SPRT is a sequential test of whether the first engine is Elo1 stronger (H1)
// or only Elo0 (H0). It takes H1 wrongly with chance Alpha, and H0 with Beta.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// ParseSPRT reads "ELO0,ELO1" or "ELO0,ELO1,ALPHA,BETA". The error rates are 0.05 unless given.
func ParseSPRT(text string) (*SPRT, error) {
	t := &SPRT{Alpha: 0.05, Beta: 0.05}
	parts := strings.Split(text, ",")
	if len(parts) != 2 && len(parts) != 4 {
		return nil, fmt.Errorf("an SPRT is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, not %q", text)
	}
	for i, part := range parts {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(n) || math.Abs(n) > 1000 {
			return nil, fmt.Errorf("%q in the SPRT is no number from -1000 to 1000", part)
		}
		*[]*float64{&t.Elo0, &t.Elo1, &t.Alpha, &t.Beta}[i] = n
	}
	if t.Elo0 >= t.Elo1 || min(t.Alpha, t.Beta) <= 0 || max(t.Alpha, t.Beta) >= 0.5 {
		return nil, fmt.Errorf("an SPRT needs ELO0 below ELO1 and error rates between 0 and 0.5, not %q", text)
	}
	return t, nil
}

// Test is where an SPRT stands.
type Test struct {
	SPRT
	LLR   float64 `json:"llr"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// Decision is "H0", "H1", or "" while the test goes on.
	Decision string `json:"decision"`
}

// leastPairs keeps a test from deciding before its variance is known.
const leastPairs = 16

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// evaluate uses the generalised ratio in its normal form, which needs only the
// mean and variance of the pairs. So it serves the five raw outcomes of a pair
// and the luck-adjusted scores alike.
func (t *SPRT) evaluate(s *sample) Test {
	s0, s1 := scoreOf(t.Elo0), scoreOf(t.Elo1)
	test := Test{SPRT: *t, Lower: math.Log(t.Beta / (1 - t.Alpha)), Upper: math.Log((1 - t.Beta) / t.Alpha)}
	test.LLR = s.n * (s1 - s0) * (2*s.mean - s0 - s1) / (2 * s.variance())
	switch {
	case s.n < leastPairs:
	case test.LLR >= test.Upper:
		test.Decision = "H1"
	case test.LLR <= test.Lower:
		test.Decision = "H0"
	}
	return test
}
