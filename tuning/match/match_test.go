package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/stats"
)

func testConfig(t *testing.T, pairs int, engines ...Engine) Config {
	return Config{
		Engines: engines, Variants: []movegen.Variant{movegen.Dice}, Pairs: pairs, Seed: new(uint64(1)),
		MaxTurns: 60, Concurrency: 1, PGN: filepath.Join(t.TempDir(), "games.pgn"),
	}
}

// everyGame returns the built-in games, and house games that use every key.
func everyGame(t *testing.T) []movegen.Variant {
	house, err := movegen.ReadRules("../../movegen/testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	return append(movegen.Variants(), house...)
}

func mustRun(t *testing.T, c Config) Result {
	t.Helper()
	result, err := Run(t.Context(), c, Observer{})
	if err != nil {
		t.Fatal(err)
	}
	result.JudgeSeconds = 0
	return result
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func gamesIn(t *testing.T, path string) (games []*pgn.Game) {
	t.Helper()
	for r := pgn.NewReader(strings.NewReader(contents(t, path)), movegen.Dice); ; {
		g, err := r.Read()
		if errors.Is(err, io.EOF) {
			return games
		} else if err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
}

// playIn returns the games of a file without their times.
func playIn(t *testing.T, path string) (play []string) {
	t.Helper()
	for _, g := range gamesIn(t, path) {
		play = append(play, fmt.Sprint(g.Tag("Round"), g.Tag("White"), g.Tag("Luck"), g.Steps(), g.Result))
	}
	return play
}

func TestANodeLimitedMatchIsTheSameAtAnyConcurrency(t *testing.T) {
	one, three := testConfig(t, 2, testEngine("alea"), builtinEngine("greedy")), testConfig(t, 2, testEngine("alea"), builtinEngine("greedy"))
	one.Variants, three.Variants, three.Concurrency = everyGame(t), everyGame(t), 3
	a, b := mustRun(t, one), mustRun(t, three)
	if a.Games != 4*len(one.Variants) || a.Forfeits != 0 || !reflect.DeepEqual(a, b) || !reflect.DeepEqual(playIn(t, one.PGN), playIn(t, three.PGN)) {
		t.Errorf("%+v, but at concurrency 3 %+v", a, b)
	}
}

func TestPairsOfOneGameAreCounted(t *testing.T) {
	for other, want := range map[string]int{"greedy": 3, "random": 0} {
		r := mustRun(t, testConfig(t, 3, builtinEngine("greedy"), builtinEngine(other)))
		if r.IdenticalPairs != want || r.Variants[0].IdenticalPairs != want || r.AllIdentical() != (want == 3) {
			t.Errorf("against %s: %+v", other, r)
		}
	}
}

func TestTheJudgesDepths(t *testing.T) {
	var depths []int
	for _, v := range movegen.Variants() {
		depths = append(depths, judgeDepth(v))
	}
	if want := []int{3, 2, 1, 1, 2, 2, 1, 2, 3}; !reflect.DeepEqual(depths, want) {
		t.Errorf("%v, want %v", depths, want)
	}
}

func TestAPairSwapsColoursAndKeepsTheDice(t *testing.T) {
	c := testConfig(t, 2, builtinEngine("greedy"), builtinEngine("random"))
	c.Variants, c.MaxTurns = []movegen.Variant{movegen.Triple}, 3
	mustRun(t, c)
	var dice []string
	games := gamesIn(t, c.PGN)
	for _, g := range games {
		dice = append(dice, strings.Join(regexp.MustCompile(`roll:\d+`).FindAllString(fmt.Sprint(g.Steps()), -1), " "))
	}
	if dice[0] != dice[1] || dice[2] != dice[3] || dice[0] == dice[2] || games[0].Tag("White") != "greedy" || games[1].Tag("Black") != "greedy" {
		t.Errorf("dice %q in %s", dice, contents(t, c.PGN))
	}
	if strings.Count(dice[0], "roll") != 3 || games[0].Result != movegen.Draw || games[0].Tag("Termination") != adjudication {
		t.Errorf("not a draw after three turns: %s", games[0])
	}
}

func TestAFaultLosesTheGameAndTheMatchGoesOn(t *testing.T) {
	for how, want := range map[string]string{
		"gone": "exit status 3", "silent": "no answer within", "illegal": `illegal action "a1a8"`,
		"partial": "only part of a turn", "flooding": "floods", "endless": "floods",
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			c := testConfig(t, 1, testEngine(how), builtinEngine("random"))
			c.Variants = []movegen.Variant{movegen.Triple}
			c.Openings, _ = Book{}.Read(strings.NewReader("roll:111"), c.Variants)
			if c.Timeout = time.Minute; how == "silent" {
				c.Timeout = time.Second
			}
			if r := mustRun(t, c); r.Losses != 2 || r.Forfeits != 2 {
				t.Fatalf("%+v", r)
			}
			g := gamesIn(t, c.PGN)[0]
			if !strings.Contains(g.Tag("Reason"), want) || g.Tag("FaultFEN") != g.Start.FEN() || !strings.Contains(g.Tag("FaultStderr"), "about to be "+how) {
				t.Errorf("%s", g)
			}
			for _, pid := range regexp.MustCompile(`\d+`).FindAllString(g.Tag("FaultStderr"), -1) {
				if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z") {
					t.Errorf("a process is left: %s", stat)
				}
			}
		})
	}
}

