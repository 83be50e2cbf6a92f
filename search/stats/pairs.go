package stats

import "math"

// Pairs accumulates the mean scores of pairs of games. The two games of a pair share
// their dice, so pairs are independent and games are not.
type Pairs struct {
	// Adjusted says that the scores have their luck taken off.
	Adjusted bool

	count         int
	mean, squares float64
	bins          []bin // ascending, for the SPRT
}

// Add counts a pair.
func (p *Pairs) Add(score float64) {
	p.count++
	delta := score - p.mean
	p.mean += delta / float64(p.count)
	p.squares += delta * (score - p.mean)
	p.addToGrid(score)
}

// Count returns the number of pairs.
func (p *Pairs) Count() int { return p.count }

// Variance is that of one pair. A few pairs may well all score alike, so it is at
// least what a single pair at the far end of the scale would bring.
func (p *Pairs) Variance() float64 {
	return max(p.squares/float64(max(p.count-1, 1)), extremeSquare(p.mean)/float64(max(p.count, 1)))
}

// extremeSquare is the squared distance from a mean to the far end of the scale.
func extremeSquare(mean float64) float64 {
	far := min(max(mean, 1-mean), 1)
	return far * far
}

// Strength is what some pairs say of a player.
type Strength struct {
	Score Estimate
	// EloError is the longer side of the score's interval, in Elo. Half its width would fall short on that side.
	Elo, EloError float64
	LOS           float64 // the likelihood of superiority
}

// Strength has Student's interval for adjusted scores, which scatter evenly, also beyond 0 and 1.
// Bare results vary less the more lopsided they are, so that a lucky run also seems
// surer than it is. They have Wilson's interval, for the variance that was seen.
func (p *Pairs) Strength() Strength {
	if p.count == 0 {
		return Strength{Score: Estimate{0, 0, 1}, LOS: 0.5}
	}
	return strengthOf(p.mean, p.Variance(), p.count, max(p.count-1, 1), p.Adjusted)
}

func strengthOf(mean, variance float64, pairs, freedom int, adjusted bool) Strength {
	standardError := math.Sqrt(variance / float64(pairs))
	margin := Student95(freedom) * standardError
	score := around(mean, margin, 0)
	if !adjusted {
		mostVariance := score.Value * (1 - score.Value) // that this mean allows
		score = wilson(score.Value, margin*margin/max(mostVariance, variance))
	}
	elo := func(score float64) float64 { return FiniteElo(score, 2*pairs) }
	return Strength{
		Score: score, Elo: elo(score.Value), EloError: max(elo(score.Value)-elo(score.Low), elo(score.High)-elo(score.Value)),
		LOS: student(freedom).CDF((score.Value - 0.5) / standardError),
	}
}
