package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/playout"
	"github.com/alea-chess/alea/search/stats"
)

func playerOf(t testing.TB, v movegen.Variant, depth int) *rolloutPlayer {
	s, start := newSearcher(t), movegen.Start(v)
	s.prepare(&start, Limits{}, budget{}, expectiminimax)
	s.newRollout(&start, nil, depth)
	p := s.threads.workers[0].player
	p.forget()
	p.early = p.late // which looks at fewest moves
	p.takeCare(0)
	return p
}

func TestUnderAPriorTheLuckOfARollAveragesZero(t *testing.T) {
	for _, v := range everyGame(t) {
		if v.Rules().Family != movegen.Anomalies {
			continue
		}
		rng, p, exact, filtered := rand.New(rand.NewPCG(1, 2)), playerOf(t, v, 0), newSearcher(t), 0
		for range 60 {
			s := randomState(t, v, rng)
			if s.Phase() != movegen.Rolling || movegen.DrawClock-s.Clock() <= drawHorizon {
				continue
			}
			var thrown playout.Throw
			mean := 0.0
			for _, roll := range v.Rolls() {
				p.forget()
				thrown = p.judge(s, roll)
				checkLegal(t, s.After(roll), p.planned.turn())
				p.forget() // or the roll's value would come from the table
				if afresh := p.value(1).Score(); afresh != thrown.After {
					t.Fatalf("%s, %v: %f among the rolls, %f alone", s.FEN(), roll, thrown.After, afresh)
				}
				mean += thrown.Luck() / 6
			}
			all := exact.Value(s, 1).Score()
			if math.Abs(mean) > 1e-8 || thrown.Before > all {
				t.Fatalf("%s: the luck averages %g, and the value is %f where all moves give %f", s.FEN(), mean, thrown.Before, all)
			}
			if thrown.Before < all {
				filtered++
			}
		}
		if filtered == 0 {
			t.Errorf("%v: the prior has left out no best move", v)
		}
	}
}

func TestAWindowChangesNoValueUnderAPrior(t *testing.T) {
	rng, p := rand.New(rand.NewPCG(1, 3)), playerOf(t, movegen.Paranormal, 0)
	for range 200 {
		s := randomState(t, movegen.Paranormal, rng)
		within := func(beta eval.Value) eval.Value {
			p.forget()
			return p.w.chanceNode(p.w.top.next(), &s, 1, eval.Loss, beta)
		}
		whole, beta := within(eval.Win), eval.FromScore(rng.Float64())
		if got := within(beta); got > whole || got < min(whole, beta) {
			t.Fatalf("%s: %d below %d, and %d without a window", s.FEN(), got, beta, whole)
		}
	}
}

func TestThePriorHidesNoEscapeFromTheDraw(t *testing.T) {
	const fen = "7k/6pp/8/8/8/1QQ1Q3/P2RR3/K7 w - - 99 90"
	p, s := playerOf(t, movegen.Paranormal, 0), position(t, movegen.Paranormal, fen)
	thrown := p.judge(s, movegen.Paranormal.Rolls()[5])
	end := p.state.After(p.planned.turn()...)
	if want := newSearcher(t).Value(s, 1).Score(); thrown.Before != want || end.Result() == movegen.Draw {
		t.Errorf("%v is played, and the turn is worth %f, want %f", p.planned.turn(), thrown.Before, want)
	}
}

func TestTheTableKeepsApartTheValuesOfEarlyAndLateTurns(t *testing.T) {
	rng, p, differing := rand.New(rand.NewPCG(1, 4)), playerOf(t, movegen.Paranormal, 0), 0
	p.early = earlyCare
	for range 50 {
		p.state = randomState(t, movegen.Paranormal, rng)
		valueAt := func(turn int) eval.Value {
			p.takeCare(turn)
			return p.value(1)
		}
		if late, early := valueAt(earlyTurns+1), valueAt(earlyTurns); early < late {
			t.Fatalf("%s: %d among more moves, %d among fewer", p.state.FEN(), early, late)
		} else if early > late {
			differing++
		}
	}
	if differing == 0 {
		t.Error("the early turns found nothing more")
	}
}

func TestARolloutToADepthUsesNoPrior(t *testing.T) {
	if p := playerOf(t, movegen.Paranormal, 2); p.w.likelyMoves != 0 || p.late != usualCare {
		t.Errorf("%+v", p.late)
	}
}

func TestASearchAfterARolloutSeesEveryMoveAgain(t *testing.T) {
	s, used := position(t, movegen.Paranormal, italian), newSearcher(t)
	used.RollOut(t.Context(), s, []movegen.Turn{nil}, Rollout{Games: 2}, nil)
	got, want := used.Search(t.Context(), s, Limits{Depth: 2}, nil), newSearcher(t).Search(t.Context(), s, Limits{Depth: 2}, nil)
	if !slices.EqualFunc(got.Rolls, want.Rolls, func(a, b RollLine) bool { return a.Value == b.Value }) {
		t.Errorf("%+v, want %+v", got.Rolls, want.Rolls)
	}
}

// BenchmarkPrior plays a rollout's player against those that evaluate every move, a game for
// each iteration, and reports its Elo with the luck taken off and half a 95% interval.
func BenchmarkPrior(b *testing.B) {
	for depth := 1; depth <= 2; depth++ {
		b.Run(fmt.Sprint("depth", depth), func(b *testing.B) {
			players, judge := [2]*rolloutPlayer{playerOf(b, movegen.Paranormal, 0), playerOf(b, movegen.Paranormal, depth)}, newSearcher(b)
			var scores []float64
			for number := uint64(0); b.Loop(); number++ {
				g, _ := playout.Seeded(1, number, judge.QuickJudge)
				tested := movegen.Color(number % 2)
				g.Players[tested], g.Players[tested.Other()] = players[0].choose, players[1].choose
				end, luck, _ := g.Play(b.Context(), movegen.Start(movegen.Paranormal))
				scores = append(scores, eval.ResultValue(end.Result(), tested).Score()-playout.LuckOf(tested, luck))
			}
			score := stats.MeanScore(scores)
			b.ReportMetric(stats.Elo(score.Value), "Elo")
			b.ReportMetric((stats.Elo(score.High)-stats.Elo(score.Low))/2, "±")
		})
	}
}
