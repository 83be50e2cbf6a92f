package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/stats"
	"github.com/alea-chess/alea/tuning/match"
)

// grade is what an engine made of one decision.
type grade struct {
	loss float64
	// squares sums the squared errors in the differences of so many pairs of choices.
	squares, pairs float64
	unlisted       bool // the engine's choice was not rolled out
}

// grade takes the engine's score for each choice, which is NaN where it gave none, and the index of its own choice or -1.
func (d *decision) grade(scores []float64, chosen int) (g grade) {
	for half := range 2 {
		// The best of several noisy scores is too high, so one half picks it and the other measures it.
		byScore := func(a, b choice) int { return cmp.Compare(a.Halves[half], b.Halves[half]) }
		best, own := slices.MaxFunc(d.Choices, byScore), slices.MinFunc(d.Choices, byScore)
		if g.unlisted = chosen < 0; !g.unlisted {
			own = d.Choices[chosen]
		}
		g.loss += (best.Halves[1-half] - own.Halves[1-half]) / 2
	}
	for i, a := range d.Choices {
		for j, b := range d.Choices[:i] {
			// The halves' noise averages out of the product of the errors against them.
			if said := scores[i] - scores[j]; !math.IsNaN(said) {
				g.squares += (said - a.Halves[0] + b.Halves[0]) * (said - a.Halves[1] + b.Halves[1])
				g.pairs++
			}
		}
	}
	return g
}

func (d *decision) ask(ctx context.Context, pool *engine.Pool, v movegen.Variant, limits search.Limits) (grade, error) {
	position, turns, err := d.replay(v)
	if err != nil {
		return grade{}, err
	}
	e, err := pool.NewGame(ctx, v)
	if err != nil {
		return grade{}, err
	}
	report, err := e.Search(ctx, position, limits, nil)
	if err != nil {
		e.Discard()
		return grade{}, err
	}
	e.Return()
	state, scores, chosen := position.State(), make([]float64, len(turns)), -1
	for i, turn := range turns {
		end := state.After(turn...)
		rank := slices.IndexFunc(report.Lines, func(line search.Line) bool {
			other := state.After(line.Turn...)
			return other.Key() == end.Key()
		})
		if scores[i] = math.NaN(); rank >= 0 {
			scores[i] = report.Lines[rank].Value.Score()
		}
		if rank == 0 {
			chosen = i
		}
	}
	return d.grade(scores, chosen), nil
}

// score lets the engines take turns at each decision, so that a busy machine slows them alike.
func (b *benchmark) score(ctx context.Context, engines []match.Engine, count, lines int) error {
	if len(b.decisions) == 0 {
		log.Printf("%s holds no decisions: roll some out first", b.path)
		return nil
	}
	pools, grades := make([]*engine.Pool, len(engines)), make([][]grade, len(engines))
	for i, e := range engines {
		pools[i] = engine.NewPool(engine.Config{Size: 1, Start: e.Command.Starter(), Options: e.Options})
		defer pools[i].Close()
	}
	for _, d := range b.decisions[:min(cmp.Or(count, len(b.decisions)), len(b.decisions))] {
		for i, e := range engines {
			limits := search.Limits{MultiPV: lines, Depth: e.Limit.Depth, Nodes: e.Limit.Nodes, MoveTime: e.Limit.MoveTime}
			g, err := d.ask(ctx, pools[i], b.variant, limits)
			if err != nil {
				return fmt.Errorf("%s: %w", e.Name, err)
			}
			grades[i] = append(grades[i], g)
		}
	}
	for i, e := range engines {
		fmt.Printf("| `%v` | %s | %s |\n", b.variant, e.Name, summary(grades[i], grades[0], i > 0))
	}
	return nil
}

const head = `| game | engine | decisions | loss | error | loss, less the first's | error, of the first's | choices not rolled out |
|---|---|---|---|---|---|---|---|`

// summary gives losses and errors in hundredths, with half their 95% intervals.
func summary(grades, first []grade, compared bool) string {
	var losses, extraLosses, squares, pairs, firstSquares []float64
	unlisted := 0
	for i, g := range grades {
		losses, extraLosses = append(losses, 100*g.loss), append(extraLosses, 100*(g.loss-first[i].loss))
		squares, pairs = append(squares, 1e4*g.squares), append(pairs, g.pairs)
		firstSquares = append(firstSquares, 1e4*first[i].squares)
		if g.unlisted {
			unlisted++
		}
	}
	extraLoss, errorShare := "", ""
	if compared {
		extraLoss, errorShare = mean(extraLosses), rootOfRatio(squares, firstSquares)
	}
	return fmt.Sprintf("%d | %s | %s | %s | %s | %d", len(grades), mean(losses), rootOfRatio(squares, pairs), extraLoss, errorShare, unlisted)
}

func mean(values []float64) string {
	mean, standardError := stats.MeanAndError(values)
	return fmt.Sprintf("%.3f ±%.3f", mean, stats.Normal95*standardError)
}

func rootOfRatio(numerators, denominators []float64) string {
	if floats.Sum(denominators) <= 0 {
		return ""
	}
	ratio, margin := floats.Sum(numerators)/floats.Sum(denominators), stats.Normal95*stats.RatioError(numerators, denominators)
	root := func(x float64) float64 { return math.Sqrt(max(x, 0)) }
	return fmt.Sprintf("%.2f ±%.2f", root(ratio), (root(ratio+margin)-root(ratio-margin))/2)
}
