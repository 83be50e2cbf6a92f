package search

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search/playout"
)

// everyGame returns the built-in games, the examples of house rules, and some drawn at random.
func everyGame(t testing.TB) []movegen.Variant {
	t.Helper()
	all := movegen.Variants()
	for _, name := range []string{"house-rules.toml", "more-rules.toml", "odd-rules.toml"} {
		house, err := movegen.ReadRules("../movegen/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, house...)
	}
	return append(all, randomGames()...)
}

var randomGameCount = flag.Int("random-games", 14, "how many rule sets the conformance test draws")

// randomGames changes the keys of a base one at a time, and leaves out each change that is refused.
func randomGames() (games []movegen.Variant) {
	bases := []movegen.Variant{movegen.Classic, movegen.Triple, movegen.Dice, movegen.Bad2, movegen.DiceLegal, movegen.Bad3, movegen.Bad2Retract}
	for i := range *randomGameCount {
		rng, v := rand.New(rand.NewPCG(drawingSeed, uint64(i))), bases[i%len(bases)]
		spec := fmt.Sprintf("random-%d = { base = %q", i, v)
		keys := v.Keys()
		rng.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		for _, key := range slices.Concat(keys, keys) { // since a later key may make room for an earlier one
			changed := fmt.Sprintf("%s, %s = %s", spec, key.Name, randomValue(key, rng))
			if next, err := movegen.ParseVariant(changed + " }"); err == nil && key.Name != "start" && rng.IntN(2) == 0 {
				v, spec = next, changed
			}
		}
		games = append(games, v)
	}
	return games
}

const drawingSeed = 3

// randomValue goes by what a form is told of a key, so that a new key is drawn without a word here.
func randomValue(key movegen.RuleKey, rng *rand.Rand) string {
	kinds := func() string {
		return strconv.Quote([]string{"", "P", "P", "N", "B", "NB", "R", "Q", "K", "RK"}[rng.IntN(10)])
	}
	switch _, isText := key.Value.(string); {
	case key.Choices != nil:
		return fmt.Sprintf("%#v", key.Choices[rng.IntN(len(key.Choices))])
	case key.Lengths != nil:
		list := make([]string, key.Lengths[rng.IntN(len(key.Lengths))])
		for i := range list {
			list[i] = kinds()
		}
		return "[" + strings.Join(list, ", ") + "]"
	case isText:
		return kinds()
	default:
		return strconv.FormatBool(rng.IntN(2) == 0)
	}
}

func TestRandomRulesUseEveryKey(t *testing.T) {
	var specs string
	for _, v := range randomGames() {
		specs += v.Spec() + "\n"
	}
	for _, key := range slices.Concat(movegen.Classic.Keys(), movegen.Triple.Keys()) {
		if key.Name != "start" && !strings.Contains(specs, ", "+key.Name+" = ") {
			t.Errorf("no rule set changes %s: find another drawingSeed\n%s", key.Name, specs)
		}
	}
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

// sharpFENs960 have kings and rooks that castle in place, over a long way, or with an attack on the other king.
var sharpFENs960 = []string{
	"nbbqnkrr/pppppppp/8/8/8/8/PPPPPPPP/NBBQNKRR w Gg - 0 1",
	"rk4r1/1pp3p1/8/8/8/8/1PP3P1/1R4KR w KQkq - 0 1",
	"8/8/3k4/8/8/2n5/PPP5/RKN4R w KQ - 0 1",
	"8/8/8/8/8/8/3PPP1k/3BKRN1 w K - 0 1",
	"8/8/8/8/8/7p/PPP4P/RK2N2k w Q - 0 1",
	"8/8/8/8/8/p7/P4PPP/k2NKRQ1 w K - 0 1",
}

func sharpFENsOf(v movegen.Variant) []string {
	if v.Rules().Chess960 {
		return sharpFENs960
	}
	return sharpFENs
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
			checkOtherSearches(t, v, rng)
		})
	}
}

