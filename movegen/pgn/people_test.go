package pgn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

// outline writes a line with tokens, so that it shows where each thing hangs. An unknown roll is "?".
func outline(line Variation) string {
	var words []string
	comment := func(text string) {
		if text != "" {
			words = append(words, "{"+text+"}")
		}
	}
	comment(line.Comment)
	for _, entry := range line.Entries {
		word := strings.TrimPrefix(entry.Step.String(), "roll:")
		if entry.RollUnknown {
			word = "?"
		}
		words = append(words, word)
		for _, glyph := range entry.Glyphs {
			words = append(words, fmt.Sprint("$", glyph))
		}
		comment(entry.Comment)
		for _, variation := range entry.Variations {
			words = append(words, "("+outline(variation)+")")
		}
	}
	return strings.Join(words, " ")
}

func outlineOf(g *Game) string {
	return outline(Variation{Comment: g.Comment, Entries: g.Entries}) + " " + g.Result.String()
}

func tagged(id, text string) string { return fmt.Sprintf("[Variant %q]\n\n%s", id, text) }

// checkOutlines reads each text without a warning, and again once it has been written.
func checkOutlines(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		games, faults := readAll(t, text)
		if len(games) != 1 || len(faults) != 0 {
			t.Errorf("%q: %d games and %v", text, len(games), faults)
			continue
		}
		g := games[0]
		if got := outlineOf(g); got != want || len(g.Warnings) != 0 {
			t.Errorf("%q:\n got %s %v\nwant %s", text, got, g.Warnings, want)
		} else if again := readOne(t, g.String()); outlineOf(again) != want || len(again.Warnings) != 0 {
			t.Errorf("%s\nreads back as %s %v", g, outlineOf(again), again.Warnings)
		}
	}
}

func TestAPromotionsPieceMayStandApart(t *testing.T) {
	const fen = `[FEN "1n6/P6k/8/8/8/8/8/K7 w"] `
	cases := map[string]string{
		fen + "1. a8":                   "? a7a8q *",
		fen + "1. a8=Q N":               "? a7a8q $146 *",
		fen + "1. (P) a8 (N) Nc6":       "1 a7a8q 2 b8c6 *",
		fen + "1.(P)a8(N)Nc6":           "1 a7a8q 2 b8c6 *",
		fen + "1. (P) a8(N) Nc6":        "1 a7a8n 2 b8c6 *",
		fen + "1. (P) a8 (R) (N) Nc6":   "1 a7a8r 2 b8c6 *",
		fen + "1. axb8(R)+!":            "? a7b8r $1 *",
		tagged("bad2", fen+"a8(N) Nb6"): "? a7a8n a8b6 *",
		tagged("superperm", `[FEN "4n3/4n2k/8/4P3/8/8/8/K7 w"] [5] e6(N)`): "5 e5e6n *",
	}
	for _, move := range []string{"a8(N)", "a8 (N)", "a8=(N)", "a8 N", "a8 = N", "a8 =N", "a8/N", "a8(n)", "a8(♘)", "a8 ♘", "a7-a8(N)"} {
		cases[fen+"1. "+move+" Kg7"] = "? a7a8n 6 h7g7 *"
	}
	checkOutlines(t, cases)
}

func TestMarksNumbersAndResults(t *testing.T) {
	cases := map[string]string{
		"1 d4 d5 2 c4":                          "1 d2d4 1 d7d5 1 c2c4 *",
		"2024 games\n25.12.2026\n1d4 d5 2) c4":  "1 d2d4 1 d7d5 1 c2c4 *",
		"1. e4 N e5 TN":                         "1 e2e4 $146 1 e7e5 $146 *",
		"1. e4± e5!?∓ 2. d4+- d5 +/= $3 $3":     "1 e2e4 $16 1 e7e5 $5 $17 1 d2d4 $18 1 d7d5 $14 $3 *",
		"1. e4 e5*":                             "1 e2e4 1 e7e5 *",
		"1. e4 f5 2. Qh5++- (=) a6 3. Qxe8#1-0": "1 e2e4 1 f7f5 5 d1h5 $18 {(=)} 1 a7a6 5 h5e8 1-0",
		"1. e4 a6 2. e5 d5 3. exd6ep":           "1 e2e4 1 a7a6 1 e4e5 1 d7d5 1 e5d6 *",
		tagged("bad3", "1. [444] --? *"):        "444 pass $2 *",
	}
	for result, spellings := range map[string][]string{
		"1-0": {"1 - 0", "1–0", "1:0", "1-0."}, "0-1": {"0 - 1", "0:1"}, "1/2-1/2": {"1/2", "½", "1/2 - 1/2", "½:½", "0.5-0.5"},
	} {
		for _, spelling := range spellings {
			cases["1. e4 "+spelling] = "1 e2e4 " + result
			cases[`[Result "`+spelling+`"] 1. e4`] = "1 e2e4 " + result
		}
	}
	checkOutlines(t, cases)
}

