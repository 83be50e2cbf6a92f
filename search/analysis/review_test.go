package analysis

import (
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
)

func review(t *testing.T, g *pgn.Game, limits search.Limits) *Review {
	t.Helper()
	r, err := ReviewGame(t.Context(), newEngine(t), g, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestThePublishedGameIsReviewedToItsEnd(t *testing.T) {
	r := review(t, publishedGame(t), search.Limits{Depth: 3})
	if last := r.Turns[len(r.Turns)-1]; len(r.Turns) != 20 || r.Result != "0-1" || last.Text != "[2] Nxe1" || last.After != 1 || last.Luck < 0.2 {
		t.Errorf("%d turns, %s, the last %+v", len(r.Turns), r.Result, last)
	}
	if taken := r.Turns[7]; taken.Text != "[5] Qxc7" || taken.Mark != Forced || r.Black.Decisions != 8 {
		t.Errorf("%+v; Black has %d decisions", taken, r.Black.Decisions)
	}
}

func TestEveryReviewBalances(t *testing.T) {
	for _, v := range movegen.Variants() {
		for seed, steps := range []int{0, 1, 2, 7, 8, 40, 2000} {
			g := randomGame(v, uint64(seed), steps)
			if seed == 5 && g.Result == movegen.Unfinished {
				g.Result = movegen.WhiteWins
			}
			r := review(t, g, search.Limits{Nodes: 1000})
			sum := r.Start + r.White.Luck - r.Black.Luck - r.White.Cost + r.Black.Cost + r.Remainder + r.Conceded
			result, finished := map[string]float64{"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[r.Result]
			if !near(sum, r.End) || (finished && r.End != result) || (r.Conceded != 0 && seed != 5) {
				t.Errorf("%v, %d steps: the sum is %f, the end %f, conceded %f, the result %s", v, steps, sum, r.End, r.Conceded, r.Result)
			}
			done := 0
			for _, turn := range r.Turns {
				if turn.FirstStep != done || turn.Cost < 0 || (turn.Mark == Forced && turn.Cost != 0) {
					t.Fatalf("%v: %+v after %d steps", v, turn, done)
				}
				done += len(turn.Steps)
			}
			if done != len(g.Entries) {
				t.Errorf("%v: %d of %d steps are reviewed", v, done, len(g.Entries))
			}
		}
	}
}

// With the draw in sight every value is exact, so that nothing may be left to the remainder.
func TestAnExactReviewHasNoRemainder(t *testing.T) {
	p := position(t, movegen.Dice, "4k3/8/8/8/8/1r6/R7/4K3 w - - 96 60 moves Re2 Rb1 Kd1 Kd8")
	r := review(t, pgn.NewGame(p), search.Limits{Depth: 4, Exact: true})
	if r.Black.Cost == 0 && r.White.Cost == 0 {
		t.Errorf("no error is found: %+v", r.Turns)
	}
	if !near(r.Remainder, 0) {
		t.Errorf("the remainder is %f", r.Remainder)
	}
}

func TestALostKingIsABlunder(t *testing.T) {
	p := position(t, movegen.Dice, "4k3/8/8/8/8/8/r7/R3K3 w - - 0 1 moves Ke2")
	r := review(t, pgn.NewGame(p), search.Limits{Depth: 2})
	if turn := r.Turns[0]; turn.Mark != Blunder || len(r.White.Worst) != 1 || !near(r.White.ErrorRate, turn.Cost) || len(r.TurningPoints(3)) != 1 {
		t.Errorf("%+v, %+v", turn, r.White)
	}
}