func checkPlayouts(t *testing.T, v movegen.Variant, rng *rand.Rand) {
	futures, fens := map[uint64]string{}, sharpFENsOf(v)
	for game := range 2 * len(fens) {
		start, err := movegen.ParseFEN(v, fens[game%len(fens)])
		if err != nil {
			continue // among cascades the side that is not to move cannot be in check
		}
		p, s := movegen.Position{Start: start}, start
		for s.Phase() != movegen.Over && len(p.Steps) < 150 {
			checkKey(t, futures, s)
			if s.TurnBegins() && s.Retractable() == 0 {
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
		if st.Type() == movegen.Keep { // which many pairs of throws lead to
			best = max(best, known.recall(&next, 1, func() float64 { return bruteKingChance(next, mover, known) }))
			continue
		}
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
	turns, known, fens := 1500, newMemory(), sharpFENsOf(v)
	if rules := v.Rules(); rules.Throws > 1 || (rules.ThreeMoves() && !v.IsBuiltin()) {
		turns = 120 / rules.Throws
	}
	for turns > 0 {
		s, err := movegen.ParseFEN(v, fens[rng.IntN(len(fens))])
		for steps := 10 << rng.IntN(4); err == nil && steps > 0 && s.Phase() != movegen.Over; steps-- {
			if s.TurnBegins() && s.Pieces(s.Side(), movegen.King) != 0 {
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
	case rules.ThreeMoves() && rules.Throws > 1:
		depth, states = 1, 4
	case rules.ThreeMoves():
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
		report := searcher.Search(t.Context(), s, limits, nil)
		lines := report.Lines
		if want := o.value(&s, depth); !near(lines[0].Value, want) {
			t.Fatalf("%s with %v, %+v: %f, want %f", s.FEN(), s.Hand(), limits, lines[0].Value.Score(), want)
		}
		for _, line := range lines {
			if len(line.Turn) > 0 && !near(line.Value, o.after(&s, line.Turn, depth)) {
				t.Fatalf("%s with %v, %+v: %v is not worth %f", s.FEN(), s.Hand(), limits, line.Turn, line.Value.Score())
			}
			checkLegal(t, s, line.PV)
		}
		for _, roll := range report.Rolls {
			if !near(roll.Value, o.after(&s, movegen.Turn{roll.Roll}, depth)) {
				t.Fatalf("%s, %+v: %v is not worth %f", s.FEN(), limits, roll.Roll, roll.Value.Score())
			}
			checkLegal(t, s.After(roll.Roll), roll.PV)
		}
	}
}

func checkLegal(t *testing.T, s movegen.State, line []movegen.Step) {
	for _, st := range line {
		if !slices.Contains(s.AppendSteps(nil), st) {
			t.Fatalf("%s: %v in %v is illegal", s.FEN(), st, line)
		}
		s.Play(st)
	}
}

// Without its luck, a turn of a rollout is worth just what a search of one turn says. Near the draw its player looks further.
func checkRolloutTurn(t *testing.T, searcher *Searcher, s movegen.State, rng *rand.Rand) {
	v := s.Variant()
	isPlain := func() bool { return s.Phase() == movegen.Rolling && movegen.DrawClock-s.Clock() > drawHorizon }
	for tries := 0; tries < 20 && !isPlain(); tries++ { // odd faces may leave no such state
		s = randomState(t, v, rng)
	}
	if isPlain() && !v.Rules().Reroll {
		want := searcher.Value(s, 1).Score()
		searcher.prepare(&s, Limits{}, budget{}, expectiminimax)
		player := newRolloutPlayer(searcher.threads.workers[0])
		player.depth, player.early, player.game.MaxTurns = 1, usualCare, 1
		player.dice.beginBlock(1, 0, 1)
		player.dice.beginGame(0, s.Side())
		end, luck, _ := player.game.Play(t.Context(), s)
		if got := 1 - searcher.Value(end, 0).Score() - playout.LuckOf(s.Side(), luck); end.Side() != s.Side() && math.Abs(got-want) > 1e-6 {
			t.Fatalf("%s: a turn less its luck is worth %f, want %f", s.FEN(), got, want)
		}
	}
}

// checkOtherSearches plays a turn of a rollout, and a few by MCTS.
func checkOtherSearches(t *testing.T, v movegen.Variant, rng *rand.Rand) {
	searcher, s := newSearcher(t), randomState(t, v, rng)
	if v.IsBuiltin() { // which have tests of their own
		return
	}
	checkRolloutTurn(t, searcher, s, rng)
	searcher.UseMCTS(true)
	for range 6 {
		if s.Phase() == movegen.Over {
			break
		}
		best := searcher.Search(t.Context(), s, Limits{Nodes: 3000}, nil).Lines[0]
		checkLegal(t, s, best.PV)
		if s.Phase() == movegen.Rolling {
			s.Play(s.RandomStep(rng))
		} else if mover := s.Side(); new(s.After(best.Turn...)).IsToAct(mover) {
			t.Fatalf("%s: %v is no whole choice", s.FEN(), best.Turn)
		} else {
			s = s.After(best.Turn...)
		}
	}
}
