package main

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/cube/cubeful"
	"github.com/alea-chess/alea/search/playout"
	"github.com/alea-chess/alea/search/stats"
)

// game is played to its end by players who ignore the cube, so that any use of the cube can be tried on it.
type game struct {
	turns  []turn
	result float64 // in points, for the player of the last turn
}

// turn is seen by its player.
type turn struct {
	start   movegen.State
	rolling cubeful.Equities // one turn deep
	// luck is what the turn's rolls added to those equities. Its mean is 0, however anyone plays.
	luck cubeful.Equities
}

// dice names a series of games. The match meets none that the model was fitted to.
type dice struct{ seed, stream uint64 }

const (
	matchStream = iota
	firstFitStream
)

// budget ends a series at so many games, or nodes of the cube's search.
type budget struct {
	games int
	nodes uint64
}

func playGames(v movegen.Variant, model cubeful.Model, d dice, b budget) (games []game) {
	player, err := search.New(1)
	if err != nil {
		log.Fatal(err)
	}
	searcher := cubeful.New(eval.Builtin(v, eval.Auto), model)
	equities := func(s movegen.State) cubeful.Equities {
		value, _ := searcher.Search(s, 1)
		return value.Equities
	}
	for len(games) < 2 || (len(games) < b.games && searcher.Nodes < b.nodes) {
		var g game
		var mover movegen.Color
		watch := func(s movegen.State, steps []movegen.Step, _ float64) {
			if len(g.turns) == 0 || s.Side() != mover {
				mover, g.turns = s.Side(), append(g.turns, turn{start: s, rolling: equities(s)})
			}
			if s.Phase() == movegen.Rolling {
				before := equities(s)
				for c, after := range equities(s.After(steps...)) {
					g.turns[len(g.turns)-1].luck[c] += playout.Throw{Before: before[c], After: after}.Luck()
				}
			}
		}
		table, rng := playout.Seeded(d.seed, d.stream<<32|uint64(len(games)), nil)
		oneTurn := player.Player(search.Limits{Depth: 1}, rng)
		table.Players, table.Watch = [2]playout.Player{oneTurn, oneTurn}, watch
		end, _, _ := table.Play(context.Background(), movegen.Start(v)) // nothing here can fail
		g.result = 2*eval.ResultValue(end.Result(), mover).Score() - 1
		games = append(games, g)
	}
	return games
}

// estimate is a mean with half the width of its 95% interval.
type estimate struct{ mean, margin float64 }

func (e estimate) String() string { return fmt.Sprintf("%+.3f ±%.3f", e.mean, e.margin) }

// addShare adds one of so many independent estimates to their mean.
func (e *estimate) addShare(other estimate, of int) {
	e.mean, e.margin = e.mean+other.mean/float64(of), math.Hypot(e.margin, other.margin/float64(of))
}

func meanOf(samples []float64) estimate {
	mean, standardError := stats.MeanAndError(samples)
	return estimate{mean, stats.Normal95 * standardError}
}
