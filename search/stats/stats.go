// Package stats has the statistics of games: Elo, intervals and the sequential test.
// It is public for the other packages of this module, and may change in any release.
package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a value with an interval that holds the truth 19 times in 20. An open end is infinite.
type Estimate struct{ Value, Low, High float64 }

// Interval returns both ends.
func (e Estimate) Interval() [2]float64 { return [2]float64{e.Low, e.High} }

// Normal95 is how many standard errors the interval of a large sample reaches to either side.
const Normal95 = 1.96

// Student95 is Normal95 for a small sample, with so many degrees of freedom.
func Student95(freedom int) float64 {
	if freedom < len(smallQuantiles()) {
		return smallQuantiles()[freedom]
	}
	return student(freedom).Quantile(0.975)
}

// smallQuantiles are kept, since each takes a numerical inversion.
var smallQuantiles = sync.OnceValue(func() []float64 {
	quantiles := make([]float64, 128)
	for freedom := 1; freedom < len(quantiles); freedom++ {
		quantiles[freedom] = student(freedom).Quantile(0.975)
	}
	return quantiles
})

func student(freedom int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(freedom)} }

// around returns an Estimate of something that lies from least to 1. A value beyond
// those moves to the nearer one, which is nearer the truth, and keeps its margin.
func around(value, margin, least float64) Estimate {
	within := func(x float64) float64 { return max(least, min(x, 1)) }
	return Estimate{within(value), within(within(value) - margin), within(within(value) + margin)}
}

// MeanAndError returns the mean of two values or more, and its standard error.
func MeanAndError(values []float64) (mean, standardError float64) {
	mean, variance := stat.MeanVariance(values, nil)
	return mean, math.Sqrt(max(variance, 0) / float64(len(values)))
}

// MeanScore has Student's interval, for one score or more. With their luck taken off they may lie beyond 0 and 1.
func MeanScore(scores []float64) Estimate {
	if len(scores) == 1 {
		return around(scores[0], 1, 0)
	}
	mean, standardError := MeanAndError(scores)
	return around(mean, Student95(len(scores)-1)*standardError, 0)
}

// unseenShare is the greatest share that something can well have and yet not occur in so many trials.
func unseenShare(trials float64) float64 { return -math.Log(0.025) / trials }

// leastForLuck is how many games it takes to tell how much of the luck to take off.
const leastForLuck = 10

// MeanAtNoLuck returns the mean of some scores, which lie from least to 1, by regression on their luck.
// Luck has the mean 0, but is judged as between equals, so taking all of it off would add noise to a lopsided match.
func MeanAtNoLuck(scores, luck []float64, least float64) Estimate {
	n := float64(len(scores))
	mean, variance := stat.MeanVariance(scores, nil)
	if n < 2 {
		return around(mean, 1-least, least)
	}
	meanLuck, luckVariance := stat.MeanVariance(luck, nil)
	squaredError, freedom := variance/n, len(scores)-1
	if n >= leastForLuck && luckVariance > 0 {
		slope := stat.Covariance(scores, luck, nil) / luckVariance
		residual := max(0, variance-slope*slope*luckVariance) * (n - 1) / (n - 2)
		mean, squaredError, freedom = mean-slope*meanLuck, residual*(1/n+meanLuck*meanLuck/((n-1)*luckVariance)), freedom-1
	}
	return around(mean, max(Student95(freedom)*math.Sqrt(squaredError), unseenShare(n)), least)
}

// Proportion is the share of some independent trials in which something occurred.
func Proportion(count, trials int) Estimate {
	return wilson(float64(count)/float64(trials), Normal95*Normal95/float64(trials))
}

// wilson has Wilson's interval. The weight is the square of the quantile over the size of the sample.
func wilson(share, weight float64) Estimate {
	centre, margin := share+weight/2, math.Sqrt(weight*share*(1-share)+weight*weight/4)
	return Estimate{share, max(0, min((centre-margin)/(1+weight), share)), min(1, max((centre+margin)/(1+weight), share))}
}

// RatioError returns the standard error of the ratio of two sums, whose terms come in
// independent pairs. It is 0 if there are too few to tell.
func RatioError(numerators, denominators []float64) float64 {
	n, total := float64(len(numerators)), floats.Sum(denominators)
	if n < 2 || total == 0 {
		return 0
	}
	ratio, squares := floats.Sum(numerators)/total, 0.0
	for i := range numerators {
		residual := numerators[i] - ratio*denominators[i]
		squares += residual * residual
	}
	return math.Sqrt(squares*n/(n-1)) / total
}

// ShareOfTurns has a count and a number of turns for each game. It takes the games for independent, and not the turns of one game.
func ShareOfTurns(counts, turns []float64) Estimate {
	total := floats.Sum(turns)
	if len(turns) < 2 || total == 0 {
		return Estimate{floats.Sum(counts) / max(total, 1), 0, 1}
	}
	return around(floats.Sum(counts)/total, max(Student95(len(turns)-1)*RatioError(counts, turns), unseenShare(total)), 0)
}

// Median takes its interval from the ranks of some sorted values, which are not negative.
func Median(sorted []float64) Estimate {
	n := len(sorted)
	e := Estimate{(sorted[(n-1)/2] + sorted[n/2]) / 2, 0, math.Inf(1)}
	outside := int(math.Floor((float64(n) + 1 - Normal95*math.Sqrt(float64(n))) / 2))
	if outside > 0 {
		e.Low, e.High = sorted[outside-1], sorted[n-outside]
	}
	return e
}