func TestRollsAsPlayersNoteThem(t *testing.T) {
	cases := map[string]string{
		tagged("bad3", "1.(PNB)e4 (BRR)-- 2.(NQ6)reroll:sixes (1)Nf3"): "123 e2e4 344 pass 256 reroll:sixes 1 g1f3 *",
		tagged("bad3", "1. 123 e4 111 e5 2. 222 Nf3"):                  "123 e2e4 111 e7e5 222 g1f3 *",
		tagged("superperm", "1. (e) e4 [d] d5"):                        "5 e2e4 5 d7d5 *",
		"(P) e4 (N) Nf6 (Nc6)":                                         "1 e2e4 2 g8f6 (b8c6) *",
		"1. 1 e4 1 e5 2. 2 Nf3 1 d6":                                   "1 e2e4 1 e7e5 2 g1f3 1 d7d6 *",
		"1. e4 (b4) 1... [2] Nf6":                                      "1 e2e4 (b2b4) 2 g8f6 *",
	}
	for _, roll := range []string{"(PNB)", "[123] ", "[1 2 3] ", "(3,1,2) ", "(pnb) ", "[♙♘♗]", "(⚀⚁⚂)", "PNB: ", "\n[123]\n"} {
		cases[tagged("triple", "1."+roll+"e4 Nf3 Bc4 1... [456] --")] = "123 e2e4 g1f3 f1c4 456 pass *"
	}
	checkOutlines(t, cases)
}

func TestVariationsFindTheirPlace(t *testing.T) {
	checkOutlines(t, map[string]string{
		"1. e4 $14 (1. d4 d5) e5 1-0 {resigned}":                            "1 e2e4 $14 (d2d4 1 d7d5) 1 e7e5 {resigned} 1-0",
		"1. e4 (1. Nf3 {why} d5!) ({or} $142 1. c4) e5":                     "1 (2 g1f3 {why} 1 d7d5 $1) e2e4 ({or} c2c4 $142) 1 e7e5 *",
		"1. e4 (1. d4 (1. Nc3) d5 (1... e6 (1... Nf6)))":                    "1 (2 b1c3) e2e4 (d2d4 1 (2 g8f6) d7d5 (e7e6)) *",
		"1. [1] e4 (1. [1] d4) (1. [2] Nf3 1-0) (see p.3)":                  "1 (2 g1f3 {1-0}) e2e4 {(see p.3)} (d2d4) *",
		tagged("bad2", "1. [12] e4 Nf3 (Nc3) (1. Nh3 a3) (1. [11] a3 a4)"):  "12 (11 a2a3 a3a4) e2e4 (g1h3 a2a3) g1f3 (b1c3) *",
		tagged("bad2", "1. [11] e4 d4 (1. a3) (h3)"):                        "11 e2e4 (a2a3) d2d4 (h2h3) *",
		tagged("bad2", "1. e4 Nf3 (d4) (Nc3) (1. a4 Ra3)"):                  "? (? e2e4 d2d4) (? a2a4 a1a3) e2e4 g1f3 (b1c3) *",
		tagged("bad3", "1. [126] reroll:sixes (1. e4 e5) [3] Nf3 ([4] d4)"): "126 reroll:sixes (e2e4 ? e7e5) 3 (4 d2d4) g1f3 *",
	})
}