func TestAFallenFlagLoses(t *testing.T) {
	slow := testEngine("mute")
	slow.Limit = Limit{Base: 20 * time.Millisecond, Increment: time.Hour}
	if r := mustRun(t, testConfig(t, 1, slow, builtinEngine("random"))); r.TimeLosses != 2 {
		t.Errorf("%+v", r)
	}
}

func TestClocksBelongToTurns(t *testing.T) {
	c := newClocks(&Limit{Base: 10 * time.Second, Increment: time.Second, Turns: 2}, &Limit{})
	c.spend(movegen.White, 3*time.Second)
	if r := c.request(movegen.White); r.Clock.Remaining != 7*time.Second || r.Clock.TurnsToGo != 2 {
		t.Errorf("before a re-roll's second search: %+v", r)
	}
	c.endTurn(movegen.White)
	c.endTurn(movegen.White)
	if r := c.request(movegen.White); r.Clock.Remaining != 19*time.Second || r.Clock.TurnsToGo != 2 || c.request(movegen.Black).Clock != nil {
		t.Errorf("after two turns: %+v", r)
	}
}

func TestABadEngineStopsTheMatchAtOnce(t *testing.T) {
	with := func(name, value string) Engine {
		e := testEngine("alea")
		e.Options = []Option{{Name: name, Value: value}}
		return e
	}
	missing, unlimited := testEngine("alea"), testEngine("alea")
	missing.Command.Path, unlimited.Limit = filepath.Join(t.TempDir(), "nothing"), Limit{}
	for want, e := range map[string]Engine{
		"does not start": missing, `no option "Colour"`: with("Colour", "red"), "no whole number": with("Hash", "big"),
		"line break": with("Hash", "1\nquit"), "no limit": unlimited, "no builtin:best": builtinEngine("best"), "does not play bad2": testEngine("mute"),
	} {
		c := testConfig(t, 1, builtinEngine("random"), e)
		c.Variants = []movegen.Variant{movegen.Bad2}
		_, err := Run(t.Context(), c, Observer{})
		if _, statErr := os.Stat(c.PGN); err == nil || !strings.Contains(err.Error(), want) || statErr == nil {
			t.Errorf("error %v, want %q and no file", err, want)
		}
	}
}

func TestResumingAfterAKillAtAnyByte(t *testing.T) {
	c := testConfig(t, 3, builtinEngine("greedy"), builtinEngine("random"))
	c.Judge, c.MaxTurns, c.Variants = true, 2, []movegen.Variant{movegen.Superperm}
	want, play, text := mustRun(t, c), playIn(t, c.PGN), contents(t, c.PGN)
	c.Resume = true
	for _, stride := range [][2]int{{0, 97}, {len(text) - 12, 1}} {
		for cut := stride[0]; cut <= len(text); cut += stride[1] {
			write(t, c.PGN, text[:cut])
			if got := mustRun(t, c); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(playIn(t, c.PGN), play) {
				t.Fatalf("cut at %d: %+v, want %+v\n%s", cut, got, want, contents(t, c.PGN))
			}
		}
	}
}

