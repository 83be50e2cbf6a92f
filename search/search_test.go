package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/dolthub/swiss"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

const (
	startFEN      = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	kiwipeteFEN   = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	middlegameFEN = "r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2NB1N2/PP3PPP/R2Q1RK1 b - - 3 11"
)

func position(t testing.TB, v movegen.Variant, fen string, tokens ...string) movegen.State {
	t.Helper()
	s, err := movegen.ParseFEN(v, fen)
	if err != nil {
		t.Fatal(err)
	}
	for _, token := range tokens {
		if _, err := s.PlayToken(token); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func newSearcher(t testing.TB) *Searcher {
	t.Helper()
	s, err := New(8)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustPlay(t *testing.T, s movegen.State, steps []movegen.Step) movegen.State {
	t.Helper()
	for _, st := range steps {
		if !slices.Contains(s.AppendSteps(nil), st) {
			t.Fatalf("%v of %v is illegal in %s", st, steps, s.FEN())
		}
		s.Play(st)
	}
	return s
}

func TestNoAllocationPerNode(t *testing.T) {
	skipIfShort(t)
	for _, v := range movegen.Variants() {
		for _, fen := range []string{startFEN, middlegameFEN} {
			searcher, s := newSearcher(t), position(t, v, fen)
			s.Play(s.AppendSteps(nil)[1])
			allocations := testing.AllocsPerRun(1, func() {
				searcher.Clear()
				searcher.Search(t.Context(), s, Limits{Nodes: 200_000}, nil)
			})
			if allocations > 200 {
				t.Errorf("%v %s: %.0f allocations in 200,000 nodes", v, fen, allocations)
			}
		}
	}
}

func TestTakesTheKingWithoutListingAMillionTurns(t *testing.T) {
	for _, fen := range []string{"qqqqkqqq/8/8/8/8/8/8/QQQQKQQQ w - - 0 1", "qqqqkqqq/pppppppp/8/8/8/8/8/QQQQKQQQ w - - 0 1"} {
		s := position(t, movegen.Triple, fen, "roll:555")
		report := newSearcher(t).Search(t.Context(), s, Limits{}, nil)
		if end := mustPlay(t, s, report.Lines[0].Turn); end.Result() != movegen.WhiteWins || report.Nodes > 20_000 {
			t.Errorf("%v after %d nodes", report.Lines[0].Turn, report.Nodes)
		}
	}
}

func TestAShortListStaysExact(t *testing.T) {
	s := position(t, movegen.Triple, "7k/6pp/8/8/3n4/8/PP6/K2R1Q2 w - - 0 20", "roll:146")
	searcher := newSearcher(t)
	want := searcher.Search(t.Context(), s, Limits{Depth: 2, Horizon: true}, nil).Lines[0].Value
	searcher.Clear()
	root := searcher.threads.workers[0].newChoiceRoot(&s, 1, nil, maxRootChoices)
	root.choices, root.partial = root.choices[:1], true
	if root.search(pass{depth: 2}); root.choices[0].value != want {
		t.Errorf("%f, want %f", root.choices[0].value.Score(), want.Score())
	}
}

func TestAnOverflowingListKeepsTheBest(t *testing.T) {
	s, searcher := position(t, movegen.Triple, middlegameFEN, "roll:125"), newSearcher(t)
	limits := Limits{Depth: 1, MultiPV: 20}
	want := searcher.Search(t.Context(), s, limits, nil).Lines
	root := searcher.threads.workers[0].newChoiceRoot(&s, limits.MultiPV, nil, 1)
	sameValue := func(c candidate, line Line) bool { return c.value == line.Value }
	if !root.partial || !slices.EqualFunc(root.best(), want, sameValue) || !slices.IsSortedFunc(want, func(a, b Line) int { return int(b.Value - a.Value) }) {
		t.Errorf("overflowed: %t; %v, want %v", root.partial, root.best(), want)
	}
}

func TestRootListsEachDistinctTurnOnce(t *testing.T) {
	s := position(t, movegen.Triple, startFEN, "roll:223")
	ends := map[string]bool{}
	for _, first := range s.AppendSteps(nil) {
		next := mustPlay(t, s, []movegen.Step{first})
		for _, second := range next.AppendSteps(nil) {
			end := mustPlay(t, next, []movegen.Step{second})
			ends[end.FEN()] = true
		}
	}
	if lines := newSearcher(t).Search(t.Context(), s, Limits{Depth: 1, MultiPV: MaxMultiPV}, nil).Lines; len(lines) != len(ends) {
		t.Errorf("%d lines for %d distinct turns", len(lines), len(ends))
	}
}

func TestRollsAverageToTheValue(t *testing.T) {
	for _, v := range movegen.Variants() {
		report := newSearcher(t).Search(t.Context(), position(t, v, kiwipeteFEN), Limits{Depth: 1}, nil)
		var chance, mean float64
		for _, r := range report.Rolls {
			chance, mean = chance+r.Chance, mean+r.Chance*r.Value.Score()
		}
		if math.Abs(chance-1) > 1e-12 || !near(report.Lines[0].Value, mean) {
			t.Errorf("%v: chances sum to %f, mean %f, value %f", v, chance, mean, report.Lines[0].Value.Score())
		}
	}
}

func TestValueEqualsSearch(t *testing.T) {
	for _, v := range movegen.Variants() {
		rng, searcher := rand.New(rand.NewPCG(9, v.Fingerprint())), newSearcher(t)
		for range 25 {
			s := randomState(t, v, rng)
			if got, want := searcher.Value(s, 1), searcher.Search(t.Context(), s, Limits{Depth: 1}, nil).Lines[0].Value; !near(got, want.Score()) {
				t.Fatalf("%v %s with %v: %f, want %f", v, s.FEN(), s.Hand(), got.Score(), want.Score())
			}
		}
	}
}

func TestClockIsNeverOverspent(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	ms := func(most int) time.Duration { return time.Duration(rng.IntN(most)>>rng.IntN(14)) * time.Millisecond }
	for range 10_000 {
		c := Clock{Remaining: ms(100_000) - 5*time.Millisecond, Increment: ms(100_000), TurnsToGo: rng.IntN(4), Overhead: ms(100)}
		turns := 7 + rng.IntN(14)
		target, limit := c.share(turns, false)
		_, first := c.share(turns, true)
		if usable := max(0, c.Remaining-c.Overhead); target < 0 || target > limit || limit > usable || 2*first > usable {
			t.Fatalf("%+v: target %v, limit %v, %v before a re-roll", c, target, limit, first)
		}
	}
}

func TestTableKeepsBothBoundsAndRejectsTornEntries(t *testing.T) {
	table := newSearcher(t).table
	const key = 0x123456789abcdef
	table.storeBounds(key, 3, -5, 7)
	if lower, upper := table.bounds(key); lower != -5 || upper != 7 {
		t.Errorf("bounds %d and %d", lower, upper)
	}
	table.bucket(key)[0].data.Add(1)
	if lower, upper := table.bounds(key); lower != eval.Loss || upper != eval.Win {
		t.Errorf("a torn entry gave %d and %d", lower, upper)
	}
}

func TestHashThatCannotBeHadKeepsTheOldTable(t *testing.T) {
	searcher := newSearcher(t)
	old := searcher.table
	if err := searcher.SetHash(1 << 30); err == nil || searcher.table != old || len(old.buckets) == 0 {
		t.Errorf("error %v, table %p for %p", err, searcher.table, old)
	}
}

// The swiss map leans on internals of the runtime, which a new Go may change.
func TestSwissMapAgreesWithTheBuiltin(t *testing.T) {
	rng, got, want := rand.New(rand.NewPCG(1, 1)), swiss.NewMap[uint64, int](4), map[uint64]int{}
	for i := range 50_000 {
		key := rng.Uint64N(20_000) * spreadBits
		a, inGot := got.Get(key)
		if b, inWant := want[key]; a != b || inGot != inWant || got.Count() != len(want) {
			t.Fatalf("step %d: %d, %t; want %d, %t", i, a, inGot, b, inWant)
		}
		got.Put(key, i)
		want[key] = i
	}
}
