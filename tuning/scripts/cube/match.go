package main

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/alea-chess/alea/search/cube/cubeful"
)

// policy turns and takes the cube, given the equities of the player who is to roll.
type policy interface {
	doubles(e cubeful.Equities, c cubeful.Cube) bool
	passes(e cubeful.Equities) bool
}

type bySearch struct{}

func (bySearch) doubles(e cubeful.Equities, c cubeful.Cube) bool { return e.Doubles(c) }
func (bySearch) passes(e cubeful.Equities) bool                  { return e.Passes() }

// thresholds are the least cubeless scores, in percent, with which a player does
// each thing. Those scores come from the same search as the other player's equities.
type thresholds struct{ double, redouble, take int }

func percentOf(e cubeful.Equities) float64 { return 50 * (1 + e[cubeful.None]) }

func (t thresholds) doubles(e cubeful.Equities, c cubeful.Cube) bool {
	return (c == cubeful.Centre && percentOf(e) >= float64(t.double)) || (c == cubeful.Own && percentOf(e) >= float64(t.redouble))
}

func (t thresholds) passes(e cubeful.Equities) bool { return 100-percentOf(e) < float64(t.take) }

// The range of the thresholds that are tried.
const (
	leastDouble, mostDouble = 60, 76
	mostRedoubleMargin      = 6
	leastTake, mostTake     = 18, 27
)

// chance is a turn at which some policy would double.
type chance struct {
	player  int
	rolling cubeful.Equities
	luck    cubeful.Equities // the first player's, since the chance before
}

// course is all of a game that its stakes depend on, as the first player sees it.
type course struct {
	chances  []chance
	lastLuck cubeful.Equities
	result   float64
}

func courseOf(g game) (c course) {
	for i, t := range g.turns {
		if percentOf(t.rolling) >= leastDouble || t.rolling.Doubles(cubeful.Centre) || t.rolling.Doubles(cubeful.Own) {
			c.chances, c.lastLuck = append(c.chances, chance{i % 2, t.rolling, c.lastLuck}), cubeful.Equities{}
		}
		c.result = g.result
		if i%2 == 1 {
			t.luck, c.result = t.luck.Reversed(), -g.result
		}
		for place, luck := range t.luck {
			c.lastLuck[place] += luck
		}
	}
	return c
}

// mostStake ends redoubles. Where two kings attack each other they would have no end, and a game's points no variance.
const mostStake = 16

// points returns what the first player wins, with the luck taken off.
func (c *course) points(players [2]policy) (won float64) {
	stake, cube := 1.0, cubeful.Centre
	for i := range c.chances {
		t := &c.chances[i]
		won -= stake * t.luck[cube]
		switch {
		case stake == mostStake || !players[t.player].doubles(t.rolling, [2]cubeful.Cube{cube, cube.Reversed()}[t.player]):
		case players[1-t.player].passes(t.rolling):
			return won + stake*float64(1-2*t.player)
		default:
			stake, cube = 2*stake, [2]cubeful.Cube{cubeful.Opponent, cubeful.Own}[t.player]
		}
	}
	return won + stake*(c.result-c.lastLuck[cube])
}

// gainsOver returns what the search wins a game, in each pair: a game played from both sides.
func gainsOver(rival policy, courses []course) []float64 {
	pairs := make([]float64, len(courses))
	for i := range courses {
		pairs[i] = (courses[i].points([2]policy{bySearch{}, rival}) - courses[i].points([2]policy{rival, bySearch{}})) / 2
	}
	return pairs
}

// matchResult brackets the gain over the best thresholds. Those chosen with hindsight
// on the match's own games do better than the truly best, and those chosen on other games worse.
type matchResult struct {
	pairs              int
	best               thresholds
	hindsight, heldOut estimate
}

func playMatch(games []game) matchResult {
	courses := make([]course, len(games))
	for i, g := range games {
		courses[i] = courseOf(g)
	}
	half := len(courses) / 2
	// The best on the first half, on the second, and on both.
	best, least := [3]thresholds{}, [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	for double := leastDouble; double <= mostDouble; double++ {
		for redouble := double; redouble <= double+mostRedoubleMargin; redouble += 2 {
			for take := leastTake; take <= mostTake; take++ {
				rival := thresholds{double, redouble, take}
				gains := gainsOver(rival, courses)
				for i, sum := range []float64{floats.Sum(gains[:half]), floats.Sum(gains[half:]), floats.Sum(gains)} {
					if sum < least[i] {
						best[i], least[i] = rival, sum
					}
				}
			}
		}
	}
	heldOut := append(gainsOver(best[1], courses[:half]), gainsOver(best[0], courses[half:])...)
	return matchResult{len(courses), best[2], meanOf(gainsOver(best[2], courses)), meanOf(heldOut)}
}
