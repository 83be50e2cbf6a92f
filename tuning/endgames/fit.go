// Package endgames fits a game's small model of its endgames to their exact
// values, and measures how near it comes. It serves alea learn, and is no API.
package endgames

import (
	"context"
	"math"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// A table gets more curves until its root mean square error in expected score is enoughAccuracy,
// or it has as many as it can. The first fewCurves cost next to nothing, and serve rare positions.
const (
	enoughAccuracy = 0.003
	fewCurves      = 128
)

// Fit solves the endgames of a game that has them, and quantises each. It tells
// progress how many are done, and fails only if the context ends.
func Fit(ctx context.Context, v movegen.Variant, solver *search.Solver, progress func(done int)) (*endgame.Model, error) {
	model := new(endgame.Model)
	for done := range endgame.Kinds {
		progress(done)
		kind := endgame.BareKings - movegen.Kind(done) // the quickest first
		solved, err := solver.Solve(ctx, v, kind)
		if err != nil {
			return nil, err
		}
		model[kind] = quantise(solved.Layout, samplesOf(v, solved))
	}
	progress(endgame.Kinds)
	return model, nil
}

// curve is an endgame.Curve before it is rounded, in values from -1 to 1.
type curve [movegen.DrawClock]float32

// sample is a position in which the turn may fail to take the king.
type sample struct {
	index int
	// open is the chance of that, and so how much of the curve's error reaches the value.
	open  float32
	curve curve
}

func samplesOf(v movegen.Variant, solved *search.Tablebase) []*sample {
	var samples []*sample
	for index := range solved.Size() {
		s, ok := solved.Position(v, index, 0)
		if !ok {
			continue
		}
		if sure := eval.KingChance(&s); sure < eval.Win {
			one := &sample{index: index, open: float32(eval.Win-sure) / float32(eval.Win)}
			for clock := range one.curve {
				one.curve[clock] = float32(solved.Layer(clock)[index]-sure) / float32(eval.Win-sure)
			}
			samples = append(samples, one)
		}
	}
	return samples
}

// cluster is some samples that share a curve.
type cluster struct {
	samples  []*sample
	centre   curve
	squares  float64 // the sum of each sample's mean square error
	furthest *sample
}

func newCluster(samples []*sample) *cluster {
	c, most := &cluster{samples: samples, centre: centreOf(samples)}, -1.0
	for _, s := range samples {
		squares := float64(distance(&s.curve, &c.centre)*s.open*s.open) / (4 * movegen.DrawClock) // scores are half of values
		if c.squares += squares; squares > most {
			c.furthest, most = s, squares
		}
	}
	return c
}

func centreOf(samples []*sample) (centre curve) {
	var sums [movegen.DrawClock]float64
	total := 0.0
	for _, s := range samples {
		weight := float64(s.open * s.open)
		for clock, value := range &s.curve {
			sums[clock] += weight * float64(value)
		}
		total += weight
	}
	for clock, sum := range sums {
		centre[clock] = float32(sum / total)
	}
	return centre
}

// lloydRounds is how often a split moves its two centres.
const lloydRounds = 4

// split divides a cluster by 2-means. The first cut goes through its centre, across the way to its furthest sample.
func (c *cluster) split() (*cluster, *cluster) {
	centres, cut := [2]curve{1: c.furthest.curve}, 0
	for clock := range centres[0] {
		centres[0][clock] = 2*c.centre[clock] - centres[1][clock]
	}
	for round := range lloydRounds {
		if round > 0 {
			centres = [2]curve{centreOf(c.samples[:cut]), centreOf(c.samples[cut:])}
		}
		cut = 0
		for i, s := range c.samples {
			if distance(&s.curve, &centres[0]) < distance(&s.curve, &centres[1]) {
				c.samples[i], c.samples[cut] = c.samples[cut], s
				cut++
			}
		}
	}
	return newCluster(c.samples[:cut]), newCluster(c.samples[cut:])
}

func distance(a, b *curve) (squares float32) {
	for clock := range a {
		squares += (a[clock] - b[clock]) * (a[clock] - b[clock])
	}
	return squares
}

// quantise is bisecting k-means: it splits the worst cluster until the errors are small enough.
func quantise(layout endgame.Layout, samples []*sample) endgame.Table {
	clusters := []*cluster{newCluster(samples)}
	for len(clusters) < endgame.MostCurves {
		next, total := 0, 0.0
		for i, c := range clusters {
			if total += c.squares; c.squares > clusters[next].squares {
				next = i
			}
		}
		const roundingError = 1.0 / endgame.One / endgame.One
		if clusters[next].squares < roundingError || (len(clusters) >= fewCurves && total <= enoughAccuracy*enoughAccuracy*float64(len(samples))) {
			break
		}
		one, other := clusters[next].split()
		clusters[next] = one
		clusters = append(clusters, other)
	}

	// The commonest curves get the shortest numbers.
	slices.SortStableFunc(clusters, func(a, b *cluster) int { return len(b.samples) - len(a.samples) })
	t, known := endgame.Table{Layout: layout, Codes: make([]uint16, layout.Size())}, make([]bool, layout.Size())
	for code, c := range clusters {
		t.Curves = append(t.Curves, rounded(&c.centre))
		for _, s := range c.samples {
			t.Codes[s.index], known[s.index] = uint16(code), true
		}
	}
	// Where any curve will do, a repetition packs best.
	for i := 1; i < len(known); i++ {
		if !known[i] {
			t.Codes[i] = t.Codes[i-1]
		}
	}
	return t
}

// rounded never gives a certain result, which a search would take for a proof.
func rounded(c *curve) (whole endgame.Curve) {
	for clock, value := range c {
		whole[clock] = int16(max(1-endgame.One, min(math.Round(float64(value)*endgame.One), endgame.One-1)))
	}
	return whole
}
