package match

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search/stats"
)

// reportOf returns the result of some files, and as one text all that was said, the number of damaged games and the error.
func reportOf(r Report, texts ...string) (result Result, said string) {
	tell := func(message string) { said += message + "\n" }
	r.Observer = Observer{Note: tell, Forfeit: tell}
	var err error
	for i := 0; i < len(texts) && err == nil; i++ {
		err = r.Read(fmt.Sprint("file", i+1), strings.NewReader(texts[i]))
	}
	if err == nil {
		result, err = r.Result()
	}
	return result, fmt.Sprint(said, r.Damaged, " ", err)
}

func named(name string, e Engine) Engine {
	e.Name = name
	return e
}

// stored plays a match of built-in players, each given as NAME=KIND, and returns its file.
func stored(t *testing.T, pairs int, change func(*Config), engines ...string) string {
	c := testConfig(t, pairs)
	for _, e := range engines {
		name, kind, _ := strings.Cut(e, "=")
		c.Engines = append(c.Engines, named(name, builtinEngine(kind)))
	}
	if change != nil {
		change(&c)
	}
	mustRun(t, c)
	return contents(t, c.PGN)
}

func seeded(seed uint64) func(*Config) { return func(c *Config) { c.Seed = &seed } }

func namesIn(r Result) (names []string) {
	for _, e := range r.Engines {
		names = append(names, e.Name)
	}
	return names
}

func TestAMatchItsResumptionAndItsReportAgree(t *testing.T) {
	for name, change := range map[string]func(*Config){
		"a long SPRT": func(c *Config) {
			c.Pairs, c.SPRT = mostMoments+31, &SPRT{Elo0: 400, Elo1: 400.5, Alpha: 0.01, Beta: 0.1}
		},
		"a judged gauntlet with faults": func(c *Config) {
			c.Engines, c.Gauntlet, c.Judge, c.MaxTurns, c.Pairs = append(c.Engines, named(" a\t\"b\" \\", testEngine("traceback"))), true, true, 4, 2
			c.Variants, c.Anchor = []movegen.Variant{movegen.Triple, movegen.Dice}, "random=1000"
		},
		"house games": func(c *Config) {
			c.Engines, c.Variants, c.Pairs = append(c.Engines, c.Engines[0]), everyGame(t)[len(movegen.Variants()):][:2], 1
		},
	} {
		c := testConfig(t, 0, builtinEngine("greedy"), builtinEngine("random"))
		change(&c)
		want, text := mustRun(t, c), contents(t, c.PGN)
		if got, said := reportOf(Report{Anchor: c.Anchor}, text); !reflect.DeepEqual(got, want) || !strings.HasSuffix(said, "0 <nil>") {
			t.Errorf("%s: %s\n%+v, want\n%+v", name, said, got, want)
		}
		write(t, c.PGN, text[:len(text)*2/3])
		c.Resume = true
		got := mustRun(t, c)
		for i := range min(len(got.Faults), len(want.Faults)) {
			got.Faults[i].Stderr = want.Faults[i].Stderr // which has an address that differs from run to run
		}
		if !reflect.DeepEqual(got, want) || want.History[len(want.History)-1].Games != want.Played || len(want.History) > mostMoments {
			t.Errorf("%s, resumed:\n%+v, want\n%+v", name, got, want)
		}
	}
}