func TestResumingAfterAnInterruptKeepsARandomSeed(t *testing.T) {
	c := testConfig(t, 200, builtinEngine("greedy"), builtinEngine("random"))
	c.Seed, c.Concurrency = nil, 2
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	part, err := Run(ctx, c, Observer{Progress: func(r Result) {
		if r.Games == 4 {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) || part.Games == 400 || len(gamesIn(t, c.PGN)) != part.Games {
		t.Fatalf("%v after %+v", err, part)
	}
	c.Resume = true
	got := mustRun(t, c)
	if c.Seed, c.PGN, c.Resume = &part.Seed, "", false; !reflect.DeepEqual(got, mustRun(t, c)) {
		t.Errorf("the resumed match differs: %+v", got)
	}
}

func TestAFileThatIsNotThisMatchIsLeftAlone(t *testing.T) {
	c := testConfig(t, 2, builtinEngine("greedy"), builtinEngine("random"))
	mustRun(t, c)
	ours := contents(t, c.PGN)
	for _, bad := range []struct {
		text, want string
		change     func(*Config)
	}{
		{ours, "exists", func(c *Config) { c.Resume = false }},
		{ours, "seed 1, not 2", func(c *Config) { c.Seed = new(uint64(2)) }},
		{ours, "other engines", func(c *Config) { c.MaxTurns++ }},
		{"shopping list", "not written by alea match", nil},
		{"[Event \"Club\"]\n\n1. e4 1-0\n\n", "not written by alea match", nil},
		{ours + "my notes", "not written by alea match", nil},
		{strings.Replace(ours, `[Variant "dice"]`, "[Variant \"x\"]\n[AleaRules \"x = { base = 'dice', en_passant = false }\"]", 1), "other rules than those of dice", nil},
		{ours + ours, "where 3.1 is due", nil},
		{strings.Replace(ours, "[%roll", "[%roll 9", 1), "game 1", nil},
	} {
		changed := c
		if changed.Resume = true; bad.change != nil {
			bad.change(&changed)
		}
		write(t, c.PGN, bad.text)
		if _, err := Run(t.Context(), changed, Observer{}); err == nil || !strings.Contains(err.Error(), bad.want) || contents(t, c.PGN) != bad.text {
			t.Errorf("error %v, want %q and the file unchanged", err, bad.want)
		}
	}
}

func TestVersion1SampleResumes(t *testing.T) {
	sample := contents(t, "testdata/v1.pgn")
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), strings.TrimSpace(sample) + "\n"} {
		c := testConfig(t, 3, builtinEngine("greedy"), builtinEngine("random"))
		c.Judge, c.Resume, c.Variants = true, true, []movegen.Variant{movegen.Bad2}
		write(t, c.PGN, text)
		if r := mustRun(t, c); r.Games != 6 || len(gamesIn(t, c.PGN)) != 6 || !reflect.DeepEqual(playIn(t, c.PGN)[:2], playIn(t, "testdata/v1.pgn")[:2]) {
			t.Errorf("%+v", r)
		}
	}
}

func TestTournaments(t *testing.T) {
	for gauntlet, want := range map[bool][]int{false: {4, 4, 4}, true: {4, 2, 2}} {
		c := testConfig(t, 1, builtinEngine("greedy"), builtinEngine("random"), builtinEngine("random"))
		c.Gauntlet = gauntlet
		r := mustRun(t, c)
		if got := []int{r.Engines[0].Games, r.Engines[1].Games, r.Engines[2].Games}; !reflect.DeepEqual(got, want) || r.Engines[2].Name != "random (2)" {
			t.Errorf("gauntlet %t: %+v", gauntlet, r.Engines)
		}
	}
}

func TestSPRTStopsByItself(t *testing.T) {
	for want, engines := range map[string][]Engine{"H1": {builtinEngine("greedy"), builtinEngine("random")}, "H0": {builtinEngine("random"), builtinEngine("greedy")}} {
		c := testConfig(t, 0, engines...)
		c.SPRT, c.Concurrency = &SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05}, 2
		if r := mustRun(t, c); r.SPRT.Decision != want || len(gamesIn(t, c.PGN)) != r.Games {
			t.Errorf("%+v after %d games, want %s", r.SPRT, r.Games, want)
		}
	}
}

