package match

import (
	"math"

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

// variance is that of one pair. A few pairs may well all score alike, so it is at
// least what a single pair at the far end of the scale would bring.
func (s *sample) variance() float64 {
	far := min(max(s.mean, 1-s.mean), 1)
	return max(s.squares/max(s.n-1, 1), far*far/max(s.n, 1))
}

// estimate is what a sample says of the true score.
type estimate struct {
	score    float64
	interval [2]float64 // holds it 19 times in 20
	// margin is the longer arm of that interval in Elo. Half its width would fall short on that side.
	elo, margin float64
	los         float64 // the likelihood of superiority
}

// asPlayed has Wilson's interval, for the variance that was seen. Bare results vary
// less the more lopsided they are, so a lucky run also seems surer than it is.
func (s *sample) asPlayed() estimate {
	return s.estimate(func(score, reach float64) (low, high float64) {
		spread := score * (1 - score) // the greatest variance that this mean allows
		k := reach * reach / max(spread, s.variance())
		arm := math.Sqrt(k*spread + k*k/4)
		return (score + k/2 - arm) / (1 + k), (score + k/2 + arm) / (1 + k)
	})
}

// withoutLuck has Student's interval, since such scores scatter evenly, also beyond 0 and 1.
func (s *sample) withoutLuck() estimate {
	return s.estimate(func(score, reach float64) (low, high float64) { return score - reach, score + reach })
}

func (s *sample) estimate(interval func(score, reach float64) (low, high float64)) estimate {
	if s.n == 0 {
		return estimate{interval: [2]float64{0, 1}, los: 0.5}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: max(s.n-1, 1)}
	// The true score is from 0 to 1, so where the mean is not, the nearest end is nearer the truth.
	score, deviation := max(0, min(s.mean, 1)), math.Sqrt(s.variance()/s.n)
	low, high := interval(score, t.Quantile(0.975)*deviation)
	e := estimate{score: score, interval: [2]float64{max(0, min(low, score)), min(max(high, score), 1)}, los: t.CDF((score - 0.5) / deviation)}
	e.elo = s.eloOf(score)
	e.margin = max(e.elo-s.eloOf(low), s.eloOf(high)-e.elo)
	return e
}

// eloOf counts a clean sweep as if a quarter of a point had been dropped, so that Elo stays finite.
func (s *sample) eloOf(score float64) float64 {
	least := 1 / (8 * s.n)
	score = max(least, min(score, 1-least))
	return 400 * math.Log10(score/(1-score))
}
