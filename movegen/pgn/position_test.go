package pgn

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

const (
	startBoard = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	blackFirst = "fen " + startBoard + " b KQkq - 0 1"
)

func TestParsePosition(t *testing.T) {
	for _, c := range []struct {
		variant    movegen.Variant
		text, want string
	}{
		{movegen.Triple, startBoard + " w KQkq - 0 1 PNB", "startpos moves roll:123"},
		{movegen.Triple, startBoard + " b KQkq - 0 1 kpp", blackFirst + " moves roll:116"},
		{movegen.Triple, startBoard + " w KQkq - 0 1 -", "startpos"},
		{movegen.Triple, startBoard + " w KQkq - 0 1 PN", `dice field "PN"`},
		{movegen.Dice, startBoard + " w KQkq - 0 1 P", "a field too many"},
		{movegen.Bad3, "startpos roll 256", "startpos moves roll:256"},
		{movegen.Bad3, startBoard + " w KQkq - 0 1; 6,5,2", "startpos moves roll:256"},
		{movegen.Bad3, `"` + startBoard + ` w KQkq - 0 1","2 5 6"`, "startpos moves roll:256"},
		{movegen.Bad3, "startpos; nk6", "startpos moves roll:256"},
		{movegen.Bad3, "startpos; 25", "three dice are"},
		{movegen.Bad3, "startpos; 2x6", `"2x6" after the semicolon is no roll`},
		{movegen.Bad3, "e4 Nf6", "startpos moves roll:111 e2e4 roll:112 g8f6"},
		{movegen.Bad2, "1. e4 d4", "startpos moves roll:11 e2e4 d2d4"},
		{movegen.Paranormal, "1. e4", "white's roll is missing"},
		{movegen.Bad2, "position startpos moves roll:♙♞ e4,Nf3", "startpos moves roll:12 e2e4 g1f3"},
		{movegen.Superperm, startBoard + " b; a", " moves roll:8"},
		{movegen.Dice, "1. e4 e5 roll Q", "startpos moves roll:1 e2e4 roll:1 e7e5 roll:5"},
		{movegen.Dice, startBoard + ` w KQkq - id "x"; 2x`, `"2x" after the semicolon is neither`},
		{movegen.Dice, "e4 e5, 2", "roll:1 e7e5 roll:2"},
		{movegen.Dice, "e4 e5, N", "roll:1 e7e5 roll:2"},
		{movegen.Dice, "e4 e5 2", "write a roll as [2]"},
		{movegen.Classic, startBoard + " w KQkq - 0 1 PN", "startpos moves roll:12"},
		{movegen.Dice, startBoard + " w KQkq - hmvc 99; fmvn 80;", "KQkq - 99 80"},
		{movegen.Dice, startBoard + ` w KQkq - bm Qh7#; id "a; hmvc 7; moves e4"; fmvn 80`, "KQkq - 0 80"},
		{movegen.Dice, startBoard + ` w KQkq - 12 40 id "x";`, "KQkq - 12 40"},
		{movegen.Dice, `"` + startBoard + ` w KQkq - 12 40 id ""x"";";2`, "KQkq - 12 40 moves roll:2"},
		{movegen.Dice, startBoard + " w KQkq - 12 40 ;D1 20 ;D2 400", "KQkq - 12 40"},
		{movegen.Dice, startBoard + " w KQkq - 12 40 hmvc 99;", "hmvc 99 contradicts the FEN's own 12"},
		{movegen.Dice, startBoard + " w KQkq - hmvc many;", "must be a whole number"},
		{movegen.Dice, startBoard + ` w KQkq - c1 "x"; 2`, "startpos moves roll:2"},
		{movegen.Dice, startBoard + " w KQkq - roll 2;", "startpos moves roll:2"},
		{movegen.Dice, startBoard + " w KQkq - moves e4 e5;", "startpos moves roll:1 e2e4 roll:1 e7e5"},
		{movegen.Dice, startBoard + " w KQkq - e4 e5;", `half-move clock field "e4"`},
		{movegen.Triple, startBoard + ` w KQkq - PNB id "x"; fmvn 3;`, "0 3 moves roll:123"},
		{movegen.Paranormal, `4k3/8/8/4p3/8/8/8/4K3 w - - 0 2 e7e5 id "x";`, "0 2 e7e5"},
		{movegen.Dice, "roll:2 e4", "the roll 2 moves a knight"},
		{movegen.Paranormal, "roll:N", "no face of a die in Paranormal Chess"},
	} {
		p, err := ParsePosition(c.variant, c.text)
		if (err == nil && !strings.HasSuffix(p.String(), c.want)) || (err != nil && !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%v %q: %s, %v; want %s", c.variant, c.text, p, err, c.want)
		}
	}
}