func TestOddGamesGiveValidPGN(t *testing.T) {
	named := builtinEngine("greedy")
	named.Name = `A "b" [c] \`
	c := testConfig(t, 2, named, builtinEngine("random"))
	c.Openings, _ = Book{}.Read(strings.NewReader("4k3/7p/8/8/8/8/P7/4K3 b - - 0 7\n4k3/8/8/8/8/8/8/4K3 w - - 100 70"), c.Variants)
	mustRun(t, c)
	games := gamesIn(t, c.PGN)
	if games[0].Tag("White") != named.Name || !strings.Contains(contents(t, c.PGN), "\n\n7... {[%roll") || len(games[2].Entries) != 0 || games[2].Result != movegen.Draw {
		t.Errorf("%s", contents(t, c.PGN))
	}
}

func TestGreedy(t *testing.T) {
	for _, c := range []struct {
		variant         movegen.Variant
		fen, roll, want string
	}{
		{movegen.Dice, "7k/8/8/r7/8/8/8/R2q3K w", "roll:4", "a1d1"},
		{movegen.Dice, "7k/8/8/8/8/8/8/R6K w", "roll:4", "a1a8"},
		{movegen.Classic, "7k/6pp/8/8/8/8/8/R1n4K w", "roll:14", "a1a8"},
		{movegen.Bad3, "7k/8/8/q7/8/8/7P/R6K w", "roll:166", "reroll:sixes"},
		{movegen.Bad2, "7k/8/8/8/8/8/8/R2q3K w", "roll:44", "a1a8,a8h8"},
	} {
		s, _ := movegen.ParseFEN(c.variant, c.fen)
		if _, err := s.PlayToken(c.roll); err != nil {
			t.Fatal(err)
		}
		if got := pickGreedy(s, stream(1, 0, playerStream, movegen.White)).Turn.String(); got != c.want {
			t.Errorf("%s: %s, want %s", c.fen, got, c.want)
		}
	}
}

// Luck is a sum of terms that each have a mean of exactly zero, whatever came before.
func TestTheLuckOfARollAveragesZero(t *testing.T) {
	judge, err := search.New(judgeHashMiB)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range everyGame(t) {
		rng, largest := stream(1, slices.Index(movegen.Variants(), v), diceStream, movegen.White), 0.0
		s, _ := movegen.ParseFEN(v, "4k3/1p4n1/8/8/8/8/P5B1/4K3 w")
		for steps := 0; steps < 12 && s.Phase() != movegen.Over; steps++ {
			if s.Phase() == movegen.Rolling {
				var sum, ways float64
				for _, roll := range s.AppendSteps(nil) {
					gain := (&game{judge: judge}).judgeRoll(s, roll).Luck()
					sum, ways, largest = sum+gain*float64(roll.Ways()), ways+float64(roll.Ways()), max(largest, gain)
				}
				// Values are rounded to a unit of 7e-10, at most twice on the way to a mean.
				if math.Abs(sum/ways) > 2e-9 {
					t.Errorf("%v %s: luck sums to %g", v, s.FEN(), sum)
				}
			}
			s.Play(s.RandomStep(rng))
		}
		if largest == 0 {
			t.Errorf("%v: no roll was lucky", v)
		}
	}
}

func TestTheAdjustedScoreIsUnbiasedAndSteadier(t *testing.T) {
	c := testConfig(t, 300, builtinEngine("greedy"), builtinEngine("greedy"))
	c.Variants, c.Concurrency, c.Judge, c.MaxTurns = []movegen.Variant{movegen.Dice}, 2, true, 4
	// White takes the king on one face of two; else Black does, on one of two; and so on.
	c.Openings, _ = Book{}.Read(strings.NewReader("k6r/8/8/8/8/8/8/R6K w - - 0 1"), c.Variants)
	mustRun(t, c)
	var raw, adjusted []float64
	for _, g := range gamesIn(t, c.PGN) {
		var points, luck float64
		_, _ = fmt.Sscan(map[movegen.Result]string{movegen.WhiteWins: "1", movegen.Draw: "0.5", movegen.BlackWins: "0"}[g.Result]+" "+g.Tag(luckTag), &points, &luck)
		if strings.HasSuffix(g.Tag("Round"), ".1") {
			raw, adjusted = append(raw, points), append(adjusted, points-luck)
		}
	}
	rawMean, rawError := stats.MeanAndError(raw)
	mean, standardError := stats.MeanAndError(adjusted)
	if math.Abs(rawMean-mean) > 3*rawError || standardError > rawError/math.Sqrt(3) {
		t.Errorf("White scores %.3f ±%.3f, and without luck %.3f ±%.3f", rawMean, rawError, mean, standardError)
	}
}
