package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const exampleGame = "../../docs/example.pgn"

func TestAnalyseAndReviewAsText(t *testing.T) {
	for _, c := range []struct{ input, args, want string }{
		{"", "analyse --variant bad3 --roll 2 5 6", "White to play 2 5 6 (knight, king or queen, six)"},
		{"", "analyse --variant bad3 --roll NQ6 --play Na3 --choices 1", "played"},
		{"", "analyse --roll 2 --play e4", "the roll 2 moves a knight"},
		{"", "analyse --play e4", "white must roll first"},
		{"", "analyse --roll 5", "no white queen can move"},
		{"", "analyse --rollout 10", "give --roll"},
		{"", "analyse --roll 2 --rollout 4", "rollout of 4 games"},
		{"", "analyse --roll 2 --svg -", "<svg "},
		{"", "analyse --roll 2 --svg main.go", "main.go exists"},
		{"", "analyse --threads 0", "--threads must be from 1"},
		{"", "analyse " + exampleGame + " --turn 7", "Qxc2"},
		{"", "analyse " + exampleGame + " --turn 6... --roll played", "Nxc2    played"},
		{"", "analyse " + exampleGame + " --turn 12", "has no turn 12"},
		{"", "analyse " + exampleGame + " --game 2", "the file has 1"},
		{"", "analyse " + exampleGame, "the game is over"},
		{"", "review " + exampleGame, "end 0.0%"},
		{"", "review " + exampleGame + " --pgn -", `[Annotator "Alea"]`},
		{"", "review " + exampleGame + " --pgn " + exampleGame + " --overwrite", "is also the input"},
		{"", "review -", "holds no games"},
	} {
		out, err := run(t, c.input, strings.Fields(c.args+" --depth 2")...)
		if err != nil {
			out = err.Error()
		}
		if !strings.Contains(out, c.want) || strings.Contains(out, "\x1b") {
			t.Errorf("alea %s: %q, want %q", c.args, out, c.want)
		}
	}
}

type jsonLine struct {
	Line, Game int
	Error      string
	Choices    []struct {
		Turn string
		EV   *float64
	}
	Rolls []struct {
		Roll     string
		Prob, EV *float64
	}
	Turns []any
}

func jsonLines(t *testing.T, out string) (lines []jsonLine) {
	t.Helper()
	for text := range strings.Lines(out) {
		var line jsonLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestABadPositionDoesNotStopTheRest(t *testing.T) {
	out, err := run(t, "Mine\r\n4k3/8/8/8/8/8/8/4K3 w - - 0 1; 6\r\n8/8/8/8 w\r\n\r\nbad2; startpos\r\n", "analyse", "-", "--json", "--depth", "1")
	lines := jsonLines(t, out)
	if err == nil || !strings.Contains(err.Error(), "1 of 3 positions") || len(lines) != 3 {
		t.Fatalf("%s%v", out, err)
	}
	if c, r := lines[0].Choices, lines[2].Rolls; len(c) != 5 || c[0].EV == nil || c[0].Turn[:2] != "e1" ||
		lines[1].Line != 3 || !strings.Contains(lines[1].Error, "4 ranks") || len(r) != 21 || r[1].Roll != "12" || *r[1].Prob != 2./36 || r[1].EV == nil {
		t.Error(out)
	}
}

func TestABadGameDoesNotStopTheRest(t *testing.T) {
	page := filepath.Join(t.TempDir(), "review.html")
	out, err := run(t, "1. e4 e5 *\n1. e4 {[%roll 2]} e5 *\n1. d4 *", "review", "-", "--json", "--depth", "1", "--html", page)
	lines := jsonLines(t, out)
	const why = `game 2, line 2: turn 1... "e5": illegal action "e7e5": the roll 2 moves a knight`
	if err == nil || len(lines) != 3 || len(lines[0].Turns) != 2 || lines[1].Error != why || len(lines[2].Turns) != 1 {
		t.Fatalf("%s%v", out, err)
	}
	files, _ := os.ReadDir(filepath.Dir(page))
	if html, err := os.ReadFile(page); err != nil || len(files) != 1 || strings.Count(string(html), "<article>") != 2 || !strings.HasSuffix(string(html), "</html>\n") {
		t.Errorf("%v, %v: %s", files, err, html)
	}
}
