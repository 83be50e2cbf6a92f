package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/study"
)

const studiedRules = `studied = { base = "classic", free_doubles = false }`

// ownWeights returns weights of a house game's own, which know nothing.
func ownWeights(t *testing.T) []byte {
	v, err := movegen.ParseVariant(studiedRules)
	if err != nil {
		t.Fatal(err)
	}
	p := eval.Builtin(v, eval.Classical).Parameters()
	clear(p.Terms)
	return eval.Quantise(v, p).Bytes()
}

func studyOutput(t *testing.T, args ...string) string {
	t.Helper()
	c := startAlea(t, append([]string{"study", "--depth", "1"}, args...)...)
	c.succeeds()
	return c.output()
}

func studyResults(t *testing.T, args ...string) (results []study.Result, lines string) {
	t.Helper()
	for line := range strings.Lines(studyOutput(t, append(args, "--json")...)) {
		if strings.HasPrefix(line, "{") { // the others tell of progress
			results, lines = append(results, study.Result{}), lines+line
			if err := json.Unmarshal([]byte(line), &results[len(results)-1]); err != nil {
				t.Fatal(err)
			}
		}
	}
	return results, lines
}

func TestAStudyRepeatsOnAnyThreads(t *testing.T) {
	args := []string{"--variant", "dice,classic", "--games", "20"}
	results, one := studyResults(t, append(args, "--threads", "1")...)
	_, three := studyResults(t, append(args, "--threads", "3")...)
	other, _ := studyResults(t, append(args, "--seed", "2")...)
	if len(results) != 2 || results[1].Variant != "classic" || results[1].Games != 20 || one != three || other[0].WhiteScore == results[0].WhiteScore {
		t.Errorf("%s\n%s", one, three)
	}
}

func TestAStudyByTimeRepeatsByItsGames(t *testing.T) {
	results, timed := studyResults(t, "--seconds", "1")
	games, _ := json.Marshal(results[0].Games)
	if _, counted := studyResults(t, "--games", string(games)); counted != timed {
		t.Errorf("%s\n%s", timed, counted)
	}
}

func TestAStudyOfAHouseGameAndItsWeights(t *testing.T) {
	f := &farm{t: t, folder: t.TempDir()}
	args := []string{"--rules", f.write("house.toml", []byte(studiedRules)), "--variant", "classic,studied", "--games", "12"}
	own, base := f.write("own", ownWeights(t)), f.write("base", eval.Builtin(movegen.Classic, eval.Classical).Bytes())
	const note = "studied plays on weights borrowed from classic"
	if out := studyOutput(t, append(args, "--html", f.path("page.html"))...); !strings.Contains(out, note) || !strings.Contains(string(f.read("page.html")), "borrowed from classic") {
		t.Error(out)
	}
	builtin, _ := studyResults(t, args...)
	borrowed, _ := studyResults(t, append(args, "--weights", base)...)
	trained, _ := studyResults(t, append(args, "--weights", own, "--weights", base)...)
	if borrowed[1].BorrowedWeights != "classic" || trained[1].BorrowedWeights != "" || trained[0].WhiteScore != borrowed[0].WhiteScore ||
		trained[1].WhiteScore == borrowed[1].WhiteScore || borrowed[1].WhiteScore == builtin[1].WhiteScore {
		t.Errorf("%+v\n%+v", borrowed, trained)
	}
}

func TestStudyRefusesBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--games 0": "--games must be from 1", "--seconds -1": "--seconds must", "--depth 9": "--depth must", "--threads 0": "threads must",
		"--games 5 --seconds 5": "none of the others", "--variant go": `unknown variant "go"`, "--variant=": "names no game",
		"--weights main.go": "main.go: it is no weights file", "--html main.go": "main.go exists", "--html - --json": "both",
		"--variant bad3 --weights ../../eval/weights/dice.network": "fits none",
	} {
		_, err := run(t, "", append([]string{"study"}, strings.Fields(args)...)...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", args, err)
		}
	}
}

func TestAnInterruptedStudyShowsWhatItHas(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C there")
	}
	page := filepath.Join(t.TempDir(), "page.html")
	c := startAlea(t, "study", "--variant", "dice,bad3", "--seconds", "3", "--threads", "1", "--html", page).says("games of dice")
	_ = c.cmd.Process.Signal(os.Interrupt)
	c.says("alea: interrupted").says("White's score")
	if text, err := os.ReadFile(page); err != nil || !strings.HasSuffix(string(text), "</html>\n") {
		t.Errorf("%s, %v", text, err)
	}
}

func TestWorkersPlayTheSameStudy(t *testing.T) {
	f := newFarm(t)
	f.worker()
	args := []string{"--rules", f.write("house.toml", []byte(studiedRules)), "--variant", "classic,studied", "--games", "40", "--weights", f.write("own", ownWeights(t))}
	results, here := studyResults(t, args...)
	if _, there := studyResults(t, append(args, "--nats", f.url)...); len(results) != 2 || here != there {
		t.Errorf("%s\n%s", here, there)
	}
}

func TestAnOutputHasOneWriter(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page")
	first := startAlea(t, "study", "--depth", "1", "--threads", "1", "--seconds", "1000", "--html", page)
	first.until("its claim", func() bool {
		files, _ := os.ReadDir(filepath.Dir(page))
		return len(files) > 1 // the lock, and after it the page to be
	})
	const study = "study --depth 1 --games 1 --html"
	for _, args := range []string{
		study, "study --depth 1 --games 1 --overwrite --html", "review - --depth 1 --pgn", "analyse --depth 1 --svg", "train games --out",
		"selfplay --games 1 --out", "match --engine cmd=builtin:random --engine cmd=builtin:random --games 2 --pgn",
	} {
		if _, err := run(t, "1. e4 *", append(strings.Fields(args), page)...); err == nil || !strings.Contains(err.Error(), page+" is being written by another run") {
			t.Errorf("%s: %v", args, err)
		}
	}
	first.kill()
	if _, err := run(t, "", append(strings.Fields(study), page)...); err != nil {
		t.Errorf("after the first was killed: %v", err)
	}
}
