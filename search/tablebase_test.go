package search

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

func withSolver(t testing.TB) *Searcher {
	s := newSearcher(t)
	s.SolveEndgames(true)
	return s
}

// These values were worked out independently of the solver.
func TestKnownEndgamesOfDice(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	searcher := newSearcher(t)
	searcher.UseSolver(&Solver{Cache: cacheInMemory{}}) // the pawn's ending needs all the others
	for board, want := range map[string]float64{"8/3QK3": 0.877, "8/R3K3": 0.557, "4P3/4K3": 0.210, "8/4K3": 0.5} {
		s := position(t, movegen.Dice, "4k3/8/8/8/8/8/"+board+" w")
		if got := searcher.Search(t.Context(), s, Limits{Nodes: 100_000}, nil).Lines[0].Value.Score(); math.Abs(got-want) > 0.0005 {
			t.Errorf("%s: %f, want %.3f", board, got, want)
		}
	}
	s := position(t, movegen.Dice, "1Q6/8/k7/5K2/8/8/8/8 b", "roll:6")
	if best := searcher.Search(t.Context(), s, Limits{Nodes: 100_000}, nil).Lines[0]; best.Turn.String() == "a6a5" || math.Abs(best.Value.Score()-0.25) > 0.0005 {
		t.Errorf("%v, %f", best.Turn, best.Value.Score())
	}
	checkEndgame(t, searcher, movegen.Dice, movegen.Pawn)
}

// randomEnding puts the men anywhere, for either owner.
func randomEnding(v movegen.Variant, kind movegen.Kind, clock int, rng *rand.Rand) movegen.State {
	for {
		letters, fen := []string{"Kk" + "PNBRQ1"[kind:kind+1], "Kk" + "pnbrq1"[kind:kind+1]}[rng.IntN(2)], []byte("11111111/11111111/11111111/11111111/11111111/11111111/11111111/11111111")
		for i, sq := range rng.Perm(64)[:3] {
			fen[sq/8*9+sq%8] = letters[i]
		}
		if s, err := movegen.ParseFEN(v, fmt.Sprintf("%s %c - - %d 70", fen, "wb"[rng.IntN(2)], clock)); err == nil && s.Phase() != movegen.Over {
			return s
		}
	}
}

// checkEndgame requires each value to be what the plain oracle makes of the values one turn later.
func checkEndgame(t testing.TB, searcher *Searcher, v movegen.Variant, kind movegen.Kind) {
	rng := rand.New(rand.NewPCG(7, uint64(kind)))
	solved, err := searcher.solver.Solve(t.Context(), v, kind)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 60 {
		s := randomEnding(v, kind, []int{0, 99, 98, rng.IntN(100)}[i%4], rng)
		o := oracle{memory: newMemory(), unfinished: func(end *movegen.State) float64 { return solved.value(end).Score() }}
		if got, want := solved.value(&s).Score(), o.value(&s, 1); math.Abs(got-want) > 3e-7 {
			t.Fatalf("%s: %f, want %f", s.FEN(), got, want)
		}
		checkSearchOfEndgame(t, searcher, &o, s)
		if s.Phase() == movegen.Rolling {
			s.Play(s.RandomStep(rng))
			checkSearchOfEndgame(t, searcher, &o, s)
		}
	}
}

// checkSearchOfEndgame requires the exact value, and a choice that loses nothing.
func checkSearchOfEndgame(t testing.TB, searcher *Searcher, o *oracle, s movegen.State) {
	report := searcher.Search(t.Context(), s, Limits{Nodes: 100_000}, nil)
	best, want := report.Lines[0], o.value(&s, 1)
	if chosen := o.after(&s, best.Turn, 1); !report.Exact || math.Abs(best.Value.Score()-want) > 1e-6 || chosen < want-1e-6 {
		t.Fatalf("%s with %v: %v is given %f and worth %f; the best is worth %f", s.FEN(), s.Hand(), best.Turn, best.Value.Score(), chosen, want)
	}
}

func TestEndgamesObeyTheRules(t *testing.T) {
	skipIfShort(t)
	for v, kind := range map[movegen.Variant]movegen.Kind{
		movegen.Bad3: movegen.Knight, movegen.Classic: movegen.Rook,
		movegen.Bad2: endgame.BareKings, movegen.Superperm: endgame.BareKings, movegen.Triple: movegen.Knight,
	} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			checkEndgame(t, withSolver(t), v, kind)
		})
	}
}

