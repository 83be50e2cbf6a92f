package stats

import (
	"cmp"
	"math"
	"slices"
)

// SPRT is a sequential test of whether the first player is Elo1 stronger (H1)
// or only Elo0 (H0). It takes H1 wrongly with chance Alpha, and H0 with Beta.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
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

// leastPairs keeps a test with bounds far apart from deciding on a handful of pairs.
const leastPairs = 16

// Test returns where an SPRT stands. It compares the likeliest distribution of pairs that has H1's mean with
// the likeliest that has H0's. It assumes no shape, so it serves the five raw
// outcomes of a pair and the luck-adjusted scores alike.
func (p *Pairs) Test(t SPRT) Test {
	test := Test{SPRT: t, Lower: math.Log(t.Beta / (1 - t.Alpha)), Upper: math.Log((1 - t.Beta) / t.Alpha)}
	if p.count == 0 {
		return test
	}
	mean0, mean1 := expectedScore(t.Elo0), expectedScore(t.Elo1)
	lowest, highest := p.possible((mean0 + mean1) / 2)
	test.LLR = p.misfit(mean0, lowest, highest) - p.misfit(mean1, lowest, highest)
	switch {
	case p.count < leastPairs:
	case test.LLR >= test.Upper:
		test.Decision = "H1"
	case test.LLR <= test.Lower:
		test.Decision = "H0"
	}
	return test
}

// bin is a point of a grid. Scores are kept on one, so that a test takes no longer as they grow in number.
type bin struct{ score, weight float64 }

// gridSteps to a point put the raw outcomes on the grid, and add at most 0.000016 to the variance of other scores.
const gridSteps = 128

// addToGrid shares a score between its two neighbours on the grid, so that the mean stays exact.
func (p *Pairs) addToGrid(score float64) {
	below := math.Floor(score * gridSteps)
	share := score*gridSteps - below
	p.weigh(below/gridSteps, 1-share)
	if share > 0 {
		p.weigh((below+1)/gridSteps, share)
	}
}

func (p *Pairs) weigh(score, weight float64) {
	i, found := slices.BinarySearchFunc(p.bins, score, func(b bin, score float64) int { return cmp.Compare(b.score, score) })
	if !found {
		p.bins = slices.Insert(p.bins, i, bin{score: score})
	}
	p.bins[i].weight += weight
}

// possible returns the range of the scores that must be reckoned with, seen or not.
// Without their luck, scores scatter as far to one side of their mean as to the other, also beyond 0 and 1.
func (p *Pairs) possible(mean float64) (lowest, highest float64) {
	lowest, highest = min(0, p.bins[0].score), max(1, p.bins[len(p.bins)-1].score)
	if p.Adjusted {
		reach := max(mean, 1-mean)
		return min(lowest, mean-reach), max(highest, mean+reach)
	}
	return lowest, highest
}

// misfit returns the log-likelihood that the scores lose if their distribution must have a given mean.
//
// The likeliest such distribution divides each score's frequency by 1 + tilt × (score − mean),
// and the loss is the sum of the logarithms of these divisors at the tilt that makes it greatest.
// No divisor may be negative for any possible score. That limits the tilt,
// and is why a run of like results proves little: a lost pair may be rare and yet decide the mean.
func (p *Pairs) misfit(mean, lowest, highest float64) (loss float64) {
	const inside = 1 - 1e-12 // keeps the divisor of an extreme score above 0
	tilt := p.bestTilt(mean, inside/(mean-highest), inside/(mean-lowest))
	for _, b := range p.bins {
		loss += b.weight * math.Log1p(tilt*(b.score-mean))
	}
	return loss
}

// bestTilt climbs the loss, which is concave, by Newton's method, and bisects where that would overshoot.
func (p *Pairs) bestTilt(mean, least, most float64) (tilt float64) {
	derivatives := func(tilt float64) (slope, bend float64) {
		for _, b := range p.bins {
			term := (b.score - mean) / (1 + tilt*(b.score-mean))
			slope, bend = slope+b.weight*term, bend+b.weight*term*term
		}
		return slope, bend
	}
	if slope, _ := derivatives(most); slope >= 0 {
		return most
	}
	if slope, _ := derivatives(least); slope <= 0 {
		return least
	}
	for range 100 {
		slope, bend := derivatives(tilt)
		if slope*slope < 1e-12*bend { // the loss is about that near its top
			break
		}
		if slope > 0 {
			least = tilt
		} else {
			most = tilt
		}
		tilt += slope / bend
		if tilt <= least || tilt >= most {
			tilt = (least + most) / 2
		}
	}
	return tilt
}
