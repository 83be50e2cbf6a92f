package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/alea-chess/alea/movegen"
)

var startFENs = []string{
	"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	"r3k2r/1P4P1/8/2pP4/8/5n2/1p4p1/R3K2R w KQkq c6 0 20",
	"1b2r3/pp1pp1pp/3k4/1PP2PP1/1pp2pp1/4K3/PP1PP1PP/3R2B1 w - - 0 1",
	"8/8/5k2/8/1n6/2N5/PPP5/R3K2R w KQ - 0 1",
	"8/2p2p2/8/R2P2Pk/K1p2p1r/8/1P2P3/8 b - - 0 1",
	"8/8/8/8/8/2n5/P6P/R3K2k w Q - 0 1",
}

// forEachTurn visits the starts of turns along seeded random games.
func forEachTurn(t *testing.T, turns int, visit func(t *testing.T, s *movegen.State)) {
	for _, v := range movegen.Variants() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(v.Fingerprint(), 1))
			for visited := 0; visited < turns; {
				s, err := movegen.ParseFEN(v, startFENs[rng.IntN(len(startFENs))])
				for steps := 10 << rng.IntN(4); err == nil && steps > 0 && s.Phase() != movegen.Over; steps-- {
					if s.FirstRollDue() && s.Pieces(s.Side(), movegen.King) != 0 {
						visit(t, &s)
						visited++
					}
					s.Play(s.RandomStep(rng))
				}
			}
		})
	}
}

// withColorsSwapped mirrors a FEN's ranks and swaps its colours.
func withColorsSwapped(fen string) string {
	swapCase := func(r rune) rune { return unicode.ToUpper(r) + unicode.ToLower(r) - r }
	flipRanks := func(r rune) rune {
		if unicode.IsDigit(r) {
			return '1' + '8' - r
		}
		return r
	}
	fields := strings.Fields(fen)
	ranks := strings.Split(strings.Map(swapCase, fields[0]), "/")
	slices.Reverse(ranks)
	fields[0], fields[1] = strings.Join(ranks, "/"), map[string]string{"w": "b", "b": "w"}[fields[1]]
	fields[2], fields[3] = strings.Map(swapCase, fields[2]), strings.Map(flipRanks, fields[3])
	if len(fields) == 7 {
		fields[6] = strings.Map(flipRanks, fields[6])
	}
	return strings.Join(fields, " ")
}

func mustParse(t *testing.T, v movegen.Variant, fen string) *movegen.State {
	t.Helper()
	s, err := movegen.ParseFEN(v, fen)
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func TestColoursAreValuedAlike(t *testing.T) {
	evaluators := map[movegen.Variant]*Evaluator{}
	for _, v := range movegen.Variants() {
		evaluators[v] = New(randomWeights(v))
	}
	forEachTurn(t, 500, func(t *testing.T, s *movegen.State) {
		e, v := evaluators[s.Variant()], s.Variant()
		if a, b := e.Evaluate(mustParse(t, v, s.FEN())), e.Evaluate(mustParse(t, v, withColorsSwapped(s.FEN()))); a != b {
			t.Fatalf("%s is worth %d, and %d with colours swapped", s.FEN(), a, b)
		}
	})
}

func TestAtLeastIsExactOrALowerBoundPastTheThreshold(t *testing.T) {
	forEachTurn(t, 500, func(t *testing.T, s *movegen.State) {
		e := New(Builtin(s.Variant(), Network))
		if exact, lazy := e.Evaluate(s), e.AtLeast(s, 0); lazy != exact && (lazy < 0 || lazy > exact) {
			t.Fatalf("%s: %d for the exact %d", s.FEN(), lazy, exact)
		}
	})
}

func TestAQueenMoreIsBetter(t *testing.T) {
	for _, v := range movegen.Variants() {
		ahead := New(Builtin(v, Network)).Evaluate(mustParse(t, v, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"))
		behind := New(Builtin(v, Network)).Evaluate(mustParse(t, v, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - - 0 1"))
		if ahead <= behind {
			t.Errorf("%v: %f with a queen more, %f with one less", v, ahead.Score(), behind.Score())
		}
	}
}

func TestSquashIsTheLogisticCurve(t *testing.T) {
	for logit := int32(-maxLogit); logit <= maxLogit; logit++ {
		if got, want := logistic(logit).Score(), 1/(1+math.Exp(-float64(logit)/logitUnit)); math.Abs(got-want) > 1e-5 {
			t.Fatalf("logistic(%d) = %f, want %f", logit, got, want)
		}
	}
	if logistic(1<<30) >= Win || logistic(-1<<30) <= Loss {
		t.Error("an estimate must never pass for a certain result")
	}
}

func TestCentipawns(t *testing.T) {
	for v, want := range map[Value]int{0: 0, Win: 9999, Loss: -9999, Win / 2: 191, -Win / 2: -191} {
		if got := v.Centipawns(); got != want {
			t.Errorf("a score of %f is %d cp, want %d", v.Score(), got, want)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	for _, v := range movegen.Variants() {
		s, _ := movegen.ParseFEN(v, "r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2NB1N2/PP3PPP/R2Q1RK1 b - - 3 11")
		e := New(Builtin(v, Network))
		b.Run(v.String(), func(b *testing.B) {
			for b.Loop() {
				e.Evaluate(&s)
			}
		})
	}
}