// The exact values are the solver's. No search here has one.
func TestEverySearchKnowsTheEndgames(t *testing.T) {
	for _, c := range []struct {
		variant movegen.Variant
		fen     string
		exact   float64
	}{
		{movegen.Dice, "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", 0.179},
		{movegen.Classic, "4k3/8/8/8/8/8/8/4KN2 w - - 0 1", 0.882},
		{movegen.Classic, "4k3/8/8/8/8/8/8/4KN2 w - - 85 60", 0.560},
	} {
		for _, mcts := range []bool{false, true} {
			for _, limits := range []Limits{{Depth: 1}, {Depth: 3}, {Nodes: 20_000}} {
				report := configured(t, mcts, 1).Search(t.Context(), position(t, c.variant, c.fen), limits, nil)
				if got := report.Lines[0].Value.Score(); math.Abs(got-c.exact) > 0.01 || report.Exact {
					t.Errorf("%v %s, MCTS %t, %+v: %.3f, exact %t; want about %.3f", c.variant, c.fen, mcts, limits, got, report.Exact, c.exact)
				}
			}
		}
	}
}

func TestAnEndgameIsNotMistakenForItselfAtAnotherClock(t *testing.T) {
	early, late := position(t, movegen.Classic, "4k3/8/8/8/8/8/8/4KN2 w - - 0 60"), position(t, movegen.Classic, "4k3/8/8/8/8/8/8/4KN2 w - - 70 60")
	used := newSearcher(t)
	used.Value(early, 3)
	if got, want := used.Value(late, 3), newSearcher(t).Value(late, 3); got != want {
		t.Errorf("%f after another search, %f afresh", got.Score(), want.Score())
	}
}

// Play with several moves a turn also values turns that it only imagines, which may pass the draw.
func TestPlayReachesTheDrawInAnEndgame(t *testing.T) {
	for _, v := range []movegen.Variant{movegen.Bad2, movegen.Triple} {
		s := position(t, v, "4k3/8/8/8/8/8/4P3/K7 w - - 97 60", map[movegen.Variant]string{movegen.Bad2: "roll:55", movegen.Triple: "roll:236"}[v])
		if report := newSearcher(t).Search(t.Context(), s, Limits{Nodes: 20_000}, nil); report.Depth < 3 {
			t.Errorf("%v: %+v", v, report)
		}
	}
}

func TestOnlyASearchWithTimeToWaitSolves(t *testing.T) {
	s, searcher := position(t, movegen.Dice, "4k3/8/8/8/8/8/4P3/4K3 w", "roll:6"), newSearcher(t)
	searcher.UseSolver(&Solver{Progress: func(float64) { t.Fatal("the solver was begun") }})
	for _, limits := range []Limits{{MoveTime: time.Millisecond}, {Clock: &Clock{Remaining: 20 * time.Millisecond}}, {Depth: 2}, {Handicap: 1}} {
		if report := searcher.Search(t.Context(), s, limits, nil); report.Exact || len(report.Lines[0].Turn) != 1 {
			t.Errorf("%+v: %+v", limits, report)
		}
	}
}

func TestAStopEndsTheSolver(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var shares []float64
	searcher := newSearcher(t)
	searcher.UseSolver(&Solver{Progress: func(share float64) {
		if shares = append(shares, share); len(shares) == 10 {
			stop()
		}
	}})
	report := searcher.Search(ctx, position(t, movegen.Triple, "4k3/8/8/8/8/8/4P3/4K3 w", "roll:166"), Limits{}, nil)
	if report.Exact || len(report.Lines[0].Turn) != 3 || len(shares) != 11 || shares[10] != 1 || !slices.IsSorted(shares) {
		t.Errorf("%+v after the shares %v", report, shares)
	}
}

type cacheInMemory map[string][]byte

func (c cacheInMemory) Store(name string, data []byte) { c[name] = slices.Clone(data) }

func (c cacheInMemory) Load(name string, data []byte) bool {
	for i := range data {
		data[i] = 7 // as a damaged file would leave it
	}
	return copy(data, c[name]) == len(data)
}

func TestACacheChangesOnlyTheWork(t *testing.T) {
	solve := func(s Solver) (values []eval.Value, worked bool) {
		s.Progress = func(float64) { worked = true }
		solved, err := s.Solve(t.Context(), movegen.Classic, endgame.BareKings)
		if err != nil {
			t.Fatal(err)
		}
		return solved.values, worked
	}
	want, _ := solve(Solver{})
	cache := cacheInMemory{}
	for _, wantWork := range []bool{true, false} {
		if got, worked := solve(Solver{Cache: cache}); worked != wantWork || !slices.Equal(got, want) {
			t.Errorf("worked %t, want %t; or the values differ", worked, wantWork)
		}
	}
}

// BenchmarkEndgames solves every endgame, and checks it. The time includes that of the exits.
func BenchmarkEndgames(b *testing.B) {
	for _, v := range movegen.Variants() {
		for _, kind := range []movegen.Kind{movegen.Queen, movegen.Pawn} {
			if endgame.Covers(v.Rules()) {
				b.Run(fmt.Sprint(v, "/", kind), func(b *testing.B) {
					for b.Loop() {
						checkEndgame(b, withSolver(b), v, kind)
					}
				})
			}
		}
	}
}
