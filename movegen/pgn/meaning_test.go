package pgn

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func movesOf(g *Game) string {
	_, moves, _ := strings.Cut(g.String(), "\n\n")
	return strings.NewReplacer("{[%roll 1]} ", "", "{[%roll 2]} ", "").Replace(strings.Join(strings.Fields(moves), " "))
}

func TestCommentsAndVariationsAreSavedInTheirOrder(t *testing.T) {
	for _, text := range []string{
		"1. h4 (1. a4 {slower}) {Black answers} 1... h5 *",
		"1. h4 {first} (1. a4) {or} (1. b4 1... b5 (1... c5) {inner} 2. a3) {first} 1... h5 *",
		"1. h4 (1. Nf3) {or} (1. a4) (1. Nc3) {Black answers} 1... h5 *",
		"1. h4 (1. a4) {[%clk 0:01:00] the end} *",
		"1. h4 {[%emt 0:00:00]} 1... h5 {[%depth 0] [%emt 1:05] quick} *",
		"{[%emt 0:00:05]} 1. h4 {[%emt 0:00:05.000]} *",
	} {
		for _, tag := range []string{"", `[Variant "classic"]`} {
			g := readOne(t, tag+text)
			if got := movesOf(g); got != text || readOne(t, g.String()).String() != g.String() {
				t.Errorf("%s%s\nis saved as %s", tag, text, got)
			}
		}
	}
	for text, want := range map[string]string{
		"1. h4 (see p.3) {then} (1. a4) (but why) {no} h5":                    "1. h4 {(see p.3) then} (1. a4) {(but why) no} 1... h5 *",
		tagged("bad2", "1. [11] e4 {good} d4 (1. a3 a4) {good} 1... [11] e5"): "1. {[%roll 11]} e4 {good} (1. a3 a4) d4 {good} 1... {[%roll 11]} e5 *",
	} {
		if got := movesOf(readOne(t, text)); got != want {
			t.Errorf("%s\nis saved as %s", text, got)
		}
	}
}

func TestACommentAfterAVariationBelongsToItsStep(t *testing.T) {
	g := readOne(t, "1. h4 {odd} (1. a4) {Black answers} h5")
	move := &g.Entries[1]
	if move.Comment != "odd Black answers" {
		t.Errorf("the comment is %q", move.Comment)
	}
	for comment, want := range map[string]string{
		move.Comment + " (a note)": "1. h4 {odd (a note)} (1. a4) {Black answers} 1... h5 *",
		"rewritten":                "1. h4 {rewritten} (1. a4) 1... h5 *",
	} {
		if move.Comment = comment; movesOf(g) != want {
			t.Errorf("%q is saved as %s", comment, movesOf(g))
		}
	}
}

func TestACapitalIsAPawnsFileOnlyWhereNoPieceCanBeMeant(t *testing.T) {
	const (
		queen  = `[FEN "k7/8/8/4p3/3P4/8/7Q/K7 w"] `
		bishop = `[FEN "k7/8/8/8/8/2n5/1P1B4/K7 w"] `
	)
	checkOutlines(t, map[string]string{
		queen + "dxe5": "1 d4e5 *", queen + "D4-E5": "1 d4e5 *", queen + "D5": "1 d4d5 *",
		`[FEN "k7/8/8/4p3/3P4/8/6Q1/K7 w"] Dxe5`: "1 d4e5 *",
		`[FEN "k7/8/8/8/8/8/1P1B4/K7 w"] BC3`:    "3 d2c3 *",
		`[FEN "k7/8/8/8/8/2n5/1P6/K7 w"] BXC3`:   "1 b2c3 *",
		bishop + "Bxc3":                          "3 d2c3 *",
		"1. e3 a6 2. b4 h6 3. bb5":               "1 e2e3 1 a7a6 1 b2b4 1 h7h6 3 f1b5 *",
	})
	const pawnOrQueen = "D may be a pawn's file, or another language's letter for a queen: write dxe5 or Qe5"
	for text, want := range map[string]string{
		queen + "Dxe5": pawnOrQueen, queen + "[5] Dxe5": pawnOrQueen, queen + "De5": pawnOrQueen, tagged("bad3", queen+"DXE5"): pawnOrQueen,
		bishop + "BXC3":                          "write bxc3 for the pawn, or Bxc3 for the bishop",
		`[FEN "k7/8/8/3p4/2P5/4N3/8/K7 w"] Cxd5`: "letter for a knight",
		"1. Cc3":                                 "the English letters",
		"1. e4 e5 2. [3] Ff3":                    "the English letters",
		"1. Sf3":                                 "the English letters",
		"1. Крe2":                                "the English letters",
	} {
		if _, faults := readAll(t, text); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%q: %v, want %q", text, faults, want)
		}
	}
}

