package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
)

func newEngine(t *testing.T) Engine {
	t.Helper()
	s, err := search.New(1)
	if err != nil {
		t.Fatal(err)
	}
	return Local(s)
}

func position(t *testing.T, v movegen.Variant, text string) movegen.Position {
	t.Helper()
	p, err := pgn.ParsePosition(v, text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func analyse(t *testing.T, p movegen.Position, limits search.Limits, played string) *Analysis {
	t.Helper()
	r := Request{Limits: limits}
	if played != "" {
		var err error
		if r.Play, err = pgn.ParseChoice(p.State(), played); err != nil {
			t.Fatal(err)
		}
	}
	a, err := Analyse(t.Context(), newEngine(t), p, r)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-7 }

// allGames returns the built-in games and house games that use every key.
func allGames(t *testing.T) []movegen.Variant {
	t.Helper()
	house, err := movegen.ReadRules("../../movegen/testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	return append(movegen.Variants(), house...)
}

func randomGame(v movegen.Variant, seed uint64, steps int) *pgn.Game {
	g, rng := &pgn.Game{Start: movegen.Start(v)}, rand.New(rand.NewPCG(seed, v.Fingerprint()))
	s := g.Start
	for len(g.Entries) < steps && s.Phase() != movegen.Over {
		st := s.RandomStep(rng)
		s.Play(st)
		g.Entries = append(g.Entries, pgn.Entry{Step: st})
	}
	g.Result = s.Result()
	return g
}

func publishedGame(t *testing.T) *pgn.Game {
	t.Helper()
	text, err := os.ReadFile("../../docs/example.pgn")
	if err != nil {
		t.Fatal(err)
	}
	g, err := pgn.NewReader(strings.NewReader(string(text)), movegen.Dice).Read()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheRollsAgreeWithThePublishedCounts(t *testing.T) {
	const stepsTo6thOfBlack = 22
	before := publishedGame(t).Position(stepsTo6thOfBlack)
	for moves, want := range map[string]float64{"Nxc2": 1. / 4, "Nd3": 1. / 3, "Nxc2 b4 Kd8": 1. / 5} {
		p, err := pgn.PlayMoves(before, moves)
		if err != nil {
			t.Fatal(err)
		}
		state, chance := p.State(), 0.0
		knights := state.Pieces(movegen.Black, movegen.Knight)
		for _, roll := range analyse(t, p, search.Limits{Depth: 3}, "").Rolls {
			if knights.Has(roll.Actions[0].To()) {
				chance += roll.Chance
			}
		}
		if !near(chance, want) {
			t.Errorf("after %s the knight falls with the chance %f, want %f", moves, chance, want)
		}
	}
}

func TestRollsAverageToTheValue(t *testing.T) {
	t.Parallel()
	for _, v := range allGames(t) {
		g, engine := randomGame(v, 1, 40), newEngine(t)
		for n, entry := range g.Entries {
			if entry.Step.Type() != movegen.Roll && n > 4 { // a choice has no rolls, and need only be analysed without an error
				continue
			}
			a, err := Analyse(t.Context(), engine, g.Position(n), Request{Limits: search.Limits{Nodes: 2000}})
			if err != nil {
				t.Fatal(err)
			}
			var chance, mean float64
			for _, roll := range a.Rolls {
				chance, mean = chance+roll.Chance, mean+roll.Chance*roll.Score
			}
			if a.State.Phase() == movegen.Rolling && (!near(chance, 1) || !near(mean, a.Score)) {
				t.Fatalf("%v %v: chances sum to %f, mean %f, value %f", v, g.Position(n), chance, mean, a.Score)
			}
		}
	}
}

func TestOffersAndTheUsersTurnAreValuedBesideTheBest(t *testing.T) {
	p := position(t, movegen.Bad2Retract, "roll:11 e4 d4 roll 26")
	all := analyse(t, p, search.Limits{Depth: 1, MultiPV: search.MaxMultiPV}, "")
	few := analyse(t, p, search.Limits{Depth: 1, MultiPV: 1}, "Na6")
	for _, begins := range []string{"reroll:sixes", "reroll:others", "retract", "b8a6"} {
		find := func(a *Analysis) Choice {
			return a.Choices[slices.IndexFunc(a.Choices, func(c Choice) bool { return strings.HasPrefix(c.Turn, begins) })]
		}
		if got, want := find(few), find(all); !near(got.Score, want.Score) || !near(got.Loss, all.Score-want.Score) || got.Played != (begins == "b8a6") {
			t.Errorf("%+v, want %+v", got, want)
		}
	}
}

func TestAnotherOrderOfMovesIsTheSameChoice(t *testing.T) {
	p, limits := position(t, movegen.Bad2, "roll 22"), search.Limits{Depth: 1, MultiPV: search.MaxMultiPV}
	for _, played := range []string{"Nc3 Nf3", "Nf3 Nc3"} {
		a := analyse(t, p, limits, played)
		i := slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Played })
		if len(a.Choices) != len(analyse(t, p, limits, "").Choices) || a.Choices[i].Algebraic != played {
			t.Errorf("%s is %+v among %d", played, a.Choices[i], len(a.Choices))
		}
	}
}

func TestKingRisk(t *testing.T) {
	for _, c := range []struct {
		variant        movegen.Variant
		position, play string
		want           float64
	}{
		{movegen.Dice, "4k3/8/8/8/8/8/r7/4K3 w roll 6", "Ke2", 1. / 2},
		{movegen.Dice, "4k3/8/8/8/8/8/r7/4K3 w roll 6", "Kf1", 0},
		// A rook's die or a double mates: 11 + 5 throws of 36.
		{movegen.Classic, "r5k1/8/8/8/8/8/1P3PPP/6K1 w roll 12", "b3", 16. / 36},
		{movegen.Classic, "r5k1/8/8/8/8/8/1P3PPP/6K1 w roll 12", "h3", 0},
		{movegen.Classic, "4k3/4r3/8/8/8/8/P7/4K3 w roll 12", "--", 16. / 36},
		// The rook mates on a1 if the die names that file, which is one face of eight.
		{movegen.Superperm, "r7/8/8/8/8/1P2k3/8/7K w - - 0 1 moves roll:2", "b4", 0},
		{movegen.Superperm, "r7/8/8/8/8/1P4k1/8/7K w - - 0 1 moves roll:2", "b4", 1. / 8},
	} {
		a := analyse(t, position(t, c.variant, c.position), search.Limits{Depth: 1}, c.play)
		if got := a.Choices[slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Played })].Risk; !near(got, c.want) {
			t.Errorf("%v %s, %s: %f, want %f", c.variant, c.position, c.play, got, c.want)
		}
	}
}

func TestARerollRisksWhatTheTurnsAfterItDo(t *testing.T) {
	p := position(t, movegen.Bad3, "4k3/4r3/8/8/8/8/P7/4K3 w roll 116")
	a := analyse(t, p, search.Limits{Depth: 1, MultiPV: 9}, "")
	risks := map[string]float64{}
	for _, c := range a.Choices {
		risks[c.Turn] = c.Risk
	}
	// Only a 5 moves the king out of the rook's line.
	if stay := risks["a2a3"]; stay == 0 || !near(risks["reroll:sixes"], stay*5/6) || !near(risks["reroll:others"], stay*25/36) {
		t.Errorf("%v", risks)
	}
}

func TestAnInterruptedAnalysisIsWhole(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	a, err := Analyse(ctx, newEngine(t), position(t, movegen.Bad3, "roll 256"), Request{
		Progress: func(so *Analysis) {
			if so.Depth == 2 {
				cancel()
			}
		}})
	cancel()
	if err != nil || a.Depth != 2 || len(a.Choices) < 2 {
		t.Errorf("%+v, %v", a, err)
	}
}
