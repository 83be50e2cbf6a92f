package pgn

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-chess/alea/movegen"
)

// allGames returns the built-in games and house games that use every key.
func allGames(t *testing.T) []movegen.Variant {
	t.Helper()
	house, err := movegen.ReadRules("../testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	return append(movegen.Variants(), house...)
}

func countVariations(entries []Entry) (variations int) {
	for i := range entries {
		for _, variation := range entries[i].Variations {
			variations += 1 + countVariations(variation.Entries)
		}
	}
	return variations
}

// randomLine returns a line that does not begin with a given step, if there is another.
func randomLine(rng *rand.Rand, s movegen.State, instead movegen.Step, steps, depth int) (line Variation) {
	for len(line.Entries) < steps && s.Phase() != movegen.Over {
		entry := Entry{Step: s.RandomStep(rng)}
		if len(line.Entries) == 0 && entry.Step == instead {
			break
		}
		if rng.IntN(4) == 0 {
			entry.Comment = "a (b"
			entry.Glyphs = []int{1 + rng.IntN(6), 7 + rng.IntN(249)}[:rng.IntN(3)]
		}
		for depth > 0 && rng.IntN(4) == 0 {
			if variation := randomLine(rng, s, entry.Step, 1+rng.IntN(8), depth-1); len(variation.Entries) > 0 {
				entry.Variations = append(entry.Variations, variation)
			}
		}
		s.Play(entry.Step)
		line.Entries = append(line.Entries, entry)
	}
	if rng.IntN(4) == 0 {
		line.Comment = "first"
	}
	return line
}

func TestAnyTreeReadsBack(t *testing.T) {
	for _, v := range allGames(t) {
		rapid.Check(t, func(rt *rapid.T) {
			rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 1))
			line := randomLine(rng, movegen.Start(v), 0, rapid.IntRange(0, 30).Draw(rt, "steps"), 3)
			want := &Game{Start: movegen.Start(v), Comment: line.Comment, Entries: line.Entries}
			got, err := NewReader(strings.NewReader(want.String()), movegen.Dice).Read()
			if err != nil || outline(Variation{Comment: got.Comment, Entries: got.Entries}) != outline(line) || len(got.Warnings) != 0 {
				rt.Fatalf("%s%s\nread back as\n%s, %v, %v", want, outlineOf(want), outlineOf(got), err, got.Warnings)
			}
		})
	}
}

func TestOnlyGlyphsAreWrittenAndEachOnce(t *testing.T) {
	g := readOne(t, "1. e4")
	g.Entries[1].Glyphs = []int{14, 0, 1, 256, 14, -1}
	if text := g.String(); !strings.Contains(text, "e4 $14 $1 *") {
		t.Error(text)
	}
}

// scoresheet returns a random game's last position, and its text without rolls.
func scoresheet(rng *rand.Rand, v movegen.Variant, turns int, numbersBlack bool) (movegen.State, string) {
	s, text := movegen.Start(v), ""
	for ; turns > 0 && s.Phase() != movegen.Over; turns-- {
		if s.Side() == movegen.White || numbersBlack {
			text += " " + TurnNumber(&s)
		}
		begun, mover := s, s.Side()
		for !hasFinished(&s, mover) {
			st := s.RandomStep(rng)
			switch st.Type() {
			case movegen.Roll, movegen.RerollSixes, movegen.RerollOthers: // which a scoresheet does not have
			default:
				text += " " + algebraic(&s, st, true)
			}
			s.Play(st)
		}
		if s.Side() == mover && s.Pieces(mover, movegen.King) == 0 { // the last throw after the king was taken
			return begun, text
		}
	}
	return s, text
}

func TestAScoresheetGivesItsBoardOrAsksForARoll(t *testing.T) {
	for _, v := range allGames(t) {
		rng, family := rand.New(rand.NewPCG(2, v.Fingerprint())), v.Rules().Family
		for i := range 20 {
			numbersBlack := i%2 == 0
			want, text := scoresheet(rng, v, 40, numbersBlack)
			g, err := NewReader(strings.NewReader(text), v).Read()
			if err != nil {
				// Anomalies change the board by themselves. Where dice are spent, only a number may tell whose a move is.
				mayAsk := family == movegen.Anomalies || (family == movegen.Spending && !numbersBlack)
				if !mayAsk || !strings.Contains(err.Error(), "give different boards") {
					t.Errorf("%v: %v in%s", v, err, text)
				}
				continue
			}
			got := g.Position(len(g.Entries)).State()
			if got.FEN() != want.FEN() || len(g.Warnings) != 0 || outlineOf(readOne(t, g.String())) != outlineOf(g) {
				t.Errorf("%v:%s\nends at %s, want %s; %v", v, text, got.FEN(), want.FEN(), g.Warnings)
			}
		}
	}
}

func houseGame(spec, moves string) string {
	id, _, _ := strings.Cut(spec, " ")
	return fmt.Sprintf("[Variant %q]\n[AleaRules %q]\n%s\n\n", id, spec, moves)
}

func TestAGamesOwnRulesCount(t *testing.T) {
	const oneDie, threeDice = `k = { base = "dice", throw_again = false }`, `k = { base = "dice", dice = 3 }`
	games, faults := readAll(t, houseGame(oneDie, "1. [4] -- *")+houseGame(threeDice, "1. [145] e4 *")+tagged("k", "1. e4 *\n")+
		tagged(threeDice, "1. [145] e4 *\n")+`[Variant "dice"] [AleaRules "k = { base = 'bad2' }"] *`+"\n"+houseGame(`k = { base = "dice", dice = 7 }`, "*"))
	if len(games) != 3 || games[0].Start.Variant().Spec() != oneDie || games[1].Start.Variant().Spec() != threeDice || games[2].Start != games[1].Start {
		t.Fatalf("%v, %v", games, faults)
	}
	for i, want := range []string{`unknown variant "k"`, "holds the rules of k", "dice"} {
		if len(faults) != 3 || !strings.Contains(faults[i].Error(), want) {
			t.Errorf("%v, want %q", faults, want)
		}
	}
}

func TestReleasedGamesMakeRoomForOtherRules(t *testing.T) {
	const count = 600
	var file strings.Builder
	for i := range count {
		file.WriteString(houseGame(fmt.Sprintf(`g%d = { base = "classic" }`, i), []string{"1. e4 *", "1. e5 *"}[i%2]))
	}
	read := 0
	for g, err := range NewReader(strings.NewReader(file.String()), movegen.Dice).All() {
		if err == nil && g.Start.Variant().String() == fmt.Sprint("g", 2*read) {
			read++
		}
	}
	if read != count/2 {
		t.Errorf("%d games were read", read)
	}
}

func hasFinished(s *movegen.State, mover movegen.Color) bool {
	return s.Side() != mover || s.Phase() == movegen.Over
}
