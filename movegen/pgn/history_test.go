package pgn

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/alea-chess/alea/movegen"
)

const sampleOutline = "111 d2d4 d4d5 d5d6 356 pass 124 d6c7 b1c3 a1b1 456 d8c7 e8d8 355 d1d7 d7d8 1-0"

// sampleHistory returns the sample as it is laid out, and on one line as a server sends it.
func sampleHistory(t testing.TB) (laidOut, compact string) {
	text, err := os.ReadFile("testdata/history.json")
	var line bytes.Buffer
	if err != nil || json.Compact(&line, text) != nil {
		t.Fatal("no sample:", err)
	}
	return string(text), line.String()
}

func TestAHistoryHasItsTags(t *testing.T) {
	_, text := sampleHistory(t)
	g := readOne(t, text)
	want := []Tag{
		{"Event", "Casual game"}, {"Date", "2026.11.02"}, {"EndTime", "08:15:42"}, {"White", "tests alea"}, {"WhiteElo", "1812"}, {"Black", "Human"},
		{"GameId", "7c1e"}, {"TimeControl", "240+4"}, {"Termination", "normal"}, {"Reason", "king captured"},
	}
	if !slices.Equal(g.Tags, want) || g.Start != movegen.Start(movegen.Triple) {
		t.Errorf("%v from %s", g.Tags, g.Start.FEN())
	}
}

func TestAHistorysTimeIsReadOrWarnedOf(t *testing.T) {
	_, text := sampleHistory(t)
	for written, want := range map[string]string{
		"2026-11-02 08:15:42.5Z": "08:15:42", "2026-11-02T09:15:42+0100": "08:15:42", "2026-11-02 03:15:42-05": "08:15:42", "yesterday": "",
	} {
		g := readOne(t, strings.Replace(text, "2026-11-02T08:15:42.5Z", written, 1))
		if g.Tag("EndTime") != want || (g.Warnings != nil) != (want == "") {
			t.Errorf("%s: %v, %v", written, g.Tags, g.Warnings)
		}
	}
}

func TestHistoriesReadHoweverTheyWereSaved(t *testing.T) {
	laidOut, line := sampleHistory(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(laidOut)
	for name, c := range map[string]struct {
		text  string
		games int
	}{
		"one line":      {line, 1},
		"CRLF and BOM":  {"\ufeff" + strings.ReplaceAll(laidOut, "\n", "\r\n"), 1},
		"UTF-16":        {wide, 1},
		"blank lines":   {"\n" + strings.ReplaceAll(laidOut, "\n", "\n\n"), 1},
		"with headers":  {"HTTP/2 200\ncontent-type: application/json\n\n" + line, 1},
		"from a chat":   {"My game:\n```json\n" + laidOut + "```\nthanks", 1},
		"run together":  {line + line + laidOut + line + "\n" + line, 5},
		"a list":        {"[" + line + "," + line + "]", 2},
		"a list by jq":  {"[\n  " + laidOut + ",\n  " + laidOut + "]\n", 2},
		"among PGN":     {line + "\n" + readOne(t, line).String() + laidOut, 3},
		"a newer field": {`{"stake":{"a":[1]},` + line[1:], 1},
	} {
		games, faults := readAll(t, c.text)
		if len(games) != c.games || faults != nil || HoldsPositions([]byte(c.text)) {
			t.Errorf("%s: %d games and %v", name, len(games), faults)
		}
		for _, g := range games {
			if got := outlineOf(g); got != sampleOutline || g.Warnings != nil {
				t.Errorf("%s: %s, %v", name, got, g.Warnings)
			}
		}
	}
	if got := outlineOf(readOne(t, "{\n\"Luck\", he said }\n1. e4 *")); got != `{"Luck", he said} 1 e2e4 *` {
		t.Errorf("a comment on top gives %s", got)
	}
}

func TestABadHistoryNamesItsFaultAndSparesTheNext(t *testing.T) {
	laidOut, line := sampleHistory(t)
	edit := func(old, new string) string { return strings.Replace(line, old, new, 1) }
	for text, want := range map[string]string{
		`{"version":3,"dfen":"x"}`:                      "/games/ID/history",
		edit("initialDfen", "initial_fen"):              `no "initialDfen"`,
		strings.ReplaceAll(line, `"moves"`, `"uci"`):    `no "moves"`,
		edit("[6,3,5]", "[6,3]"):                        `turn 2: "dice" must be three`,
		edit("[6,3,5]", "[6,3,7]"):                      `turn 2: "dice" must be three`,
		edit("[6,3,5]", `"635"`):                        `"turns.dice" cannot be a JSON string`,
		edit(`"b1c3"`, `"Nc3"`):                         `turn 3: "Nc3" is no move`,
		edit(`"b1c3"`, `"b1c3","c3b1"`):                 "turn 3 has more moves than dice",
		edit(`"Black"`, `"Red"`):                        `turn 2: "activeColor" is White or Black`,
		edit(`"result":1`, `"result":2`):                "not 2",
		edit("RNBQKBNR w", "RNBQ1BNR w"):                "initialDfen: FEN board",
		line[:strings.Index(line, `"turns"`)]:           "line 2: bad JSON",
		strings.Replace(laidOut, "false,", "false;", 1): "line 7: bad JSON",
		`{"turns":` + strings.Repeat("[", 20_000):       "max depth",
		`{"turns":[` + strings.Repeat("1,\n", 2<<20):    "longer than 4 MiB",
	} {
		games, faults := readAll(t, text+"\n"+line)
		if len(games) != 1 || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%d games and %v, want %q", len(games), faults, want)
		}
	}
	if _, faults := readAll(t, line[:200]); len(faults) != 1 {
		t.Errorf("half a history gives %v", faults)
	}
}

