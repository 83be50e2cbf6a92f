package search

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func configured(t testing.TB, mcts bool, threads int) *Searcher {
	s := newSearcher(t)
	s.UseMCTS(mcts)
	s.SetThreads(threads)
	return s
}

func TestEveryAnswerIsAWholeLegalChoice(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, v := range movegen.Variants() {
		rng, s := rand.New(rand.NewPCG(3, v.Fingerprint())), movegen.Start(v)
		searchers := []*Searcher{configured(t, false, 1), configured(t, true, 1), configured(t, false, 3), configured(t, true, 3)}
		for i := range map[bool]int{false: 300, true: 40}[testing.Short()] {
			if s.Phase() == movegen.Over {
				s = movegen.Start(v)
			}
			ctx := []context.Context{t.Context(), t.Context(), stopped}[i%3]
			limits := Limits{Nodes: 1 + rng.Uint64N(6000), MultiPV: 1 + rng.IntN(4), Handicap: max(0, rng.IntN(60)-40)}
			var last Report
			report := searchers[rng.IntN(4)].Search(ctx, s, limits, func(r Report) { last = r })
			if !reflect.DeepEqual(report, last) || len(report.Lines) == 0 || len(report.Lines) > limits.MultiPV {
				t.Fatalf("%v: returned %v after reporting %v", v, report, last)
			}
			for _, line := range report.Lines {
				mustPlay(t, s, line.PV)
				if end := mustPlay(t, s, line.Turn); end.IsToAct(s.Side()) || !slices.Equal(line.PV[:len(line.Turn)], line.Turn) {
					t.Fatalf("%v %s: %v with the line %v", v, s.FEN(), line.Turn, line.PV)
				}
			}
			s.Play(s.RandomStep(rng))
		}
	}
}

func TestNodeLimitedSearchesRepeat(t *testing.T) {
	for _, mcts := range []bool{false, true} {
		searcher := configured(t, mcts, 1)
		for _, v := range movegen.Variants() {
			s := position(t, v, middlegameFEN)
			s.Play(s.AppendSteps(nil)[1])
			var reports [2]Report
			for i := range reports {
				searcher.Clear()
				reports[i] = searcher.Search(t.Context(), s, Limits{Nodes: 30_000}, nil)
				reports[i].Elapsed = 0
			}
			if !reflect.DeepEqual(reports[0], reports[1]) || reports[0].Nodes < 30_000 || reports[0].Nodes > 30_300 {
				t.Errorf("%v, MCTS %t: %+v, then %+v", v, mcts, reports[0], reports[1])
			}
		}
	}
}

func TestThreadsFindTheSameValues(t *testing.T) {
	for _, v := range movegen.Variants() {
		rng, alone, together := rand.New(rand.NewPCG(4, v.Fingerprint())), configured(t, false, 1), configured(t, false, 4)
		for range 3 {
			s, limits := randomState(t, v, rng), Limits{Depth: map[bool]int{true: 4, false: 2}[v == movegen.Dice || v == movegen.Superperm]}
			if a, b := alone.Search(t.Context(), s, limits, nil), together.Search(t.Context(), s, limits, nil); a.Lines[0].Value != b.Lines[0].Value {
				t.Errorf("%v %s: %+v alone, %+v together", v, s.FEN(), a.Lines[0], b.Lines[0])
			}
		}
	}
}

// Three turns from the fifty-move draw, with few moves and none that resets the
// clock but taking the king, the whole game fits in the tree.
func TestMCTSSolvesASmallGameAndEnds(t *testing.T) {
	for _, v := range []movegen.Variant{movegen.Dice, movegen.Bad3, movegen.Superperm, movegen.Bad2} {
		fen := "8/8/8/8/8/k7/8/K7 w - - 97 80"
		if v == movegen.Bad2 {
			fen = "8/8/8/8/8/k7/8/K7 w - - 98 80"
		}
		s := position(t, v, fen)
		want := newSearcher(t).Search(t.Context(), s, Limits{Depth: 3, Horizon: true}, nil).Lines[0].Value
		for _, threads := range []int{1, 2} {
			if got := configured(t, true, threads).Search(t.Context(), s, Limits{}, nil).Lines[0].Value; !near(got, want.Score()) {
				t.Errorf("%v on %d threads: %f, want %f", v, threads, got.Score(), want.Score())
			}
		}
	}
}

func TestMCTSProvesWinsAndLosses(t *testing.T) {
	// With bare kings the roll is always a 6, so a king that stays beside the other is lost. Each search must end by itself.
	s := position(t, movegen.Dice, "8/8/8/8/8/8/1K6/k7 b - - 0 1", "roll:6")
	for only, want := range map[string]eval.Value{"a1b2": eval.Win, "a1a2": eval.Loss} {
		turn, _, _ := s.ParseTurn(only)
		if got := configured(t, true, 1).Search(t.Context(), s, Limits{Only: []movegen.Turn{turn}}, nil).Lines[0].Value; got != want {
			t.Errorf("%s: %f", only, got.Score())
		}
	}
}

func TestLowerLevelsErrMoreAndTheSeedRepeatsThem(t *testing.T) {
	s, searcher := position(t, movegen.Bad3, kiwipeteFEN, "roll:235"), newSearcher(t)
	truth := map[string]eval.Value{}
	all := searcher.Search(t.Context(), s, Limits{Depth: 3, MultiPV: MaxMultiPV}, nil).Lines
	for _, line := range all {
		truth[line.Turn.String()] = line.Value
	}
	var losses []float64
	for _, level := range []int{0, 10, 19} {
		loss, played := 0.0, map[string]bool{}
		for seed := range uint64(200) {
			limits := Limits{Handicap: MaxSkill - level, Seed: seed}
			turn := searcher.Search(t.Context(), s, limits, nil).Lines[0].Turn.String()
			if again := searcher.Search(t.Context(), s, limits, nil).Lines[0].Turn.String(); again != turn {
				t.Fatalf("level %d, seed %d: %s, then %s", level, seed, turn, again)
			}
			loss, played[turn] = loss+all[0].Value.Score()-truth[turn].Score(), true
		}
		if losses = append(losses, loss/200); level == 0 && len(played) < 2 {
			t.Errorf("every seed plays %v", played)
		}
	}
	// The loss goes with the handicap: a half, and a twentieth.
	if math.Abs(losses[1]/losses[0]-0.5) > 0.15 || losses[2] <= 0 || losses[2] > losses[0]/10 {
		t.Errorf("levels 0, 10 and 19 lose %v", losses)
	}
}

func TestTheLowestLevelTakesTheKing(t *testing.T) {
	s := position(t, movegen.Dice, "k7/8/8/8/8/8/8/R2q3K w - - 0 1", "roll:4")
	for seed := range uint64(20) {
		if turn := newSearcher(t).Search(t.Context(), s, Limits{Handicap: MaxSkill, Seed: seed}, nil).Lines[0].Turn; turn.String() != "a1a8" {
			t.Fatalf("seed %d: %v", seed, turn)
		}
	}
}

func ExampleSearcher_Search() {
	s, _ := movegen.ParseFEN(movegen.Paranormal, "4k3/2B5/8/8/8/2B5/8/1N2K3 w - - 0 1")
	_, _ = s.PlayToken("roll:2")
	searcher, _ := New(DefaultHash)
	best := searcher.Search(context.Background(), s, Limits{Depth: 3}, nil).Lines[0]
	fmt.Println(best.Turn, best.Value.Score())
	// Output: swap:b1c7,c7e8 1
}
