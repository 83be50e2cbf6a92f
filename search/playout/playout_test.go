package playout_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

func TestLuckHasNoBiasAndExplainsMostOfAResult(t *testing.T) {
	searcher, err := search.New(1)
	if err != nil {
		t.Fatal(err)
	}
	var lucks, rests []float64
	for n := range uint64(300) {
		game, rng := playout.Seeded(1, n, searcher.QuickJudge)
		player := searcher.Player(search.Limits{Depth: 1}, rng)
		game.Players = [2]playout.Player{player, player}
		end, luck, _ := game.Play(t.Context(), movegen.Start(movegen.Dice))
		lucks, rests = append(lucks, luck), append(rests, eval.ResultValue(end.Result(), movegen.White).Score()-luck)
	}
	mean, deviation := stat.MeanStdDev(lucks, nil)
	if math.Abs(mean) > 3*stat.StdErr(deviation, 300) || stat.StdDev(rests, nil) > 0.3 {
		t.Errorf("luck %v ±%v, and the rest varies by %v", mean, deviation, stat.StdDev(rests, nil))
	}
}

func randomGame(number, playersSeed uint64) playout.Game {
	game, _ := playout.Seeded(0, number, nil)
	rng := rand.New(rand.NewPCG(playersSeed, 0))
	player := func(_ context.Context, s movegen.State) (movegen.Turn, error) { return playout.Random(s, rng), nil }
	game.Players = [2]playout.Player{player, player}
	return game
}

func TestEachColourKeepsItsDiceWhateverIsPlayed(t *testing.T) {
	rollsOf := func(game playout.Game) (rolls []movegen.Step) {
		game.Watch = func(s movegen.State, steps []movegen.Step, _ float64) {
			if s.Phase() == movegen.Rolling {
				rolls = append(rolls, steps[0])
			}
		}
		_, _, _ = game.Play(t.Context(), movegen.Start(movegen.Classic))
		return rolls[:6]
	}
	if a, b, other := rollsOf(randomGame(1, 1)), rollsOf(randomGame(1, 2)), rollsOf(randomGame(2, 1)); !slices.Equal(a, b) || slices.Equal(a, other) {
		t.Error(a, b, other)
	}
}

func TestAGameStopsAtItsLimitOrAPlayersError(t *testing.T) {
	game, start := randomGame(1, 1), movegen.Start(movegen.Triple)
	game.MaxTurns = 3
	if end, _, err := game.Play(t.Context(), start); err != nil || end.MoveNumber() != 2 || end.Side() != movegen.Black || !end.FirstRollDue() {
		t.Errorf("after three turns: %s, %v", end.FEN(), err)
	}
	failure := errors.New("no answer")
	game.Players[movegen.Black] = func(context.Context, movegen.State) (movegen.Turn, error) { return nil, failure }
	if end, _, err := game.Play(t.Context(), start); !errors.Is(err, failure) || !end.IsToAct(movegen.Black) {
		t.Errorf("after a failure: %s, %v", end.FEN(), err)
	}
}