func TestScoresheetsWithoutRolls(t *testing.T) {
	checkOutlines(t, map[string]string{
		tagged("triple", "1. e4 Nf3 Bc4 -- 2. O-O d3 e5 Qe7 Qe6"): "? e2e4 g1f3 f1c4 ? pass ? e1g1 d2d3 ? e7e5 d8e7 e7e6 *",
		tagged("classic", "1. e4 f5 2. Qh5+ -- 3. Qxe8"):          "? e2e4 ? f7f5 ? d1h5 ? pass ? h5e8 1-0",
		tagged("bad2", "Nf3 Nc3 e5 d5 e4"):                        "? g1f3 b1c3 ? e7e5 d7d5 ? e2e4 *",
		tagged("bad2-retract", "1. e4 d4 retract Nf6"):            "? e2e4 d2d4 ? retract g8f6 *",
		tagged("superperm", "1. e4 [1] h5"):                       "? e2e4 1 h7h5 *",
		`[FEN "k7/8/8/8/8/2n5/1P1B4/K7 w"] bxc3`:                  "1 b2c3 *",
		`[FEN "k7/8/8/8/8/2n5/3B4/K7 w"] bxc3`:                    "3 d2c3 *",
		// Black's turn would have had its number.
		`[AleaFormat "2"]` + tagged("bad2", "1. e4 e5 (1. d4 d5)"): "? e2e4 (d2d4 d4d5) e4e5 *",
		// White could go on with e5, but then nobody could play what follows.
		tagged("bad2", "e4 e5 Bc5"): "? e2e4 ? e7e5 f8c5 *",
	})
	for text, want := range map[string]string{
		tagged("paranormal", "1. e4"):            `line 3: turn 1. "e4": white's roll is missing, and 1 and 2 give different boards`,
		tagged("bad2", "e4 e5"):                  "give different boards",
		tagged("triple", "1. e4 Nf3 Nc3 2. Ke5"): `"Ke5": no roll allows it`,
		tagged("triple", "1. e4 *"):              `turn 1. "e4": white's roll is missing, and none`,
		tagged("bad3", "1. reroll:sixes e4"):     "white's roll is missing",
	} {
		if _, faults := readAll(t, text); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%q: %v, want %q", text, faults, want)
		}
	}
}

func TestDoubtsAreWarnings(t *testing.T) {
	for _, c := range []struct{ text, outline, warning string }{
		{"1. e4 e5\n3. Nf3 Nc6 4. d4", "1 e2e4 1 e7e5 2 g1f3 2 b8c6 1 d2d4 *", `game 1, line 2: the number "3." stands where turn 2. is due`},
		{"1. e4 e5 2... Nf3", "1 e2e4 1 e7e5 2 g1f3 *", `the number "2..." stands where turn 2. is due`},
		{"[Result \"1-0\"]\n\n1. e4 0-1", "1 e2e4 0-1", "line 1: the Result tag is 1-0, but the moves end with 0-1 on line 3; 0-1 counts"},
		{`[Result "1-0"] 1. e4 *`, "1 e2e4 1-0", "the moves end with * on line 1; 1-0 counts"},
		{`[Result "White won"] 1. e4`, "1 e2e4 *", `"White won" is no result`},
		{`[Result "0-1"] [FEN "k7/8/8/8/8/8/8/R6K w"] 1. Rxa8`, "4 a1a8 1-0", "the Result tag is 0-1, but the game ends 1-0 by king-capture"},
		{`[Annotator "a"] [Annotator "b"] 1. e4`, "1 e2e4 *", `Annotator is given twice, and "a" counts`},
		{"1. Nxf3", "2 g1f3 *", "written as a capture, but f3 is empty"},
		{"1. e4 $300", "1 e2e4 *", "$300 is no glyph"},
		{"1. e4 (1. d4\nKe5 (Nf6)) e5", "1 e2e4 {(1. d4 Ke5 (Nf6))} 1 e7e5 *", `line 2: a variation is kept as a comment: turn 1... "Ke5"`},
	} {
		g := readOne(t, c.text)
		if outlineOf(g) != c.outline || len(g.Warnings) != 1 || !strings.Contains(g.Warnings[0].Error(), c.warning) {
			t.Errorf("%q: %s, %v", c.text, outlineOf(g), g.Warnings)
		}
	}
	if g := readOne(t, "1. e4"+strings.Repeat(" $999", 100)); len(g.Warnings) != maxWarnings+1 || !strings.Contains(g.Warnings[maxWarnings].Error(), "80 more") {
		t.Error(g.Warnings)
	}
}