func TestCastlingOntoTheRook(t *testing.T) {
	const fen = `[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"] `
	checkOutlines(t, map[string]string{
		fen + "e1h1 e8a8":                       "6 e1g1 6 e8c8 *",
		fen + "[6] Ke1-a1 e8xh8":                "6 e1c1 6 e8g8 *",
		tagged("triple", fen+"[446] e1h1 f1f2"): "446 e1g1 f1f2 *",
	})
}

func TestTextThatIsNotUTF8SaysHowItWasRead(t *testing.T) {
	const white = "\xc1\xe5\xeb\xfb\xe5" // Белые in Windows-1251
	_, history := sampleHistory(t)
	for text, want := range map[string]string{
		"[Event \"a\"]\n[White \"" + white + "\"]\n1. e4 *":  `game 2, line 3: the text is not UTF-8, and was read as Windows-1252: if "Áåëûå" is wrong, save`,
		"1. e4 {one\ntwo " + white + "\nthree} *":            `game 2, line 3: the text is not UTF-8`,
		"1. e4 1-0 " + white:                                 "Áåëûå",
		strings.Replace(history, "tests alea", white, 1):     "Áåëûå",
		"[White \"M\ufffdller\"] *":                          "\"M\ufffdller\" has letters that were lost",
		white + "\n[White \"Белые\"]\n1.\xa0e4 1. \x85 e5 *": "",
	} {
		games, faults := readAll(t, "1. d4 *\n"+text+"\n[White \"é\"] 1. c4 *")
		if len(games) != 3 || faults != nil || games[0].Warnings != nil || games[2].Warnings != nil {
			t.Fatalf("%q: %v, %v", text, games, faults)
		}
		got := games[1].Warnings
		if (want == "" && got != nil) || (want != "" && (len(got) != 1 || !errors.Is(got[0], ErrEncoding) || !strings.Contains(got[0].Error(), want))) {
			t.Errorf("%q: %v, want %q", text, got, want)
		}
	}
	if _, faults := readAll(t, "1. \xcaf3 *"); len(faults) != 1 || !errors.Is(faults[0], ErrEncoding) {
		t.Errorf("a move in Windows-1251 gives %v", faults)
	}
	var warned []int
	for line := range PositionLines(strings.NewReader("startpos # " + white + "\nk = { base = \"dice\", name = \"" + white + "\" }; startpos")) {
		if errors.Is(line.Warning, ErrEncoding) {
			warned = append(warned, line.Number)
		}
	}
	if len(warned) != 1 || warned[0] != 2 {
		t.Errorf("the lines %v have a warning", warned)
	}
}

// The sample has three matches' games: one in which nobody can move after the first turn, one in which
// nobody ever could, and one whose rules file gave castling rights to a king on b1.
func TestGamesStoredUnderRulesThatAreNowRefusedOrEndOpen(t *testing.T) {
	text, err := os.ReadFile("testdata/v2-odd-rules.pgn")
	if err != nil {
		t.Fatal(err)
	}
	games, faults := readAll(t, string(text))
	if len(games) != 3 || faults != nil {
		t.Fatalf("%d games, %v", len(games), faults)
	}
	if g := games[0]; len(g.Entries) != 3+2*movegen.DrawClock || g.Result != movegen.Draw || len(g.Warnings) != 1 || !strings.Contains(g.Warnings[0].Error(), "nobody can move") {
		t.Errorf("%d steps, %v, %v", len(g.Entries), g.Result, g.Warnings)
	}
	for _, g := range games[1:] {
		if !strings.Contains(string(text), "[AleaRules \""+tagEscapes.Replace(g.Start.Variant().Spec())) || len(g.Entries) != 4 || g.Warnings != nil {
			t.Errorf("%v, %v", g, g.Warnings)
		}
	}
}

func TestEveryCommentIsSavedOnceAndStaysWhereItWasSaved(t *testing.T) {
	asides := []string{"{a}", "{b}", "{a b}", "{[%emt 0:00:00]}", "(see a)", "(1. d4)", "(1. Nf3 {a})", "(1. a4 (1. Nc3) {b})", "(Nc3)", "(1... d5)"}
	word := regexp.MustCompile(`\b[ab]\b|%emt`)
	count := func(text string) int { return len(word.FindAllString(text, -1)) }
	games := [][]string{{"dice", "e4", "e5"}, {"classic", "[12] e4", "[11] e5"}, {"bad2", "[12] e4", "Nf3", "[11] e5"}}
	rng := rand.New(rand.NewPCG(5, 5))
	for i := range 1000 {
		game, moves := games[i%len(games)], ""
		for _, step := range game[1:] {
			moves += " " + step
			for range rng.IntN(5) {
				moves += " " + asides[rng.IntN(len(asides))]
			}
		}
		g := readOne(t, tagged(game[0], moves))
		if saved, again := movesOf(g), movesOf(readOne(t, g.String())); count(saved) != count(moves) || again != saved {
			t.Fatalf("%s is saved as\n%s\nand then as\n%s", moves, saved, again)
		}
	}
}
