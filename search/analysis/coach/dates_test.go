package coach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search/analysis"
)

func recordOf(t *testing.T, tags string) Record {
	t.Helper()
	g, err := pgn.NewReader(strings.NewReader(tags+" 1. e4 *"), movegen.Dice).Read()
	if err != nil {
		t.Fatal(err)
	}
	return NewRecord(&analysis.Review{Game: g})
}

func TestWhenAGameWasPlayed(t *testing.T) {
	for tags, want := range map[string]string{
		`[Date "2026.03.01"] [UTCTime "09:05:07"]`:                                          "2026-03-01 09:05:07",
		`[Date "2026.03.01"] [Time "23:30:00"] [UTCDate "2026.03.02"] [UTCTime "04:30:00"]`: "2026-03-02 04:30:00",
		`[Date "2026.03.01"] [UTCDate "2026.03.02"] [Time "9:05"]`:                          "2026-03-01 09:05:00",
		`[Date "????.??.??"] [UTCDate "2026-3-2"] [UTCTime "??:??:??"]`:                     "2026-03-02 ",
		`[Date "2026/03/01"] [EndTime "12:10:00 AM PST"]`:                                   "2026-03-01 00:10:00",
		`[Date "1.3.2026"] [StartTime "1:10 p.m."]`:                                         "2026-03-01 13:10:00",
		`[Date "2026-03-01T18:00:30Z"]`:                                                     "2026-03-01 18:00:30",
		`[Date "2026.03.??"]`:                                                               "2026-03 ",
		`[Date "01/03/2026"]`:                                                               " ",
	} {
		if r := recordOf(t, tags); r.Date+" "+r.Time != want {
			t.Errorf("%s: %q %q, want %q", tags, r.Date, r.Time, want)
		}
	}
}

// Each game has as many decisions as its place in time.
func TestPeriodsRunFromTheOldestGame(t *testing.T) {
	for want, games := range map[string][]string{
		"09:00:00 to 10:00:00: 3; 11:00:00 to 12:00:00: 7": {"4 2026.03.01 12:00", "3 2026.03.01 11:00", "2 2026.03.01 10:00", "1 2026.03.01 9:00"},
		"08:00:00 to 10:00:00: 3; 11:00:00 to 12:00:00: 7": {"2 ? 10:00", "4 ? 12:00", "1 ? 8:00", "3 ? 11:00"},
		"2026-03-01: 3; 2026-03-01 to 2026-03-02: 7":       {"4 2026.03.02 ?", "3 2026.03.01 ?", "2 2026.03.01 ?", "1 2026.03.01 ?"},
		"2026-01-01 to 2026-02-01: 3; 2026-03-01: 7":       {"4 2026.03.01 ?", "3 ? ?", "2 2026.02.01 ?", "1 2026.01.01 ?"},
		"games 1 to 2: 3; games 3 to 4: 7":                 {"1 2026.03.01 ?", "2 ? ?", "3 2026.03.01 ?", "4 2026.03.01 ?"},
	} {
		var records []Record
		for _, game := range games {
			fields := strings.Fields(game)
			r := recordOf(t, fmt.Sprintf("[Date %q] [UTCTime %q]", fields[1], fields[2]))
			r.Sides = []Side{{Turns: []Cost{{Decisions: int(game[0] - '0')}}}}
			records = append(records, r)
		}
		p := Summarise("", records).Periods
		if got := fmt.Sprintf("%s: %d; %s: %d", p[0].Name, p[0].Decisions, p[1].Name, p[1].Decisions); got != want {
			t.Errorf("%q: %s, want %s", games, got, want)
		}
	}
}
