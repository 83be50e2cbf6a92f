package pgn

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/alea-chess/alea/movegen"
)

func readAll(t *testing.T, text string) (games []*Game, faults []error) {
	t.Helper()
	for r := NewReader(strings.NewReader(text), movegen.Dice); ; {
		g, err := r.Read()
		if _, oneGame := errors.AsType[*GameError](err); oneGame {
			faults = append(faults, err)
		} else if errors.Is(err, io.EOF) {
			return games, faults
		} else if err != nil {
			return games, append(faults, err)
		} else {
			games = append(games, g)
		}
	}
}

func readOne(t *testing.T, text string) *Game {
	t.Helper()
	games, faults := readAll(t, text)
	if len(games) != 1 || len(faults) != 0 {
		t.Fatalf("%d games and %v in %q", len(games), faults, text)
	}
	return games[0]
}

func TestRandomGamesReadBack(t *testing.T) {
	fens := []string{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "r3k2r/1P4P1/8/8/2pP4/NNN5/1p4p1/RNN1K2R b Kkq d3 0 20"}
	for _, v := range allGames(t) {
		rng := rand.New(rand.NewPCG(1, v.Fingerprint()))
		for i := range 12 {
			s, _ := movegen.ParseFEN(v, fens[i%2])
			want := &Game{Start: s, Tags: rosterTags}
			for s.Phase() != movegen.Over && len(want.Entries) < 400 {
				entry := Entry{Step: s.RandomStep(rng)}
				if rng.IntN(4) == 0 {
					entry.HasScore, entry.Score, entry.Depth, entry.Time, entry.Comment = true, 0.625, 3, 3723004*time.Millisecond, "100 % sure; (1-0"
				}
				s.Play(entry.Step)
				want.Entries = append(want.Entries, entry)
			}
			want.Result = s.Result()
			got := readOne(t, want.String())
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s\nread back as\n%s", want, got)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = `A "b" [c] \`
	g := &Game{
		Start: movegen.Start(movegen.Bad2), Result: movegen.BlackWins, Comment: "} [%roll 11] e4 {",
		Tags: []Tag{{"White", name}, {"Black", "x\"]\n[FEN \"y"}, {"Odd] name", "“z”]"}, {"Result", "1-0"}},
	}
	got := readOne(t, g.String())
	if !strings.Contains(g.String(), `[White "A \"b\" [c] \\"]`) || got.Tag("White") != name || got.Tag("Black") != "x\"] [FEN \"y" ||
		got.Tag("Odd__name") != "“z”]" || len(got.Entries) != 0 || got.Result != movegen.BlackWins {
		t.Errorf("%s\nread back as\n%s", g, got)
	}
}

func TestEachVersionsSampleReadsWhole(t *testing.T) {
	for name, count := range map[string]int{"v1.pgn": 7, "v2.pgn": 4} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		games, faults := readAll(t, string(text))
		var again strings.Builder
		for _, g := range games {
			again.WriteString(g.String())
			for _, warning := range g.Warnings {
				faults = append(faults, warning)
			}
		}
		if len(games) != count || len(faults) != 0 || again.String() != strings.ReplaceAll(string(text), `[AleaFormat "1"]`, `[AleaFormat "2"]`) {
			t.Errorf("%s: %d games, %v, written again as\n%s", name, len(games), faults, again.String())
		}
	}
}

func TestAlgebraic(t *testing.T) {
	for _, c := range []struct {
		variant                movegen.Variant
		fen, roll, token, want string
	}{
		{movegen.Dice, "4k3/8/8/8/8/8/8/R3K2R w KQ", "roll:6", "e1c1", "O-O-O"},
		{movegen.Dice, "4k3/8/8/8/8/8/4K3/R6R w", "roll:4", "a1d1", "Rad1"},
		{movegen.Dice, "R7/8/8/7k/8/8/4K3/R7 w", "roll:4", "a1a4", "R1a4"},
		{movegen.Dice, "7k/8/8/8/8/Q7/8/Q1Q1K3 w", "roll:5", "a1b2", "Qa1b2"},
		{movegen.Dice, "1k6/P7/8/8/8/8/8/4K3 w", "roll:2", "a7b8", "axb8=N"},
		{movegen.Dice, "1k6/8/8/3pP3/8/8/8/4K3 w - d6", "roll:1", "e5d6", "exd6"},
		{movegen.Bad3, "1k6/8/8/8/8/8/8/4K3 w", "roll:111", "pass", "--"},
		{movegen.Superperm, "6rk/6pp/8/6N1/8/8/8/7K w", "roll:6", "g5f7", "Nf7#"},
		{movegen.Classic, "4k3/8/8/8/8/8/8/R3K3 w", "roll:14", "a1a8", "Ra8+"},
		{movegen.Classic, "6k1/5ppp/8/8/8/8/8/R3K3 w", "roll:14", "a1a8", "Ra8#"},
		{movegen.Classic, "5k2/8/8/8/8/8/8/4K2R w K", "roll:14", "e1g1", "O-O+"},
		{movegen.Classic, "k7/8/8/8/8/8/8/R3K3 w", "roll:14", "a1a8", "Rxa8"},
		{movegen.Dice, "4k3/8/8/8/8/8/8/R3K3 w", "roll:4", "a1a8", "Ra8"},
		{movegen.Superperm, "7k/8/8/8/8/8/8/K1N5 w", "roll:3", "a1c1", "Kc1"},
	} {
		s, _ := movegen.ParseFEN(c.variant, c.fen)
		_, _ = s.PlayToken(c.roll)
		st, err := s.ParseStep(c.token)
		if err != nil || Algebraic(&s, st) != c.want {
			t.Errorf("%s is %s, %v; want %s", c.token, Algebraic(&s, st), err, c.want)
		}
	}
}

func TestGamesAsPeopleWriteThem(t *testing.T) {
	const (
		plain = "[White \"José\"]\n\n1. Nf3 b6 2. g3 Bb7 3. Bg2 Bxf3 4. O-O *\n"
		want  = "roll:2 g1f3 roll:1 b7b6 roll:1 g2g3 roll:3 c8b7 roll:3 f1g2 roll:3 b7f3 roll:6 e1g1"
	)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, text := range []string{
		plain, utf16, strings.ReplaceAll(plain, " ", "\u00a0") + "\x00", "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"),
		strings.ReplaceAll(plain, "é", "\xe9"), "My games, 2024\n\n% an escape\n{a note}\n" + plain + "\n\n{the end}\n", strings.ToLower(plain),
		"1.♘f3 1. … b6 2.g3!? ♝b7 $1 3.♗g2 (3. e4 {no)} (3. d4)) 3...♝×f3+ ; so\n4.0-0",
		"A title\nNg1-f3 b7-b6 g2g3 c8b7 BF1G2 Bb7xf3 e1g1",
		"1. {[%roll 2]} Nf3 roll:1 b6 2. { [%ROLL 1] } G3 bb7 3. bg2 Bf3 4. o-o",
	} {
		g := readOne(t, text)
		if got := movegen.Tokens(g.Steps(), " "); got != want || (len(g.Tags) > 0 && !strings.EqualFold(g.Tag("White"), "José")) {
			t.Errorf("%q: %s, with %v", text, got, g.Tags)
		}
	}
}

