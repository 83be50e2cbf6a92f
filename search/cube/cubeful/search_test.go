package cubeful

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func allGames(t *testing.T) []movegen.Variant {
	house, err := movegen.ReadRules("../../../movegen/testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	return append(movegen.Variants(), house...)
}

// oracle is plain expectiminimax over the rules of the cube, for one place of it at a time.
type oracle struct {
	leaf  func(s *movegen.State, c Cube) float64
	known map[question]float64
}

type question struct {
	state movegen.State
	cube  Cube
	depth int
}

func (o oracle) rolling(s movegen.State, c Cube, depth int) float64 {
	if depth == 0 {
		return o.leaf(&s, c)
	}
	best, ok := o.known[question{s, c, depth}]
	if ok {
		return best
	}
	best, sum, ways := -1.0, 0.0, 0.0
	for _, step := range s.AppendSteps(nil) {
		next := s
		next.Play(step)
		var equity float64
		switch {
		case next.Phase() == movegen.Over:
			equity = 2*eval.ResultValue(next.Result(), s.Side()).Score() - 1
		case next.Side() == s.Side():
			equity = o.rolling(next, c, depth)
		default:
			equity = -o.mayDouble(next, c.Reversed(), depth-1)
		}
		best, sum, ways = max(best, equity), sum+equity*float64(step.Ways()), ways+float64(step.Ways())
	}
	if s.Phase() == movegen.Rolling {
		best = sum / ways
	}
	o.known[question{s, c, depth}] = best
	return best
}

func (o oracle) mayDouble(s movegen.State, c Cube, depth int) float64 {
	kept := o.rolling(s, c, depth)
	if c == Opponent || c == None {
		return kept
	}
	taken, passed := 2*o.rolling(s, Opponent, depth), 1.0
	return max(kept, min(taken, passed))
}

func expectOracle(t *testing.T, s movegen.State, depth int, got Equities, leaf func(*movegen.State, Cube) float64) {
	t.Helper()
	o := oracle{leaf, map[question]float64{}}
	for c := range got {
		if want := o.rolling(s, Cube(c), depth); math.Abs(got[c]-want) > 1e-9 {
			t.Fatalf("%v, %s at depth %d, cube %d: %v, and the oracle has %v", s.Variant(), s.FEN(), depth, c, got[c], want)
		}
	}
}

func (x *Searcher) modelLeaf(s *movegen.State, c Cube) float64 { return x.model.Rolling(x.leaf(s))[c] }

// sparse returns a position with some men on a small part of the board, where they meet.
func sparse(v movegen.Variant, men string, clock int, rng *rand.Rand) movegen.State {
	for {
		board := []byte(strings.Repeat("11111111/", 8))
		for i, place := range rng.Perm(25)[:len(men)] {
			board[place/5*9+place%5] = men[i]
		}
		s, err := movegen.ParseFEN(v, fmt.Sprintf("%s w - - %d 80", board[:71], clock))
		if err == nil && s.Phase() != movegen.Over {
			return s
		}
	}
}

// An exact value must be the same whatever is made of the leaves.
func TestValuesBeforeTheDrawAreExact(t *testing.T) {
	for _, v := range allGames(t) {
		t.Run(v.String(), func(t *testing.T) {
			x, rng, exact, open := New(eval.Builtin(v, eval.Auto), Fitted(v)), rand.New(rand.NewPCG(1, 2)), 0, 0
			rules, positions := v.Rules(), 12
			if rules.Family == movegen.Spending { // the oracle is slow
				positions = map[int]int{2: 6, 3: 2}[rules.Dice]
			}
			for i := range positions {
				depth := 1 + i%2
				s := sparse(v, []string{"KNk", "Kk", "KBkn"}[i%3], movegen.DrawClock-depth, rng)
				got, _ := x.Search(s, depth)
				expectOracle(t, s, depth, got.Equities, x.modelLeaf)
				if !got.Exact {
					open++
					continue
				}
				exact++
				for _, leaf := range []float64{-1, 1} {
					expectOracle(t, s, depth, got.Equities, func(*movegen.State, Cube) float64 { return leaf })
				}
			}
			// Where moves are counted a pass does not advance the clock, and with retraction a king may come back.
			if exact == 0 && !rules.CountsMoves && !rules.Retract {
				t.Errorf("no value was exact, and %d were open", open)
			}
		})
	}
}

func TestRedoublesBeforeTheDraw(t *testing.T) {
	rng, cubeMattered := rand.New(rand.NewPCG(3, 4)), 0
	for _, v := range []movegen.Variant{movegen.Dice, movegen.Classic} {
		x := New(eval.Builtin(v, eval.Auto), Fitted(v))
		for range 12 {
			s := sparse(v, "KNkn", 97, rng)
			got, _ := x.Search(s, 3)
			if got.Exact {
				expectOracle(t, s, 3, got.Equities, func(*movegen.State, Cube) float64 { return 1 })
				if got.Equities[Own] > got.Equities[Opponent]+0.01 {
					cubeMattered++
				}
			}
		}
	}
	if cubeMattered == 0 {
		t.Error("in no position did it matter who has the cube")
	}
}

func TestOneTurnEqualsTheOracleInPlay(t *testing.T) {
	for _, v := range allGames(t) {
		x, rng, s := New(eval.Builtin(v, eval.Auto), Fitted(v)), rand.New(rand.NewPCG(5, 6)), movegen.Start(v)
		if v.Rules().ThreeMoves() {
			s = sparse(v, "KNkb", 0, rng) // the oracle is slow
		}
		for turn := 0; turn < 12 && s.Phase() != movegen.Over; turn++ {
			if turn%4 == 3 || turn == 0 {
				got, _ := x.Search(s, 1)
				expectOracle(t, s, 1, got.Equities, x.modelLeaf)
			}
			for side := s.Side(); s.Side() == side && s.Phase() != movegen.Over; {
				s.Play(s.RandomStep(rng))
			}
		}
	}
}

func TestTheFilterKeepsTheBestTurnsAndProvesNothing(t *testing.T) {
	s, _ := movegen.ParseFEN(movegen.Dice, "r1bqk2r/ppp2ppp/2n2n2/2bpp3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 6")
	x := New(eval.Builtin(movegen.Dice, eval.Auto), Fitted(movegen.Dice))
	got, _ := x.Search(s, 2)
	want := oracle{x.modelLeaf, map[question]float64{}}.rolling(s, Centre, 2)
	if got.Exact || got.Equities[Centre] > want+1e-9 || got.Equities[Centre] < want-0.02 {
		t.Errorf("%+v, and the oracle has %v", got, want)
	}
}

func TestAHaltedSearchLeavesNothingWrong(t *testing.T) {
	weights, s := eval.Builtin(movegen.Bad3, eval.Auto), movegen.Start(movegen.Bad3)
	want, _ := New(weights, Model{Efficiency: 0.6}).Search(s, 2)
	x := New(weights, Model{Efficiency: 0.6})
	x.Halt = func() bool { return x.Nodes > 3000 }
	if _, finished := x.Search(s, 2); finished {
		t.Fatal("it was not halted")
	}
	x.Halt = nil
	if got, _ := x.Search(s, 2); got != want {
		t.Errorf("%v, not %v", got, want)
	}
}

func TestTheModelIsOrderedAndMonotone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Model{rapid.Float64Range(0, 1).Draw(t, "efficiency"), rapid.Float64Range(0, 1).Draw(t, "tilt"), rapid.Float64Range(-1, 0.5).Draw(t, "stretch")}
		l := Leaf{Win: rapid.Float64Range(0, 1).Draw(t, "win"), Rest: rapid.Float64Range(-1, 1).Draw(t, "rest")}
		e, quiet := m.Rolling(l), m.Rolling(Leaf{Rest: rapid.Float64Range(-1, l.Rest).Draw(t, "less")})
		for _, chain := range [][]float64{{-1, e[Opponent], e[Centre], e[Own], 1}, {e[Opponent], e[None], e[Own]}, {quiet[Centre], e[Centre]}, {quiet[Own], e[Own]}, {quiet[Opponent], e[Opponent]}} {
			for i := range chain[1:] {
				if chain[i] > chain[i+1]+tie {
					t.Fatalf("%v is out of order", chain)
				}
			}
		}
	})
}

// Keeler and Spencer's game without jumps is doubled and passed at 80%.
func TestALiveCubeIsCashedAtFourFifths(t *testing.T) {
	e := Model{Efficiency: 1}.Rolling(Leaf{Rest: 0.6})
	if math.Abs(e.Take()-1) > tie || math.Abs(e[Centre]-1) > tie {
		t.Error(e)
	}
}

func TestATiltFavoursTheLeadersCube(t *testing.T) {
	leaf := Leaf{Rest: 0.4}
	got := Model{Efficiency: 0.6, Tilt: 0.5}.Rolling(leaf)
	for c, efficiency := range [None]float64{Centre: 0.8, Own: 0.8, Opponent: 0.4} {
		if want := (Model{Efficiency: efficiency}).Rolling(leaf)[c]; math.Abs(got[c]-want) > tie {
			t.Errorf("cube %d: %v, not %v", c, got[c], want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	x, s := New(eval.Builtin(movegen.Bad3, eval.Auto), Model{Efficiency: 0.6}), movegen.Start(movegen.Bad3)
	b.ReportAllocs()
	for b.Loop() {
		clear(x.known[:])
		x.Search(s, 2)
	}
}