func TestTheRatingsOfTwoEnginesAreTheirElo(t *testing.T) {
	c := testConfig(t, 4, builtinEngine("greedy"), builtinEngine("random"))
	c.Variants, c.Judge, c.MaxTurns = []movegen.Variant{movegen.Bad2}, true, 6
	r := mustRun(t, c)
	elo, margin := r.AdjustedElo, r.AdjustedEloError
	for anchor, want := range map[string][4]float64{
		"": {elo / 2, margin / 2, -elo / 2, margin / 2}, "2300": {2300 + elo/2, margin / 2, 2300 - elo/2, margin / 2},
		"Random": {elo, margin, 0, 0}, "greedy = -5.5": {-5.5, 0, -5.5 - elo, margin},
	} {
		r, said := reportOf(Report{Anchor: anchor}, contents(t, c.PGN))
		got := []float64{r.Engines[0].Rating, r.Engines[0].RatingError, r.Engines[1].Rating, r.Engines[1].RatingError}
		if elo == 0 || !slices.EqualFunc(got, want[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) || !reflect.DeepEqual(*r.Crosstable[0][1], r.Standing) {
			t.Errorf("anchor %q: %v, want %v; %s", anchor, got, want, said)
		}
	}
	for anchor, want := range map[string]string{"best": `one of ["greedy" "random"]`, "best=1": "names no engine", "greedy=high": "must be a number", "NaN": "must be a number"} {
		c.Anchor, c.Resume = anchor, true
		if said := runNoted(t, c); !strings.Contains(said, want) {
			t.Errorf("anchor %q: %s", anchor, said)
		}
	}
}

func TestEnginesThatNoGamesConnectAreRatedApart(t *testing.T) {
	ab, cd, bc := stored(t, 2, nil, "a=greedy", "b=random"), stored(t, 2, nil, "c=random", "d=greedy"), stored(t, 2, nil, "b=random", "c=random")
	for want, files := range map[string][]string{"[2 2 1 1]": {ab, cd}, "[1 1 1 1]": {ab, cd, bc}} {
		r, _ := reportOf(Report{Anchor: "d=100"}, files...)
		var groups []int
		for _, e := range r.Engines {
			groups = append(groups, e.RatingGroup)
		}
		a, b := r.Engines[0], r.Engines[1]
		if fmt.Sprint(groups) != want || r.Engines[3].Rating != 100 || r.Crosstable[0][3] != nil || r.Planned != 0 || (len(files) == 2) != (math.Abs(a.Rating+b.Rating) < 1e-6) {
			t.Errorf("groups %v, want %s: %+v and %+v", groups, want, a.Rated, b.Rated)
		}
	}
}

func TestTheSameGamesCountOnce(t *testing.T) {
	three := stored(t, 3, nil, "a=greedy", "b=random")
	for name, c := range map[string]struct {
		other string
		want  int
	}{
		"the file":              {three, 6},
		"a longer run":          {stored(t, 5, nil, "a=greedy", "b=random"), 10},
		"the engines swapped":   {stored(t, 3, nil, "b=random", "a=greedy"), 6},
		"a tournament's start":  {stored(t, 1, nil, "a=greedy", "b=random", "c=random"), 10},
		"another seed":          {stored(t, 3, seeded(2), "a=greedy", "b=random"), 12},
		"the same but for name": {stored(t, 3, nil, "c=greedy", "b=random"), 12},
	} {
		for _, files := range [][]string{{three, c.other}, {three + c.other}} {
			if r, said := reportOf(Report{}, files...); r.Played != c.want || strings.Contains(said, "count once") != (c.want < 12) {
				t.Errorf("%s: %d games, want %d; %s", name, r.Played, c.want, said)
			}
		}
	}
	// Within a match, pairs that happen to be alike are still pairs of their own.
	if r, _ := reportOf(Report{}, stored(t, 40, func(c *Config) { c.MaxTurns = 1 }, "a=random", "b=random")); r.Played != 80 {
		t.Errorf("%d games", r.Played)
	}
}

func TestANameIsOneEngineUnlessItsTagsDiffer(t *testing.T) {
	play := func(seed uint64, nodes uint64) string {
		c := testConfig(t, 1, named("new", testEngine("alea")), builtinEngine("random"))
		c.Seed, c.MaxTurns, c.Engines[0].Limit.Nodes, c.Engines[1].Limit.Nodes = &seed, 2, nodes, nodes
		mustRun(t, c)
		return contents(t, c.PGN)
	}
	first, second, faster := play(1, 50), play(2, 50), play(2, 20)
	for _, c := range []struct {
		other        string
		byName       bool
		names, notes string
	}{
		{second, false, "[new random]", "0 <nil>"},
		{strings.ReplaceAll(faster, "Settings ", "Unknown "), false, "[new random]", "0 <nil>"},
		{faster, false, "[new random new (file2)]", `file2: "new" has other settings than before`},
		{strings.ReplaceAll(second, `Program "`, `Program "1`), false, "[new random new (file2)]", `file2: "new" has another program`},
		{faster, true, "[new random]", `file2: some games of "new" are with other settings`},
	} {
		if r, said := reportOf(Report{ByName: c.byName}, first, c.other); fmt.Sprint(namesIn(r)) != c.names || !strings.HasPrefix(said, c.notes) || !slices.Equal(r.Seeds, []uint64{1, 2}) {
			t.Errorf("%v, want %s; %s", namesIn(r), c.names, said)
		}
	}
}

func TestAReportOfAFileCutAtAnyByte(t *testing.T) {
	fromBook := stored(t, 2, func(c *Config) {
		c.MaxTurns = 2
		c.Openings, _ = Book{}.Read(strings.NewReader("e4 e5 Nf3"), c.Variants)
	}, "a=greedy", "b=random")
	for _, text := range []string{fromBook, contents(t, "testdata/v1-faults.pgn"), contents(t, "testdata/v1.pgn")} {
		ends := gameEnd.FindAllStringIndex(text, -1)
		half, _ := reportOf(Report{}, text[:ends[1][1]])
		whole, _ := reportOf(Report{}, text)
		for cut := ends[1][1]; cut <= len(text); cut += 1 + 22*min(1, max(0, len(text)-100-cut)) {
			r, said := reportOf(Report{}, text[:cut])
			if (!reflect.DeepEqual(r, whole) && (cut >= len(text)-2 || !reflect.DeepEqual(r, half))) || !strings.HasSuffix(said, "0 <nil>") {
				t.Fatalf("%d games, %s, where it ends with\n%s", r.Played, said, text[cut-100:cut])
			}
		}
	}
}

func TestReportsOfOddFiles(t *testing.T) {
	text := contents(t, "testdata/v1.pgn")
	games := strings.SplitAfter(strings.TrimSpace(text), "\n\n[Event")
	game := func(i int) string {
		return "[Event" + strings.TrimSuffix(strings.TrimPrefix(games[i], "[Event"), "[Event") + "\n"
	}
	for _, c := range []struct {
		text   string
		played int
		want   string
	}{
		{"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n"), 4, "0 <nil>"},
		{game(3) + game(0) + game(2) + game(1), 4, "0 <nil>"},
		{text + "\x00\x00\x00", 4, "0 <nil>"},
		{game(0) + game(1) + game(2), 2, "ends in the middle of a pair, which does not count\n0 <nil>"},
		{game(0) + game(2) + game(3), 2, "game 1: the other game of its pair is missing\n1 <nil>"},
		{strings.Replace(text, "d4 Bh6", "d5 Bh6", 1), 2, "game 1, line 19"},
		{game(0) + game(1) + game(2) + strings.Replace(game(3), "[%roll", "[%roll 9", 1), 2, "2 <nil>"},
		{strings.Replace(text, "-0.492572", "1e9", 1), 2, "game 2: the Luck tag"},
		{strings.Replace(text, `"greedy"`, `"other"`, 1), 2, "swap colours"},
		{game(0) + game(1) + strings.ReplaceAll(game(2)+game(3), "[Luck", "[Other"), 4, "2 of 4 games had no judge"},
		{text + "[Event \"Club\"]\n\n1. e4 1-0\n", 4, "game 5: it was not written by alea match\n1 <nil>"},
		{"[Event \"Club\"]\n\n1. e4 1-0\n", 0, "file1 is no file of alea match"},
		{"\x7fELF [ e4", 0, "file1 is no file of alea match"},
		{strings.ReplaceAll(text, `AleaMatch "1`, `AleaMatch "2`), 0, `match format "2"`},
		{text[:100], 0, "no whole pair"},
		{"", 0, "it holds no games"},
	} {
		if r, said := reportOf(Report{}, c.text); r.Played != c.played || !strings.Contains(said, c.want) {
			t.Errorf("%d games and %q, want %d and %q", r.Played, said, c.played, c.want)
		}
	}
}

