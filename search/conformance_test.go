package search

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// everyGame returns the built-in games, the examples of house rules, and some drawn at random.
func everyGame(t testing.TB) []movegen.Variant {
	t.Helper()
	all := movegen.Variants()
	for _, name := range []string{"house-rules.toml", "odd-rules.toml"} {
		house, err := movegen.ReadRules("../movegen/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, house...)
	}
	rng := rand.New(rand.NewPCG(11, 11))
	for drawn := 0; drawn < 10; {
		if v, err := movegen.ParseVariant(randomRules(fmt.Sprint("random-", drawn), rng)); err == nil {
			all, drawn = append(all, v), drawn+1
		}
	}
	return all
}

// randomRules returns a Spec, which may well be refused.
func randomRules(id string, rng *rand.Rand) string {
	pick := func(values ...string) string { return values[rng.IntN(len(values))] }
	var faces []string
	for range 6 {
		faces = append(faces, pick(`""`, `"P"`, `"P"`, `"N"`, `"B"`, `"NB"`, `"R"`, `"Q"`, `"K"`, `"RK"`))
	}
	keys := []string{"base = " + pick(`"dice"`, `"bad3"`, `"classic"`, `"dice-legal"`, `"bad2"`, `"bad2-retract"`, `"triple"`)}
	for _, key := range []string{
		"dice = " + pick("1", "2", "3"), "faces = [" + strings.Join(faces, ", ") + "]", "castling = " + pick(`"none"`, `"king"`, `"king-or-rook"`, `"king-and-rook"`),
		"safe_castling = ", "en_passant = ", "reroll = ", "free_doubles = ", "throw_again = ", "promote_by_face = ", "check = ",
	} {
		if strings.HasSuffix(key, "= ") {
			key += pick("true", "false")
		}
		if rng.IntN(2) == 0 {
			keys = append(keys, key)
		}
	}
	return id + " = { " + strings.Join(keys, ", ") + " }"
}

// sharpFENs bring promotions, en passant and castling close to the kings.
var sharpFENs = []string{
	startFEN,
	"r3k2r/1P4P1/8/2pP4/8/5n2/1p4p1/R3K2R w KQkq c6 0 20",
	"1b2r3/pp1pp1pp/3k4/1PP2PP1/1pp2pp1/4K3/PP1PP1PP/3R2B1 w - - 0 1",
	"8/8/5k2/8/1n6/2N5/PPP5/R3K2R w KQ - 0 1",
	"8/3k4/8/8/1n6/8/P6P/RN2K1NR w KQ - 0 1",
	"8/2p2p2/8/R2P2Pk/K1p2p1r/8/1P2P3/8 b - - 0 1",
	"8/8/8/8/8/2n5/P6P/R3K2k w Q - 0 1",
}

// TestConformance is what every game must pass, built in or not.
func TestConformance(t *testing.T) {
	skipIfShort(t)
	for _, v := range everyGame(t) {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(v.Spec())
				}
			})
			rng := rand.New(rand.NewPCG(v.Fingerprint(), 1))
			checkPlayouts(t, v, rng)
			checkKingChance(t, v, rng)
			checkAgainstOracle(t, v, rng)
		})
	}
}

func checkPlayouts(t *testing.T, v movegen.Variant, rng *rand.Rand) {
	futures := map[uint64]string{}
	for game := range 2 * len(sharpFENs) {
		start, err := movegen.ParseFEN(v, sharpFENs[game%len(sharpFENs)])
		if err != nil {
			continue // among cascades the side that is not to move cannot be in check
		}
		p, s := movegen.Position{Start: start}, start
		for s.Phase() != movegen.Over && len(p.Steps) < 150 {
			checkKey(t, futures, s)
			if s.FirstRollDue() && s.Retractable() == 0 {
				if again, err := movegen.ParseFEN(v, s.FEN()); err != nil || again != s {
					t.Fatalf("%s reads back as %s, %v", s.FEN(), again.FEN(), err)
				}
			}
			step := s.RandomStep(rng)
			if read, err := s.ParseStep(step.String()); read != step {
				t.Fatalf("%v: %v reads back as %v, %v", p, step, read, err)
			}
			s.Play(step)
			p.Steps = append(p.Steps, step)
		}
		text := pgn.NewGame(p).String()
		read, err := pgn.NewReader(strings.NewReader(text), movegen.Dice).Read()
		if err != nil || read.Start != start || !slices.Equal(read.Steps(), p.Steps) || read.Result != s.Result() {
			t.Fatalf("this does not read back (%v):\n%s", err, text)
		}
	}
}

