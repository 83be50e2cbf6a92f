package match

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestParseEngine(t *testing.T) {
	for text, want := range map[string]string{
		"name=new cmd=./alea option.Hash=64":              "{new {./alea []  <nil>} [{Hash 64}] {0 0 0s 0s 0s 0} <nil>}",
		`name=A "b" [c] \ cmd=x`:                          `{A "b" [c] \ {x []  <nil>} []`,
		`name="A \"b\" [c] \\" cmd=x`:                     `{A "b" [c] \ {x []  <nil>} []`,
		`name='a cmd=b' CMD=C:\My Engines\e.exe`:          `{a cmd=b {C:\My Engines\e.exe []  <nil>}`,
		`cmd=x option.Move Overhead=5 "option.Dice=1 2"`:  "[{Move Overhead 5} {Dice 1 2}]",
		`cmd=x arg=--a=b args=-u "my bot.py" ; dir=/d`:    "{x [--a=b -u my bot.py ;] /d <nil>}",
		"cmd=x tc=40/1:30+.5 nodes=7 depth=3 movetime=20": "{3 7 20ms 1m30s 500ms 40}",
		"name=x":        "cmd=COMMAND is missing",
		"./alea":        "expected key=value",
		"cmd=x hash=64": `unknown key "hash"`,
		"cmd=x nodes=0": "nodes must be a whole number",
		"cmd=x tc=0+1":  "tc must be like",
	} {
		e, err := ParseEngine(text)
		if got := fmt.Sprint(e, err); !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestParseSPRT(t *testing.T) {
	if got, err := ParseSPRT("-3, 1,0.1,0.2"); err != nil || *got != (SPRT{Elo0: -3, Elo1: 1, Alpha: 0.1, Beta: 0.2}) {
		t.Errorf("%v, %v", got, err)
	}
	for _, text := range []string{"", "5", "10,0", "0,NaN", "0,10,0,0.05", "0,10,0.05"} {
		if _, err := ParseSPRT(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestReadingOpenings(t *testing.T) {
	const (
		fen  = "4k3/8/8/8/8/8/P7/4K3 b - -"
		read = "fen " + fen + " 0 1"
	)
	for text, want := range map[string]string{
		"\ufeffMy openings\r\n\r\n# few\r\n" + fen + " # one\r\n": "[" + read + "]",
		fen + ` bm Kd8; id "x";` + "\n\"" + fen + "\"":            "[" + read + " " + read + "]",
		"E2E4, e7e5\nposition startpos\nbad2; roll:12":            "[startpos moves roll:1 e2e4 roll:1 e7e5 startpos]",
		"Dice ; " + fen + " moves roll:6":                         "[" + read + " moves roll:6]",
		"e2e4\n\ne2e5":                                            `line 3, as dice: turn 1. "e2e5": no roll allows it`,
		"e2e4\nmore to come":                                      "line 2",
		"4k3/8/8/8/8/8/8/8 w":                                     "white king is missing",
		"a title alone":                                           "no line is an opening",
		"e2e4\n" + strings.Repeat("x", 1<<17):                     "line 2 is longer",
	} {
		openings, err := Book{}.Read(strings.NewReader(text), []movegen.Variant{movegen.Dice})
		var got []string
		for _, opening := range openings[movegen.Dice] {
			got = append(got, opening.String())
		}
		if !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("%.60q: %v, %v; want %s", text, got, err, want)
		}
	}
}

func FuzzParseEngine(f *testing.F) {
	f.Add(`name="a \" b" cmd=x args=1 '2 3' option.A B=c tc=4/1:2+.3`)
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := ParseEngine(text); err == nil && (e.Limit.Base < 0 || e.Limit.patience() <= 0) {
			t.Fatalf("%q gave %+v", text, e)
		}
		if sprt, err := ParseSPRT(text); err == nil && sprt.Elo0 >= sprt.Elo1 {
			t.Fatalf("%q gave %+v", text, sprt)
		}
	})
}

func FuzzBook(f *testing.F) {
	f.Add("title\nbad2; roll:12 e2e4\n4k3/8/8/8/8/8/P7/4K3 b - - bm x;\nposition startpos")
	f.Add("[Event \"?\"]\n1. e4 (1. d4) e5 *\n[Variant \"bad2\"]\n1. {[%roll 11]} e4 e5 *")
	f.Fuzz(func(t *testing.T, text string) {
		if openings, err := new(Book).Read(strings.NewReader(text), movegen.Variants()); err == nil && len(openings) != len(movegen.Variants()) {
			t.Fatalf("%q serves %d variants", text, len(openings))
		}
	})
}