func TestEverySampleIsReportedWhole(t *testing.T) {
	var all []string
	for sample, want := range map[string]int{"v1": 4, "v1-all": 14, "v1-eight": 2, "v1-house": 4, "v1-faults": 4, "v1-tournament": 4} {
		all = append(all, contents(t, "testdata/"+sample+".pgn"))
		if r, said := reportOf(Report{}, all[len(all)-1]); r.Played != want || !strings.HasSuffix(said, "0 <nil>") {
			t.Errorf("%s: %d games; %s", sample, r.Played, said)
		}
	}
	if r, said := reportOf(Report{Variants: []string{"Double"}}, all...); r.Played != 2 || len(r.Variants) != 1 {
		t.Errorf("%+v; %s", r.Variants, said)
	}
	if _, said := reportOf(Report{SPRT: &SPRT{Elo1: 5}}, all...); !strings.Contains(said, "an SPRT compares two engines") {
		t.Error(said)
	}
}

func TestACrashIsToldWithItsRollAndItsTracebackOnce(t *testing.T) {
	c := testConfig(t, 3, testEngine("traceback"), builtinEngine("random"))
	c.Variants, c.Pairs = []movegen.Variant{movegen.Triple}, 2
	tell := func() (r Result, told []string) {
		r, err := Run(t.Context(), c, Observer{Forfeit: func(message string) { told = append(told, message) }})
		if err != nil || strings.Count(strings.Join(told, ""), "\n    Traceback (most recent call last):\n      <bot at 0x") != 1 {
			t.Fatalf("%v: %q", err, told)
		}
		return r, told
	}
	r, told := tell()
	rolls := map[string]int{}
	for i, g := range gamesIn(t, c.PGN) {
		roll := pgn.Faces(g.Entries[len(g.Entries)-1].Step)
		rolls[roll]++
		_, text, _ := strings.Cut(told[i], "; position ")
		text, _, _ = strings.Cut(text, ";")
		p, err := pgn.ParsePosition(movegen.Triple, text)
		if at := p.State(); err != nil || !strings.Contains(told[i], "with the roll "+roll) || at.Phase() != movegen.Acting || at.FEN() != g.Tag("FaultFEN") {
			t.Errorf("%v: %s", err, told[i])
		}
	}
	if len(r.Faults) != 1 || r.Faults[0].Games != 4 || r.Faults[0].Engine != "traceback" || !reflect.DeepEqual(r.Faults[0].Rolls, rolls) {
		t.Errorf("%+v, want the rolls %v", r.Faults, rolls)
	}
	c.Pairs, c.Resume = 3, true
	if _, again := tell(); len(again) != 3 || again[0] != told[0] || !strings.HasSuffix(again[2], "standard error as in game 1.1") {
		t.Errorf("resumed: %q", again)
	}
}