func TestAFaultNamesItsPlaceAndSparesOtherGames(t *testing.T) {
	const good = "[Event \"good\"]\n\n1. e4 e5 *\n\n"
	for text, want := range map[string]string{
		"1. {[%roll 2]} e4 *":               `game 2, line 5: turn 1. "e4": the roll 2 moves a knight`,
		"1. e4 Zz9 *":                       `turn 1... "Zz9": it is no move`,
		"1. d3 a6 2. Nf3 a5 3. Nd2 *":       "ambiguous: the knight may come from b1 or f3",
		"1. e5 *":                           "no roll allows it",
		"[Variant \"paranormal\"]\n1. e4 *": "white's roll is missing",
		"[Variant \"chess960\"]\n1. e4 *":   `unknown variant "chess960"`,
		"[AleaFormat \"3\"]\n1. e4 *":       "this release reads up to 2",
		"[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*":   "black king is missing",
		"[Event broken\n1. e4 *":            "is no tag",
		"1. e4 {never closed":               "a comment is not closed",
		"1. e4 (1. d4 *":                    "a variation is not closed",
		"1. e4 [1234] e5 *":                 `"[1234]": it is no move`,
		"8/8/8/8/8/8/8/K6k w\n1. e4 *":      "write it as a tag",
		"1. e4 " + strings.Repeat("(d4 ", maxNesting+1) + strings.Repeat(")", maxNesting+1): "nested more than 1000 deep",
		"Variant \"bad3\"]\n1. e4 *": "is no tag",
		"1. e4 ) *":                  "closes nothing",
		"[FEN \"k7/8/8/8/8/8/8/R6K w\"]\n1. Rxa8 0-1": "the result is given as 0-1",
		"1. e4 " + strings.Repeat("{xxxxxxx}\n", 6e5): "longer than 4 MiB",
	} {
		games, faults := readAll(t, good+text+"\n\n"+good)
		if len(games) != 2 || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.40q: %d games and %v, want %q", text, len(games), faults, want)
		}
	}
}