func historyOf(fen, fields string, turns ...string) string {
	for i, turn := range turns {
		dice, rest, _ := strings.Cut(turn, " ")
		moves, after, _ := strings.Cut(rest, ";")
		list, _ := json.Marshal(strings.Fields(moves))
		turns[i] = fmt.Sprintf(`{"dice":[%c,%c,%c],"moves":%s,"fenAfter":%q}`, dice[0], dice[1], dice[2], list, after)
	}
	return fmt.Sprintf(`{"initialDfen":%q,%s,"turns":[%s]}`, fen, fields, strings.Join(turns, ","))
}

func TestHistoriesThatEndOddlyOrLeaveOurRules(t *testing.T) {
	const (
		pawns     = "7k/3p4/8/8/4P3/8/8/K7 b - - 0 1"
		doubled   = "133 d7d5"
		latePawn  = "113 e4e5 e5d6;7k/8/3P4/8/8/8/8/K7 b - - 0 2"
		lateNote  = "{2. roll:113 e4e5 e5d6 is not by Alea's rules: illegal action"
		resigned  = `"result":1,"termination":"resign"`
		afterKing = "336 h8g8"
	)
	for _, c := range []struct {
		text    string
		games   []string // the beginning and the end of each outline
		warning string
	}{
		{historyOf("4k3/3P4/8/8/8/8/8/K7 w - - 0 1 PBB", `"result":1`, "133 d7e8"), []string{"133 d7e8q…1-0"}, ""},
		{historyOf(pawns, `"result":1,"termination":"timeout"`, "133 "), []string{"133…133 1-0"}, ""},
		{historyOf(pawns, `"result":0,"termination":"aborted"`), []string{"…*"}, ""},
		{historyOf(pawns, `"result":0,"termination":"draw_agreement"`, doubled), []string{"133 d7d5…1/2-1/2"}, ""},
		{historyOf("4k3/3P4/8/8/8/8/8/K7 w - - 0 1", `"result":-1`, "133 d7e8"), []string{"133…1-0"}, "the result is given as 0-1"},
		{historyOf(pawns, resigned, doubled, latePawn, afterKing), []string{"133 d7d5 " + lateNote + "…*", "336 h8g8…1-0"}, "goes on as the next game, from 2..."},
		{historyOf(pawns, resigned, doubled, latePawn), []string{"133 d7d5 " + lateNote + "…1-0"}, "not by Alea's rules"},
		{historyOf(pawns, resigned, doubled, "113 e4e5 e5d6;?", afterKing), []string{"133 d7d5 {…1-0"}, "after the first 2 are left out"},
		{historyOf(pawns, `"result":1,"termination":"timeout"`, "113 d7d6;7k/8/3p4/8/4P3/8/8/K7 b - - 0 1 PB"), []string{"113 d7d6…d7d6 1-0"}, ""},
		{historyOf(pawns, `"result":1,"termination":"timeout"`, "116 d7d6 h8g8;"+pawns), []string{"116 d7d6 h8g8…h8g8 1-0"}, ""},
		{historyOf(pawns, resigned, "113 d7d6"), []string{"113 d7d6…d7d6 1-0"}, ""},
		{historyOf(pawns, `"result":1,"termination":"king_captured"`, "113 d7d6"), []string{"{…more dice could be spent} 1-0"}, "more dice"},
		{historyOf(pawns, resigned, "113 d7d6;7k/8/3p4/8/4P3/8/8/K7 w - - 0 2", "133 e4e5"), []string{"{…more dice could be spent} *", "133 e4e5…1-0"}, "more dice"},
		{historyOf("4k3/8/8/8/8/8/8/4K2R w K - 0 1", resigned, "346 e1h1"), []string{"346 e1g1…1-0"}, ""},
		{historyOf(pawns, resigned, "133 d7d6 d6d5"), []string{"{…over before d6d5} 1-0"}, "over before"},
		{historyOf(pawns, resigned, "133 d7d6;"+pawns), []string{"{…1-0"}, "does not lead to"},
		{historyOf("7k/8/8/8/8/8/8/K7 w - - 99 70", resigned, "336 a1a2;7k/8/8/8/8/8/K7/8 b - - 100 70", afterKing), []string{"336 a1a2…1/2-1/2", "336 h8g8…1-0"}, "goes on"},
	} {
		games, faults := readAll(t, c.text)
		if len(games) != len(c.games) || faults != nil {
			t.Fatalf("%s: %d games and %v", c.text, len(games), faults)
		}
		for i, g := range games {
			begin, end, _ := strings.Cut(c.games[i], "…")
			if got := outlineOf(g); !strings.HasPrefix(got, begin) || !strings.HasSuffix(got, end) || (g.Tag("Part") != "") != (len(games) > 1) {
				t.Errorf("%s: game %d is %s, with %v", c.text, i+1, got, g.Tags)
			}
		}
		if got := games[0].Warnings; (got == nil) != (c.warning == "") || !strings.Contains(fmt.Sprint(got), c.warning) {
			t.Errorf("%s: %v, want %q", c.text, got, c.warning)
		}
		checkReadsBack(t, c.text)
	}
}