func TestOtherTracebacksAreToldApart(t *testing.T) {
	var list faultList
	for _, stderr := range []string{"panic: a\ngoroutine 1\nbot.go:7 +0x1d", "log\npanic: a\ngoroutine 22\nbot.go:7 +0x2f", "panic: a\ngoroutine 1\nbot.go:8 +0x1d"} {
		list.add(&forfeit{Fault: stats.Fault{Stderr: stderr}}, "bot", "other")
	}
	if len(list) != 2 || list[0].Games != 2 {
		t.Errorf("%+v", list.clone())
	}
}

func FuzzReport(f *testing.F) {
	const pair = `[Round "1.1"][White "a"][Black "b"][AleaMatch "1 x"][Seed "1"][Termination "adjudication"][Luck "0.5"] 1. e4 1/2-1/2
[Round "1.2"][White "b"][Black "a"][AleaMatch "1 x"][Seed "1"][Termination "abandoned"][FaultFEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"][Luck "0"] 1. [1] 0-1`
	if r, said := reportOf(Report{}, pair); r.Played != 2 {
		f.Fatal(said)
	}
	f.Add(pair, "a=1")
	f.Fuzz(func(t *testing.T, text, anchor string) {
		once, _ := reportOf(Report{Anchor: anchor}, text)
		twice, _ := reportOf(Report{Anchor: anchor}, text, text)
		if _, err := json.Marshal(once); err != nil || once.Played != twice.Played {
			t.Fatalf("%v; %d games, and read twice %d", err, once.Played, twice.Played)
		}
	})
}