func TestTheDiceOfAFENTagMayBeRepeated(t *testing.T) {
	for _, roll := range []string{"", "{[%roll PNB]}"} {
		g, err := NewReader(strings.NewReader(`[FEN "`+startBoard+` w KQkq - 0 1 PNB"] 1. `+roll+` e4 Nf3 Bc4`), movegen.Triple).Read()
		if err != nil || movegen.Tokens(g.Steps(), " ") != "roll:123 e2e4 g1f3 f1c4" {
			t.Errorf("%q: %v, %v", roll, g, err)
		}
	}
}

func TestPositionsAreToldFromGames(t *testing.T) {
	for text, want := range map[string]bool{
		"My positions\n\nnonsense\n" + startBoard + " w": true, "bad2; startpos roll 12": true,
		`[FEN "` + startBoard + ` w"]` + "\n1. e4": false, "1. e4 e5 1/2-1/2": false, "": false,
		"1. e4 {or from\n" + startBoard + " w KQkq - 0 1\n} e5": false, "{\n" + startBoard + " w\n}\n1. e4": false, "1. e4 ; " + startBoard + " w": false,
		startBoard + " w\n[Event \"x\"]\n1. e4": false, "# a { brace\n" + startBoard + " w": true, "rnbqk?nr/pppppppp/8/8/8/8/8/K7 w": true, "bad3; e4 e5": true,
	} {
		if HoldsPositions([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestOnlyTitlesAndCommentsAreSkipped(t *testing.T) {
	firstLine := func(text string) string {
		for line := range PositionLines(strings.NewReader(text + "\nstartpos")) {
			return line.Text
		}
		return ""
	}
	for _, title := range []string{"My positions", "fen,roll", "Made on 12/25/2026, 1/2 done", "25.12.2026", "# " + startBoard, "```", "See https://example.org/a/b/c/1/2/3/4"} {
		if got := firstLine(title); got != "startpos" {
			t.Errorf("%q is taken for a position", got)
		}
	}
	for _, damaged := range []string{
		"rnbqk?nr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", strings.ReplaceAll(startBoard, "/", " ") + " w KQkq - 0 1", strings.ReplaceAll(startBoard, "/", `\`) + " w",
		"FEN: " + startBoard + " w", "bad4; startpos", "no-such; e4 e5", "startpo moves e4",
	} {
		if _, err := ParsePosition(movegen.Dice, firstLine(damaged)); err == nil {
			t.Errorf("%q is not reported", damaged)
		}
	}
	const epd = startBoard + ` w KQkq - bm Qh7#; id "no #3";`
	if got := firstLine(epd + " # a comment"); got != epd {
		t.Errorf("%q", got)
	}
}

func FuzzPositionLines(f *testing.F) {
	f.Add("title\nbad2; roll:12 e4 Nf3 # x\n"+startBoard+" w KQkq - 0 1 PNB\n\"startpos\",\"2,5,6\"", uint8(6))
	f.Add(startBoard+` w - - 1 2 id "a #;"; hmvc 1; 12`, uint8(7))
	f.Add("[AAA0", uint8(0))
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		HoldsPositions([]byte(text))
		v := movegen.Variants()[int(n)%len(movegen.Variants())]
		for line, err := range PositionLines(strings.NewReader(text)) {
			if err != nil {
				return
			}
			if p, err := ParsePosition(v, line.Text); err == nil {
				if again, err := ParsePosition(v, p.String()); err != nil || fmt.Sprint(again) != fmt.Sprint(p) {
					t.Fatalf("%q gives %v, and that %v, %v", line.Text, p, again, err)
				}
				_, _ = ParseChoice(p.State(), text)
			}
		}
	})
}

func TestALineMayCarryItsHouseRules(t *testing.T) {
	const spec = `mine = { base = "classic", name = "No #1; {mine}", free_doubles = false }`
	text := "Puzzles\n" + spec + "; startpos; 12 # e4\n" + strings.ReplaceAll(spec, " ", "\u00a0") + ";startpos\n" + `mine = { base = "go" }; startpos`
	var got []string
	for line := range PositionLines(strings.NewReader(text)) {
		p, err := line.Position(movegen.Dice)
		if err != nil {
			got = append(got, fmt.Sprint(strings.Contains(err.Error(), "base")))
		} else {
			got = append(got, fmt.Sprint(p.Start.Variant().Spec(), len(p.Steps)))
		}
	}
	if want := []string{spec + "1", spec + "0", "true"}; !slices.Equal(got, want) || !HoldsPositions([]byte(text)) {
		t.Errorf("%q, want %q", got, want)
	}
}