func TestGamesWithoutTagsOrResultsAreToldApart(t *testing.T) {
	if games, faults := readAll(t, "1. e4 1... e5 2. d4\n\n1. Nf3 d5 2. e3\n1. a3 1-0 1. h3"); len(games) != 4 || len(faults) != 0 {
		t.Errorf("%d games, %v", len(games), faults)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[Variant \"bad2-retract\"]\n1. {[%roll 11]} e4 d4 1... {[%roll 66]} {[%retract] [%ev 0.5]} -- (1... x) *")
	f.Add("Title\n1. ♘c3 1. … ♞a6 $2 2. h2-h4 ; x\n0-0 1/2-1/2")
	f.Add("[Variant \"Dice Chess\"]\n1 e4 Nf3 Bc4± (1. a4 (PPP)) (NRR)Nf6 Rg8 Rh8 1 - 0 {x}")
	f.Add("[AleaRules \"k = { base = 'bad2', dice = 3 }\"] [FEN \"k7/6P1/8/8/8/8/8/K7 w - - hmvc 3;\"] g8(N) Nf6 (Ne7 {a} $1) N")
	f.Fuzz(checkReadsBack)
}

// checkReadsBack writes whatever games a text holds, and reads them again.
func checkReadsBack(t *testing.T, text string) {
	games, _ := readAll(t, text)
	for _, g := range games {
		again, err := NewReader(strings.NewReader(g.String()), movegen.Dice).Read()
		if err != nil || again.Start != g.Start || !slices.Equal(again.Steps(), g.Steps()) || countVariations(again.Entries) != countVariations(g.Entries) {
			t.Fatalf("%q is written as\n%s\nand read back as\n%s%v", text, g, again, err)
		}
	}
}

// Random bytes seldom make a game, so this draws whole words.
func TestAnyJumbleOfWordsIsRefusedOrReadsBack(t *testing.T) {
	words := strings.Split("e4|d4|e5|d5|Nf3|Nc3|Nf6|Nc6|a8|--|1.|1...|2.|1|(|(|)|)|(e4)|(1. d4 d5)|(Nf3 (Nc3))|{a}|{[%ev 0.5]}|$1|!|N|=|(N)|[1]|[11]|[16]|[112]|retract|reroll:sixes|*|1-0|\n|\n\n|[Event \"e\"]", "|")
	rng := rand.New(rand.NewPCG(4, 4))
	for i := range 10_000 {
		text := tagged(movegen.Variants()[i%8].String(), "")
		for range rng.IntN(10) {
			text += words[rng.IntN(len(words))] + " "[:min(1, rng.IntN(8))]
		}
		checkReadsBack(t, text)
	}
}
