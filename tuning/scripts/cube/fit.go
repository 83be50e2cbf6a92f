package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/cube/cubeful"
)

// The numbers of a model.
const (
	efficiency = iota
	tilt
	stretch
	numbers
)

// fitting is a model with how well it is known.
type fitting struct {
	estimates [numbers]estimate
	games     int
}

func (f fitting) model() cubeful.Model {
	rounded := func(number int, least, most float64) float64 {
		return float64(int(math.Round(100*max(least, min(f.estimates[number].mean, most))))) / 100 // an int has no -0
	}
	return cubeful.Model{Efficiency: rounded(efficiency, 0, 1), Tilt: rounded(tilt, 0, 1), Stretch: rounded(stretch, -1, 0.5)}
}

// fit finds a game's model by steps of Gauss and Newton. The rollouts turn
// the cube by the model, so short rounds settle that before the one that counts.
func fit(v movegen.Variant, seed uint64, b budget) (f fitting, err error) {
	f.estimates[efficiency].mean = 0.7
	for round, share := range []int{8, 4, 1} {
		games := playGames(v, f.model(), dice{seed, firstFitStream + uint64(round)}, budget{b.games / share, b.nodes / uint64(share)})
		if f, err = improve(v, f.model(), games); err != nil {
			return f, fmt.Errorf("%d games of %v are too few to fit a model: %w", len(games), v, err)
		}
	}
	return f, nil
}

// delta is the change in a number by which its effect is measured.
const delta = 0.02

// improve brings the equities of the search, by which the cube is turned, nearest to the games' outcomes.
func improve(v movegen.Variant, m cubeful.Model, games []game) (fitting, error) {
	var perturbed [numbers]*cubeful.Searcher
	for n := range perturbed {
		other := m
		*[]*float64{&other.Efficiency, &other.Tilt, &other.Stretch}[n] -= delta
		perturbed[n] = cubeful.New(eval.Builtin(v, eval.Auto), other)
	}
	samples := make([]sample, len(games))
	for i, g := range games {
		outcomes := rollOut(g)
		for _, t := range g.decisions() {
			turn, outcome := &g.turns[t], outcomes[t]
			var slopes [len(outcome)][numbers]float64
			for n, searcher := range perturbed {
				value, _ := searcher.Search(turn.start, 1)
				for c, equity := range value.Equities {
					slopes[c][n] = (turn.rolling[c] - equity) / delta
				}
			}
			for c := range outcome {
				samples[i].add(slopes[c], outcome[c]-turn.rolling[c])
			}
		}
	}
	steps, err := regress(samples)
	for n, was := range []float64{m.Efficiency, m.Tilt, m.Stretch} {
		steps[n].mean += was
	}
	return fitting{steps, len(games)}, err
}

// mostDecisions limits a game's say in a fit. Else a few long endings, with a lead that
// cannot win, outweigh all other games, though the cube is turned in them but once.
const mostDecisions = 8

// decisions returns the first turns whose player leads enough to think of a double, until one is passed.
func (g game) decisions() (turns []int) {
	cube := cubeful.Centre
	for i, t := range g.turns {
		if percentOf(t.rolling) >= leastDouble {
			turns = append(turns, i)
		}
		doubles := t.rolling.Doubles(cube)
		if len(turns) == mostDecisions || (doubles && t.rolling.Passes()) {
			break
		}
		if doubles {
			cube = cubeful.Opponent
		}
		cube = cube.Reversed()
	}
	return turns
}

// rollOut returns, for each turn and place of the cube, what its player went on
// to win after not doubling, with the luck taken off.
func rollOut(g game) []cubeful.Equities {
	outcomes, later := make([]cubeful.Equities, len(g.turns)), cubeful.Certain(g.result)
	for i, t := range slices.Backward(g.turns) {
		for c := range later {
			outcomes[i][c] = later[c] - t.luck[c]
		}
		later = outcomes[i]
		for _, c := range []cubeful.Cube{cubeful.Centre, cubeful.Own} {
			switch {
			case t.rolling.Passes():
				later[c] = 1
			case t.rolling.Doubles(c):
				later[c] = outcomes[i].Take()
			}
		}
		later = later.Reversed()
	}
	return outcomes
}
