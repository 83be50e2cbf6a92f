package match

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func houseGame(t *testing.T, spec string) movegen.Variant {
	t.Helper()
	v, err := movegen.ParseVariant(spec)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// runNoted returns the notes of a match, and its error, as one text.
func runNoted(t *testing.T, c Config) string {
	var said strings.Builder
	_, err := Run(t.Context(), c, Observer{Note: func(message string) { said.WriteString(message + "\n") }})
	return said.String() + fmt.Sprint(err)
}

func TestASecondRunnerOnOneFileIsRefused(t *testing.T) {
	c := testConfig(t, 3, builtinEngine("greedy"), builtinEngine("random"))
	second := c
	second.Resume = true
	_, err := Run(t.Context(), c, Observer{Progress: func(Result) {
		if said := runNoted(t, second); !strings.Contains(said, "is being written by another run") {
			t.Error(said)
		}
	}})
	second.Pairs++
	if r := mustRun(t, second); err != nil || r.Games != 8 || len(gamesIn(t, c.PGN)) != 8 {
		t.Errorf("%v, then %+v", err, r)
	}
}

// scriptedEngine is the test's engine behind "sh bot.sh", in a folder of its own.
func scriptedEngine(t *testing.T, kind, settings string) (e Engine, script string) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	folder := t.TempDir()
	script = filepath.Join(folder, "bot.sh")
	write(t, script, fmt.Sprintf("echo started >> bot.log; exec '%s' engine %s\n", os.Args[0], kind))
	e, err := ParseEngine("cmd=sh bot.sh dir='"+folder+"' nodes=50", settings)
	if err != nil {
		t.Fatal(err)
	}
	return e, script
}

func TestAChangedProgramResumesOnlyIfTold(t *testing.T) {
	e, script := scriptedEngine(t, "alea", "arg=--log=bot.log arg=--book=book option.Hash=1")
	book := filepath.Join(e.Command.Dir, "book")
	write(t, book, "e4")
	c := testConfig(t, 0, builtinEngine("random"), e)
	c.Resume, c.MaxTurns = true, 2
	goOn := func(allowChanged bool, want string) {
		t.Helper()
		before, _ := os.ReadFile(c.PGN)
		c.Pairs, c.AllowChanged = c.Pairs+1, allowChanged
		said := runNoted(t, c)
		if !strings.HasSuffix(said, want) || (want == "<nil>" && said != want) || strings.HasSuffix(said, "<nil>") == (contents(t, c.PGN) == string(before)) {
			t.Fatalf("%s, want %s", said, want)
		}
	}
	goOn(false, "<nil>")
	write(t, script, contents(t, script)) // as a build does that changes nothing
	goOn(false, "<nil>")
	write(t, script, "# better\n"+contents(t, script))
	goOn(false, "bot.sh has changed since it played; "+allowChangedHint)
	goOn(true, "the results mix the games of 2 programs\n<nil>")
	goOn(false, "the results mix the games of 2 programs\n<nil>")
	write(t, book, "d4")
	goOn(false, "book has changed since it played; "+allowChangedHint)
}

func TestAChangedProgramIsNotStartedInMidMatch(t *testing.T) {
	for _, allowChanged := range []bool{false, true} {
		e, script := scriptedEngine(t, "gone", "")
		c := testConfig(t, 1, e, builtinEngine("random"))
		c.AllowChanged = allowChanged
		_, err := Run(t.Context(), c, Observer{Progress: func(Result) { write(t, script, contents(t, script)+"# better\n") }})
		if allowChanged != (err == nil) || (err != nil && !strings.Contains(err.Error(), "bot.sh has changed since the match began")) {
			t.Errorf("allowed %t: %v", allowChanged, err)
		}
	}
}

func TestAFileWithoutProgramsResumesWithANote(t *testing.T) {
	c := testConfig(t, 1, testEngine("alea"), builtinEngine("random"))
	c.MaxTurns, c.Resume = 2, true
	mustRun(t, c)
	write(t, c.PGN, strings.ReplaceAll(contents(t, c.PGN), "Program ", "Other "))
	c.Pairs++
	if said := runNoted(t, c); !strings.HasSuffix(said, "would go unnoticed\n<nil>") || len(gamesIn(t, c.PGN)) != 4 {
		t.Error(said)
	}
}

func sampleConfig(t *testing.T, sample string) Config {
	c := testConfig(t, 2, builtinEngine("greedy"), builtinEngine("random"))
	c.Judge, c.Resume, c.MaxTurns = true, true, 4
	write(t, c.PGN, contents(t, sample))
	return c
}

func TestAMatchOfAllGamesResumesWithThoseThatThereWere(t *testing.T) {
	for sample, variants := range map[string]int{"testdata/v1-all.pgn": 7, "testdata/v1-eight.pgn": 8} {
		c := sampleConfig(t, sample)
		c.Variants = movegen.Variants()
		if r := mustRun(t, c); r.Games != 4*variants || len(r.Variants) != variants || !strings.HasPrefix(contents(t, c.PGN), contents(t, sample)) {
			t.Errorf("%s: %+v", sample, r)
		}
	}
}

func TestAMatchBringsAlongItsHouseRules(t *testing.T) {
	c := sampleConfig(t, "testdata/v1-house.pgn")
	// Only the first pair is left, so no game has the second variant's rules.
	firstPair := strings.Join(strings.SplitAfterN(contents(t, c.PGN), "1/2-1/2\n\n", 3)[:2], "")
	write(t, c.PGN, firstPair)
	ids := ResumedVariants(c.PGN, []string{"Classic-Reckless", "double"})
	if !reflect.DeepEqual(ids, ResumedVariants(c.PGN, nil)) || ResumedVariants(c.PGN, []string{"all"})[0] != "all" {
		t.Errorf("%q", ids)
	}
	for spec, want := range map[string]string{`double = { base = "triple", dice = 2 }`: "other rules for double", "dice": `other variants: "classic-reckless,double"`} {
		c.Variants = []movegen.Variant{houseGame(t, ids[0]), houseGame(t, spec)}
		if said := runNoted(t, c); !strings.Contains(said, want) || contents(t, c.PGN) != firstPair {
			t.Errorf("%s, want %s", said, want)
		}
	}
	c.Variants = []movegen.Variant{houseGame(t, ids[0]), houseGame(t, ids[1])}
	if r := mustRun(t, c); r.Games != 8 || !reflect.DeepEqual(gamesIn(t, c.PGN)[2].Steps(), gamesIn(t, "testdata/v1-house.pgn")[2].Steps()) {
		t.Errorf("%+v", r)
	}
	c.Variants = append(c.Variants, houseGame(t, `double = { base = "bad2" }`))
	if said := runNoted(t, c); !strings.Contains(said, "two different games have the id double") {
		t.Error(said)
	}
}

func TestShuffledOpeningsResumeInTheirOrder(t *testing.T) {
	c := testConfig(t, 3, builtinEngine("greedy"), builtinEngine("random"))
	c.Openings, _ = Book{}.Read(strings.NewReader("a3\nb3\nc3\nd3\ne3\nf3\ng3\nh3"), c.Variants)
	c.ShuffleOpenings, c.MaxTurns = true, 1
	mustRun(t, c)
	c.Pairs, c.Resume, c.Seed = 8, true, nil
	mustRun(t, c)
	files := ""
	for i, g := range gamesIn(t, c.PGN) {
		files += g.Entries[1].Step.String()[:1-i%2]
	}
	if files == "abcdefgh" || strings.Trim("abcdefgh", files) != "" || len(files) != 8 {
		t.Errorf("the order is %s", files)
	}
}
