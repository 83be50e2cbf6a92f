package client

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol"
	"github.com/alea-chess/alea/search"
)

// The test binary doubles as Alea, and as an engine that declares some options and ignores them.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 2 && os.Args[1] == "alea":
		_ = protocol.Serve(os.Stdin, os.Stdout, "test")
	case len(os.Args) == 3 && os.Args[1] == "declare":
		fmt.Fprint(os.Stderr, "one\r\ntwo")
		for in := bufio.NewScanner(os.Stdin); in.Scan(); {
			fmt.Print(map[string]string{"uci": os.Args[2] + "\nuciok\n", "isready": "readyok\n"}[in.Text()])
		}
	default:
		m.Run()
		return
	}
	os.Exit(0)
}

func startSelf(t *testing.T, args ...string) *Engine {
	t.Helper()
	e, err := Start(t.Context(), Command{Path: os.Args[0], Args: args})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestAClockBeforeTheFirstRollIsNoChessGUIs(t *testing.T) {
	e, limits := startSelf(t, "alea"), Limits{Depth: 1, Clock: &search.Clock{Remaining: time.Hour}}
	if err := e.NewGame(t.Context(), movegen.DiceLegal); err != nil {
		t.Fatal(err)
	}
	if report, err := e.Search(t.Context(), movegen.Position{Start: movegen.Start(movegen.DiceLegal)}, limits, nil); err != nil || len(report.Rolls) != 2 {
		t.Errorf("%+v: %v", report, err)
	}
}

// More games than there are numbers for them, on either side of the pipe.
func TestAnEngineGetsEachOfManyRuleSetsUnderOneID(t *testing.T) {
	e, folder := startSelf(t, "alea"), t.TempDir()
	t.Setenv("TMPDIR", folder)
	for n := 1; n <= 300; n++ {
		v, err := movegen.ParseVariant(fmt.Sprintf(`kitchen = { base = "classic", start = "4k3/8/8/8/8/8/P7/4K3 w - - 0 %d" }`, n))
		if err != nil {
			t.Fatal(err)
		}
		if err := e.NewGame(t.Context(), v); err != nil {
			t.Fatal(err)
		}
		var fen string
		err = e.process.exchange(t.Context(), "position startpos\nfen", func(words []string) bool {
			fen = strings.Join(words[1:], " ")
			return words[0] == "fen"
		})
		if err != nil || fen != v.Rules().Start {
			t.Fatalf("game %d starts from %s: %v", n, fen, err)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("%d files are left", len(left))
	}
}

func TestWhichEnginesPlayAHouseGame(t *testing.T) {
	v, err := movegen.ParseVariant(`kitchen = { base = "bad3", dice = 2 }`)
	if err != nil {
		t.Fatal(err)
	}
	const variants, path = "option name UCI_Variant type combo default dice var dice", "\noption name VariantPath type string default"
	for options, want := range map[string]string{
		"":                                    "house rules need the option VariantPath",
		variants + " var bad3":                "house rules need the option VariantPath",
		"option name UCI_Variant type string": "house rules need the option VariantPath",
		variants + " var kitchen":             "<nil>",
		variants + path:                       "does not play bad3, the base of kitchen",
		variants + " var bad3" + path:         "after VariantPath, that id is no value of UCI_Variant",
	} {
		if err := startSelf(t, "declare", options).NewGame(t.Context(), v); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v, want %s", options, err, want)
		}
	}
}

func TestATraceHoldsTheWholeDialogue(t *testing.T) {
	var (
		mutex sync.Mutex
		lines []string
	)
	e, err := Start(t.Context(), Command{Path: os.Args[0], Args: []string{"declare", "id name x"}, Trace: func(line string) {
		mutex.Lock()
		defer mutex.Unlock()
		lines = append(lines, line)
	}})
	if err != nil {
		t.Fatal(err)
	}
	if err := e.NewGame(t.Context(), movegen.Dice); err != nil {
		t.Fatal(err)
	}
	e.Close()
	talk := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line[0] == '!' || line[0] == '#' })
	if got := strings.Join(talk, "|"); got != "> uci|< id name x|< uciok|> ucinewgame|> isready|< readyok|> quit" ||
		!slices.Contains(lines, "! one") || !slices.Contains(lines, "! two") || !strings.HasPrefix(lines[len(lines)-1], "# ended") {
		t.Errorf("%q", lines)
	}
}

func TestWhereAProgramIsLookedFor(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("programs are known by their endings there")
	}
	root := t.TempDir()
	t.Chdir(root)
	t.Setenv("PATH", filepath.Join(root, "bin"))
	for name, mode := range map[string]os.FileMode{"bin/sh": 0o700, "bots/sh": 0o700, "bots/bot": 0o700, "bots/my bot": 0o700, "bots/text": 0o600} {
		_ = os.Mkdir(filepath.Dir(name), 0o700)
		if err := os.WriteFile(name, nil, mode); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ dir, text, want string }{
		{"bots", "sh bot.sh", "/bin/sh [bot.sh]"},
		{"bots", "./sh", "/bots/sh []"},
		{"bots", "./bot -v", "/bots/bot [-v]"},
		{"bots", "bot -v", "/bots/bot [-v]"},
		{"bots", "bots/bot", "/bots/bot []"},
		{"bots", "./my bot", "/bots/my bot []"},
		{"bots", `"./my bot" 'a b'`, "/bots/my bot [a b]"},
		{"", "bots/bot -v", "/bots/bot [-v]"},
		{"bots", "text -v", "permission denied"},
		{"bots", "nothing", "not found"},
		{"robots", "sh bot.sh", `there is no folder "robots"`},
	} {
		command := ParseCommand(c.dir, c.text)
		path, err := command.Locate()
		if got := fmt.Sprint(path, " ", command.Args, err); !strings.Contains(got, c.want) {
			t.Errorf("%q in %q: %s, want %s", c.text, c.dir, got, c.want)
		}
	}
}

func TestOnlyAnAleaWithoutAnEvalFileIsSentWeights(t *testing.T) {
	for _, c := range []struct {
		name          string
		hasFile, sent bool
	}{{"Alea 1", false, true}, {"Alea 1", true, false}, {"Stockfish 17", false, false}} {
		var sent atomic.Bool
		e, err := Start(t.Context(), Command{
			Path: os.Args[0], Args: []string{"declare", "id name " + c.name + "\noption name EvalFile type string"},
			Trace: func(line string) { sent.CompareAndSwap(false, strings.Contains(line, "alea-weights")) },
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(e.Close)
		if c.hasFile {
			err = e.SetOption(t.Context(), "evalfile", "")
		}
		if err := errors.Join(err, e.UseWeights(t.Context(), eval.Builtin(movegen.Dice, eval.Classical))); err != nil || sent.Load() != c.sent {
			t.Errorf("%+v: sent is %t, %v", c, sent.Load(), err)
		}
	}
}