func TestWhereGamesEnd(t *testing.T) {
	for text, want := range map[string]string{
		"[Event \"a\"]\n[White \"A\"]\n\n[Event \"b\"]\n[White \"B\"]\n\n1. e4 *": "A:  * | B: 1 e2e4 *",
		"[White \"A\"]\n{void}\n\n[Site \"s\"]\n[White \"B\"]\n1. e4":             "A: {void} * | B: 1 e2e4 *",
		"[White \"A\"]\n[Black \"a\"]\n[White \"B\"]\n1. e4":                      "A:  * | B: 1 e2e4 *",
		"[Event \"a\"]\n\n[White \"A\"]\n[White \"A\"]\n\n1. e4":                  "A: 1 e2e4 *",
		"1. e4 e5\n1. d4 d5\n1 c4 c5 2 a3 1 h3":                                   ": 1 e2e4 1 e7e5 * | : 1 d2d4 1 d7d5 * | : 1 c2c4 1 c7c5 1 a2a3 * | : 1 h2h3 *",
		"1. e4\n1. ... e5":                                                        ": 1 e2e4 1 e7e5 *",
		"1. e4 1-0\n{won}\n\n{next}\n[White \"B\"]\n1. d4 0-1 White resigns":      ": 1 e2e4 {won} 1-0 | B: {next} 1 d2d4 {White resigns} 0-1",
		"1. e4 1-0\n{next} 1. d4 * {[%roll 2]} Nf3":                               ": 1 e2e4 1-0 | : {next} 1 d2d4 * | : 2 g1f3 *",
	} {
		games, faults := readAll(t, text)
		var got []string
		for _, g := range games {
			got = append(got, g.Tag("White")+": "+outlineOf(g))
		}
		if strings.Join(got, " | ") != want || len(faults) != 0 {
			t.Errorf("%q: %q, %v", text, got, faults)
		}
	}
}

func TestVariantsByName(t *testing.T) {
	for _, c := range []struct {
		name, moves  string
		preferred    movegen.Variant
		noPreference bool
		want         string
	}{
		{"Dice Chess", "1. [1] e4", movegen.Bad2, true, "dice"},
		{"Legal Dice Chess", "1. [1] e4", movegen.Dice, true, "dice-legal"},
		{"dice-chess", "1. [12] e4", movegen.Dice, false, "classic"},
		{"DiceChess", "1. (PNB) e4 Nf3 Bc4", movegen.Dice, false, "triple"},
		{"Dice Chess", "1. e4 Nf3 Bc4", movegen.Dice, true, "triple"},
		{"Dice Chess", "1. e4 e5", movegen.Classic, false, "classic"},
		{"Dice Chess", "1. e4 e5", movegen.Dice, true, `game 1, line 1: "Dice Chess" may be dice or classic, and the rolls do not tell which: choose the variant, or write its id in the tag`},
		{"Dice Chess", "1. [12] e4 [33] Ke5", movegen.Dice, true, `game 1, line 3: as classic: turn 1... "Ke5": the king on e8 cannot move to e5`},
		{"Bad Chess", "1. [11] e4 d4 [26] retract", movegen.Dice, false, "bad2-retract"},
		{"Bad Chess, three dice", "", movegen.Dice, false, "bad3"},
		{"Paranormal Chess", "", movegen.Dice, false, "paranormal"},
		{"Superpermutation Chess", "", movegen.Dice, false, "superperm"},
		{"Standard", "", movegen.Bad3, false, "bad3"},
		{"From Position", "", movegen.Triple, true, "triple"},
		{"Standard", "1. (PNB) e4 Nf3 Bc4", movegen.Dice, true,
			`game 1, line 3: turn 1. "(PNB)": impossible roll "roll:123": one die is to be thrown in dice; the game fits the variant triple`},
	} {
		r := NewReader(strings.NewReader(tagged(c.name, c.moves)), c.preferred)
		r.NoPreference = c.noPreference
		g, err := r.Read()
		got := fmt.Sprint(err)
		if err == nil {
			got = g.Start.Variant().String()
		}
		if got != c.want {
			t.Errorf("%q, %q: %s, want %s", c.name, c.moves, got, c.want)
		}
	}
}

func TestLongCommentsAndManyTagsAreKeptWhole(t *testing.T) {
	const count = 100_000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "[Tag%d \"x\"]\n", i)
	}
	g := readOne(t, text.String()+"1. e4"+strings.Repeat(" {word}", count)+" {[%ev high]\n```\n}")
	g = readOne(t, g.String())
	if want := strings.Repeat("word ", count) + "[%ev high] ```"; len(g.Tags) != count+len(rosterTags) || g.Entries[1].Comment != want {
		t.Errorf("%d tags, and a comment of %d bytes for %d", len(g.Tags), len(g.Entries[1].Comment), len(want))
	}
}
