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
	"github.com/alea-chess/alea/movegen"
)

func withEndgames(t testing.TB) *Searcher {
	s := newSearcher(t)
	s.UseEndgames(true)
	return s
}

// These values were worked out independently of the solver.
func TestKnownEndgamesOfDice(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	searcher := withEndgames(t)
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
func checkEndgame(t testing.TB, v movegen.Variant, kind movegen.Kind) {
	order, searcher, rng := orderEndgame(v, kind), withEndgames(t), rand.New(rand.NewPCG(7, uint64(kind)))
	<-order.done
	for i := range 60 {
		s := randomEnding(v, kind, []int{0, 99, 98, rng.IntN(100)}[i%4], rng)
		o := oracle{memory: map[visit]float64{}, unfinished: func(end *movegen.State) float64 { return order.value(end).Score() }}
		if got, want := order.value(&s).Score(), o.value(&s, 1); math.Abs(got-want) > 3e-7 {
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
	best, want := searcher.Search(t.Context(), s, Limits{Nodes: 100_000}, nil).Lines[0], o.value(&s, 1)
	if chosen := o.after(&s, best.Turn, 1); math.Abs(best.Value.Score()-want) > 1e-6 || chosen < want-1e-6 {
		t.Fatalf("%s with %v: %v is given %f and worth %f; the best is worth %f", s.FEN(), s.Hand(), best.Turn, best.Value.Score(), chosen, want)
	}
}

func TestEndgamesObeyTheRules(t *testing.T) {
	skipIfShort(t)
	for v, kind := range map[movegen.Variant]movegen.Kind{
		movegen.Dice: movegen.Pawn, movegen.Bad3: movegen.Knight, movegen.Classic: movegen.Rook,
		movegen.Bad2: bareKings, movegen.Superperm: bareKings, movegen.Triple: movegen.Knight,
	} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			checkEndgame(t, v, kind)
		})
	}
}

func TestNoSearchWaitsForAnEndgamePastItsLimit(t *testing.T) {
	// While this is locked, the endgame of a new game cannot be solved.
	v, err := movegen.ParseVariant(`k = { base = "dice", castling = "none" }`)
	if err != nil {
		t.Fatal(err)
	}
	endgames.solving.Lock()
	defer endgames.solving.Unlock()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	s, searcher := position(t, v, "4k3/8/8/8/8/8/8/4K3 w", "roll:6"), withEndgames(t)
	for i, limits := range []Limits{{MoveTime: time.Millisecond}, {Clock: &Clock{Remaining: 20 * time.Millisecond}}, {Depth: 2}, {Handicap: 1}, {}} {
		ctx := t.Context()
		if i == 4 {
			ctx = stopped
		}
		if line := searcher.Search(ctx, s, limits, nil).Lines[0]; len(line.Turn) != 1 || line.Value == eval.Loss {
			t.Errorf("%+v: %+v", limits, line)
		}
	}
}

func TestAnEndgameOutlastsThoseThatItWaitsFor(t *testing.T) {
	// As with cascades, none can be turned, so only two fit.
	var recent []*endgameOrder
	kept := func(want ...movegen.Kind) {
		t.Helper()
		if !slices.EqualFunc(recent, want, func(o *endgameOrder, kind movegen.Kind) bool { return o.kind == kind }) {
			t.Fatalf("%d are kept, want %v", len(recent), want)
		}
	}
	for kind := movegen.Pawn; kind <= movegen.Queen; kind++ {
		o := &endgameOrder{endgame: &endgame{kind: kind}, done: make(chan struct{})}
		recent = withNewest(recent, o)
		if kind != movegen.Pawn {
			close(o.done)
		}
	}
	kept(movegen.Pawn, movegen.Rook, movegen.Queen)
	recent = withNewest(recent, recent[0])
	kept(movegen.Queen, movegen.Pawn)
}

// BenchmarkEndgames solves every endgame, and checks it. The time includes that of the exits.
func BenchmarkEndgames(b *testing.B) {
	for _, v := range movegen.Variants() {
		rules, start := v.Rules(), position(b, v, "4k3/8/8/8/8/8/8/4K3 w")
		for _, kind := range []movegen.Kind{movegen.Queen, movegen.Pawn} {
			if hasEndgame(&start, &rules) {
				b.Run(fmt.Sprint(v, "/", kind), func(b *testing.B) {
					for b.Loop() {
						endgames.recent = nil
						checkEndgame(b, v, kind)
					}
				})
			}
		}
	}
}