func TestAnyGameOfTripleReadsBackFromItsHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		state := movegen.Start(movegen.Triple)
		var (
			steps []movegen.Step
			turns []string
		)
		for state.Phase() != movegen.Over {
			first := len(steps)
			for mover := state.Side(); len(steps) == first || state.IsToAct(mover); {
				steps = append(steps, state.RandomStep(rng))
				state.Play(steps[len(steps)-1])
			}
			turns = append(turns, strings.NewReplacer("roll:", "", "pass", "").Replace(movegen.Tokens(steps[first:], " "))+";"+state.FEN())
		}
		g, err := NewReader(strings.NewReader(historyOf("", `"rated":true`, turns...)), movegen.Dice).Read()
		if err != nil || !slices.Equal(g.Steps(), steps) || g.Result != state.Result() || g.Warnings != nil {
			t.Fatalf("%v gives %v, %v", turns, g, err)
		}
	})
}

func FuzzHistory(f *testing.F) {
	laidOut, line := sampleHistory(f)
	f.Add(laidOut)
	f.Add("[" + line + "," + strings.Replace(line, "d4d5", "d4d6", 1) + "]")
	f.Add(historyOf("7k/8/8/8/8/8/8/K7 w - - 99 70", `"result":0`, "336 a1a2;7k/8/8/8/8/8/K7/8 b - - 100 70", "336 "))
	f.Fuzz(checkReadsBack)
}
