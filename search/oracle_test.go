package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// oracle is plain expectiminimax, a step at a time, with no table, closed form or pruning.
type oracle struct {
	evaluator *eval.Evaluator // nil for a horizon
	// unfinished, unless nil, scores a game that goes past the horizon.
	unfinished func(s *movegen.State) float64
	nodes      int
	memory     *memory // may be nil
	// leaves are the latest states at the horizon, by their keys. Many rolls lead to the same.
	leaves [1024]visit
}

type visit struct {
	state movegen.State
	value float64
	depth int32
	next  int32 // in a memory, 1 + the index of another visit under the same hash
}

// memory holds values. It compares whole states, so that no key is trusted, and is far quicker than a map of them.
type memory struct {
	latest map[uint64]int32
	visits []visit
}

// recall returns what work gave for a state and a depth, and calls it the first time.
func (m *memory) recall(s *movegen.State, depth int, work func() float64) float64 {
	if m == nil {
		return work()
	}
	hash := s.Key() + uint64(depth)<<32 + uint64(s.Clock())
	for i := m.latest[hash]; i != 0; i = m.visits[i-1].next {
		if v := &m.visits[i-1]; int(v.depth) == depth && v.state == *s {
			return v.value
		}
	}
	value := work()
	m.visits = append(m.visits, visit{*s, value, int32(depth), m.latest[hash]})
	m.latest[hash] = int32(len(m.visits))
	return value
}

func newMemory() *memory { return &memory{latest: map[uint64]int32{}} }

// forget empties the memory, and returns it.
func (m *memory) forget() *memory {
	clear(m.latest)
	m.visits = m.visits[:0]
	return m
}

func (o *oracle) leaf(s *movegen.State) float64 {
	if o.unfinished == nil && o.evaluator == nil {
		return 0.5
	}
	v := &o.leaves[s.Key()%uint64(len(o.leaves))]
	if v.state != *s {
		if v.state = *s; o.unfinished != nil {
			v.value = o.unfinished(&v.state)
		} else {
			v.value = o.evaluator.Evaluate(&v.state).Score()
		}
	}
	return v.value
}

// value returns the score of the player whose turn it is.
func (o *oracle) value(s *movegen.State, depth int) float64 {
	if s.Phase() == movegen.Over {
		return eval.ResultValue(s.Result(), s.Side()).Score()
	}
	if depth == 0 {
		return o.leaf(s)
	}
	return o.memory.recall(s, depth, func() float64 { return o.expand(s, depth) })
}

func (o *oracle) expand(s *movegen.State, depth int) float64 {
	var sum, ways, best float64
	for _, st := range s.AppendSteps(make([]movegen.Step, 0, 64)) {
		v := o.after(s, movegen.Turn{st}, depth)
		if st.Type() == movegen.Roll {
			sum, ways = sum+v*float64(st.Ways()), ways+float64(st.Ways())
			best = sum / ways
		} else {
			o.nodes++
			best = max(best, v)
		}
	}
	return best
}

func (o *oracle) after(s *movegen.State, steps movegen.Turn, depth int) float64 {
	next := *s
	for _, st := range steps {
		next.Play(st)
	}
	if next.Side() == s.Side() {
		return o.value(&next, depth)
	}
	return 1 - o.value(&next, depth-1)
}

// Few pieces keep the oracle quick; the clocks bring the fifty-move draw within reach.
var smallFENs = []string{
	"4k2r/6P1/8/8/3p4/8/4P3/4K3 w k - 0 20",
	"7k/1P4pp/8/8/3n4/8/PP6/K7 w - - 0 20",
	"6k1/5ppp/1b6/8/8/2N5/5PPP/6K1 b - - 95 60",
	"k7/8/1n6/8/8/5N2/8/7K w - - 96 60",
}

func randomState(t *testing.T, v movegen.Variant, rng *rand.Rand) movegen.State {
	for {
		s := position(t, v, smallFENs[rng.IntN(len(smallFENs))])
		for steps := rng.IntN(14); steps > 0 && s.Phase() != movegen.Over; steps-- {
			s.Play(s.RandomStep(rng))
		}
		if s.Phase() != movegen.Over {
			return s
		}
	}
}

// skipIfShort spares the race detector what is slow and has only one thread.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}

func near(a eval.Value, b float64) bool { return math.Abs(a.Score()-b) < 2e-8 }

// Windows are found by bisection only from depth 2 on, below a root that has rolled.
func TestClosedFormsHoldAtDepth(t *testing.T) {
	skipIfShort(t)
	for v, depth := range map[movegen.Variant]int{movegen.Bad3: 3, movegen.Classic: 4, movegen.Bad2: 3, movegen.Bad2Retract: 3, movegen.Superperm: 4} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			roll := map[movegen.Variant]string{movegen.Bad3: "roll:156", movegen.Superperm: "roll:2"}[v]
			if roll == "" {
				roll = "roll:12"
			}
			for _, fen := range []string{"8/8/2k5/6p1/8/3K4/1P6/8 w - - 0 9", "k7/8/1n6/8/8/8/6P1/7K w - - 0 9"} {
				s, o := position(t, v, fen, roll), oracle{evaluator: eval.New(eval.Builtin(v, eval.Auto)), memory: newMemory()}
				got := newSearcher(t).Search(t.Context(), s, Limits{Depth: depth}, nil).Lines[0].Value
				if want := o.value(&s, depth); !near(got, want) {
					t.Errorf("%s: %f, want %f", fen, got.Score(), want)
				}
			}
		})
	}
}

// BenchmarkPruning compares the nodes of a search of dice to depth 5, all its
// passes together, with those of plain expectiminimax.
func BenchmarkPruning(b *testing.B) {
	for name, fen := range map[string]string{"start": startFEN, "middlegame": middlegameFEN, "kiwipete": kiwipeteFEN} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s, o := position(b, movegen.Dice, fen), oracle{}
				nodes := float64(newSearcher(b).Search(b.Context(), s, Limits{Depth: 5}, nil).Nodes)
				o.value(&s, 5)
				b.ReportMetric(nodes, "nodes")
				b.ReportMetric(float64(o.nodes)/nodes, "times-fewer")
			}
		})
	}
}
