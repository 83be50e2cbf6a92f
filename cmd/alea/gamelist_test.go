package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// runWithWarnings is run that also returns what went to standard error.
func runWithWarnings(t *testing.T, input string, args ...string) (out, warnings string, err error) {
	t.Helper()
	var stdout, stderr strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(input))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	err = root.ExecuteContext(t.Context())
	return stdout.String(), stderr.String(), err
}

func TestSpellingsOfOneName(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Last, First", "Last,First", true},
		{"Last, First", "last ,  first", true},
		{"Last, First Second", "First Second Last", true},
		{"Last, First", "Last First", true},
		{"Last, F.S.", "Last,F S", true},
		{"Müller", "MU\u0308LLER", true},
		{"O’Kelly", "O'Kelly", true},
		{"Li, Wei", "Wei, Li", false},
		{"Li Wei", "Wei Li", false},
		{"Last, First", "Last", false},
		{"alea 1.2", "alea 12", false},
	} {
		if isSameName(c.a, c.b) != c.same || isSameName(c.b, c.a) != c.same {
			t.Errorf("%+v", c)
		}
	}
	out, err := run(t, "[White \"Last, First\"] 1. e4 *\n[Black \"Last,First\"] 1. d4 d5 *\n[White \"Last\"] 1. c4 *",
		"review", "-", "--depth", "1", "--summary", "--player", "Last, First")
	if err != nil || !strings.Contains(out, "Last, First: 2 games") {
		t.Errorf("%v\n%s", err, out)
	}
}

// These are in Windows-1251.
const (
	cyrillicGame     = "[White \"\xc1\xe5\xeb\xfb\xe5\"]\n\n1. e4 *\n"
	cyrillicPosition = "k = { base = \"dice\", name = \"\xc1\xe5\xeb\xfb\xe5\" }; startpos\n"
)

func TestABookIsReadInTheEncodingThatIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.pgn")
	if err := os.WriteFile(path, []byte(cyrillicGame), 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, warns := range map[string]bool{"": true, "--encoding windows-1251": false} {
		args := strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --games 2 --max-turns 2 --no-judge " + flag)
		_, warnings, err := runWithWarnings(t, "", append(args, "--openings", path)...)
		if err != nil || strings.Contains(warnings, "Windows-1252") != warns {
			t.Errorf("%q: %v\n%s", flag, err, warnings)
		}
	}
}

func TestFilesAreReadInTheEncodingThatIsNamed(t *testing.T) {
	const guessed = "was read as Windows-1252"
	for _, c := range []struct{ input, args, out, warning string }{
		{cyrillicGame, "review --pgn - --encoding windows-1251", `[White "Белые"]`, ""},
		{cyrillicGame, "review --player белые --encoding CP1251", "Белые – Black", ""},
		{"\ufeff[White \"Белые\"] *", "review --encoding koi8-r", "Белые – Black", ""},
		{"[White \"\x94\x92\"] *", "review --encoding shift_jis", "白 – Black", ""},
		{cyrillicGame, "puzzles --player Белые --encoding windows-1251", "", ""},
		{cyrillicGame, "analyse --encoding windows-1251", "", ""},
		{cyrillicPosition, "analyse --json --encoding windows-1251", "Белые", ""},
		{cyrillicPosition, "analyse --json", "Áåëûå", guessed},
		{cyrillicGame, "review --pgn -", `[White "Áåëûå"]`, guessed},
		{cyrillicGame, "analyse", "", guessed},
		{cyrillicGame + "[White \"Белые\"] *", "review --player Белые", "Game 2", guessed},
		{cyrillicGame, "review --pgn - --encoding utf-8", "", "letters that were lost"},
	} {
		out, warnings, err := runWithWarnings(t, c.input, append(strings.Fields(c.args), "-", "--depth", "1")...)
		if err != nil || !strings.Contains(out, c.out) || !strings.Contains(warnings, c.warning) || strings.Contains(warnings, "--encoding") != (c.warning != "") {
			t.Errorf("%s: %v\n%s%s", c.args, err, warnings, out)
		}
	}
	if _, err := run(t, cyrillicGame, "review", "-", "--encoding", "klingon"); err == nil || !strings.Contains(err.Error(), "no such encoding") {
		t.Errorf("error %v", err)
	}
}

func TestRulesThatCannotBePlayedAreRefusedWhereverTheyAreTyped(t *testing.T) {
	for spec, want := range map[string]string{
		`k = { base = "triple", faces = ["Q", "", "", "", "", ""] }`:          "nobody could ever move",
		`k = { base = "dice", start = "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1" }`: "needs the white king on e1",
	} {
		path := filepath.Join(t.TempDir(), "house.toml")
		if err := os.WriteFile(path, []byte(spec), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, args := range [][]string{{"rules", spec}, {"rules", "--rules", path}, {"analyse", "--depth", "1", "--variant", spec}} {
			if _, err := run(t, "", args...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: error %v", args, err)
			}
		}
	}
}