// checkKey requires states with one key to have the same steps, which lead to the same positions.
func checkKey(t *testing.T, futures map[uint64]string, s movegen.State) {
	siblings := []movegen.State{s}
	if s.Phase() == movegen.Rolling {
		for _, roll := range s.AppendSteps(nil) {
			siblings = append(siblings, s)
			siblings[len(siblings)-1].Play(roll)
		}
	}
	future, steps := make([]byte, 0, 2048), make([]movegen.Step, 0, 128)
	for _, s := range siblings {
		future = future[:0]
		for _, step := range s.AppendSteps(steps) {
			next := s
			if step.Type() != movegen.Roll {
				next.Play(step)
			}
			for _, part := range [...]uint64{uint64(step), uint64(next.Occupied()), uint64(next.Pieces(s.Side(), movegen.Knight)), uint64(next.Side() ^ s.Side())} {
				future = binary.AppendUvarint(future, part)
			}
		}
		if earlier, ok := futures[s.Key()]; !ok {
			futures[s.Key()] = string(future)
		} else if earlier != string(future) {
			t.Fatalf("%s with %v shares its key with a state that goes on otherwise", s.FEN(), s.Hand())
		}
	}
}

// bruteKingChance plays out every step of the turn.
func bruteKingChance(s movegen.State, mover movegen.Color, known *memory) float64 {
	if s.Pieces(mover.Other(), movegen.King) == 0 {
		return 1
	}
	if s.Side() != mover || s.Phase() == movegen.Over {
		return 0
	}
	var buffer [128]movegen.Step
	var sum, ways, best float64
	for _, st := range s.AppendSteps(buffer[:0]) {
		next := s
		next.Play(st)
		if st.Type() != movegen.Roll {
			if best = max(best, bruteKingChance(next, mover, known)); best == 1 {
				break
			}
			continue
		}
		chance := known.recall(&next, 1, func() float64 { return bruteKingChance(next, mover, known) })
		sum, ways = sum+chance*float64(st.Ways()), ways+float64(st.Ways())
		best = sum / ways
	}
	return best
}

func checkKingChance(t *testing.T, v movegen.Variant, rng *rand.Rand) {
	turns, known := 1500, newMemory()
	if v.Rules().ThreeMoves() && !v.IsBuiltin() {
		turns = 120
	}
	for turns > 0 {
		s, err := movegen.ParseFEN(v, sharpFENs[rng.IntN(len(sharpFENs))])
		for steps := 10 << rng.IntN(4); err == nil && steps > 0 && s.Phase() != movegen.Over; steps-- {
			if s.FirstRollDue() && s.Pieces(s.Side(), movegen.King) != 0 {
				got, want := float64(eval.KingChance(&s))/float64(eval.Win), bruteKingChance(s, s.Side(), known.forget())
				if math.Abs(got-want) > 1e-8 {
					t.Fatalf("%s: chance %f, want %f", s.FEN(), got, want)
				}
				turns--
			}
			s.Play(s.RandomStep(rng))
		}
	}
}

// oracleSize returns a depth at which the oracle is quick, and how many states it then has time for.
func oracleSize(v movegen.Variant) (depth, states int) {
	switch rules := v.Rules(); {
	case v.Rules().ThreeMoves():
		depth, states = 2, 4
	case rules.Family == movegen.Spending:
		depth, states = 2, 12
	case rules.Family == movegen.Anomalies:
		depth, states = 3, 8
	case rules.Family == movegen.Cascades:
		depth, states = 3, 30
	case rules.Dice == 1:
		depth, states = 4, 40
	case rules.Dice == 2:
		depth, states = 3, 6
	default:
		depth, states = 2, 6
	}
	if !v.IsBuiltin() {
		states = max(3, states/4)
	}
	return depth, states
}

func checkAgainstOracle(t *testing.T, v movegen.Variant, rng *rand.Rand) {
	depth, states := oracleSize(v)
	searcher, known := newSearcher(t), newMemory()
	for i := range states {
		s, o := randomState(t, v, rng), oracle{memory: known.forget()}
		limits := Limits{Depth: depth, Horizon: i%3 == 2, MultiPV: 1 + i%2*2}
		if !limits.Horizon {
			o.evaluator = eval.New(eval.Builtin(v, eval.Auto))
		}
		lines := searcher.Search(t.Context(), s, limits, nil).Lines
		if want := o.value(&s, depth); !near(lines[0].Value, want) {
			t.Fatalf("%s with %v, %+v: %f, want %f", s.FEN(), s.Hand(), limits, lines[0].Value.Score(), want)
		}
		for _, line := range lines {
			if len(line.Turn) > 0 && !near(line.Value, o.after(&s, line.Turn, depth)) {
				t.Fatalf("%s with %v, %+v: %v is not worth %f", s.FEN(), s.Hand(), limits, line.Turn, line.Value.Score())
			}
		}
	}
}
