package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alea-chess/alea/search/stats"
)

// tournament has engines of which each has won a pair against the next. The first is the weakest by rating.
func tournament(names ...string) *stats.Tournament {
	r := &stats.Tournament{Played: 2 * (len(names) - 1), Variants: []stats.NamedStanding{{Name: "dice"}}, History: []stats.Moment{{Games: 2, Ratings: map[int]float64{0: 1}}}}
	for i, name := range names {
		row, s := make([]*stats.Standing, len(names)), stats.Standing{}
		if i > 0 {
			row[i-1], s.Games, s.Wins = &stats.Standing{Games: 2, Wins: 2}, 2, 2
		}
		if i < len(names)-1 {
			row[i+1], s.Games, s.Losses = &stats.Standing{Games: 2, Losses: 2}, s.Games+2, 2
		}
		r.Crosstable = append(r.Crosstable, row)
		r.Engines = append(r.Engines, stats.NamedStanding{Name: name, Standing: s, Rated: &stats.Rated{Rating: float64(10 * i), RatingError: 5, RatingGroup: 1}})
	}
	return r
}

func TestATournamentAsText(t *testing.T) {
	r := tournament("a", "b", "c")
	r.Anchor, r.Planned, r.Engines[0].Forfeits = "a", 6, 2
	r.Faults = []stats.Fault{{Engine: "a", Games: 3, Rolls: map[string]int{"1": 1, "6": 2}, Round: "1.2", Cause: "it exited"}}
	for _, want := range []string{
		`^1  c +\+20 +±5 +2.0 +2 .* \+2 =0 -0$`, `^3  a +0 +fixed +0.0 +2 `, `^2  b +0.0/2 +\. +2.0/2$`, `as played, with a at 0`,
		`^  3 games with the rolls 6, 1, first in game 1.2: it exited$`, `unfinished, with 4 of its 6 games`,
	} {
		if text := Match(r); !regexp.MustCompile("(?m)" + want).MatchString(text) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	r.Engines[2].RatingGroup = 2
	if text := Match(r); !strings.Contains(text, "No games connect the 2 groups") || !regexp.MustCompile(`3  c +2 +\+20`).MatchString(text) {
		t.Error(text)
	}
}

func TestTheProgressLineAddsUp(t *testing.T) {
	for engines, want := range map[string]string{
		"a b c":           "c 2/2 (+20 ±5), b 2/4 (+10 ±5), a 0/2 (0 ±5)",
		"a b c d e f g h": "c 2/4 (+20 ±5), 2 others 2",
	} {
		if got := MatchLine(tournament(strings.Fields(engines)...)); !strings.HasSuffix(got, want) {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestLiveStandingsFitAnyTerminal(t *testing.T) {
	for _, r := range []*stats.Tournament{tournament("a", "b"), tournament("a", "b", strings.Repeat("long", 20), "日本語の名前")} {
		for width := 1; width < 130; width += 3 {
			for height := 1; height < 8; height++ {
				text := LiveMatch(r, "6 of 8 games", width, height)
				for line := range strings.Lines(text) {
					if columns(line)-1 > width || strings.Count(text, "\n") > height {
						t.Fatalf("in %d by %d:\n%s", width, height, text)
					}
				}
				if width >= 34 && height >= 4 && len(r.Engines) > 2 && (!strings.Contains(text, "+30") || strings.Contains(text, "±…") || strings.Contains(text, " more") != (height < 6)) {
					t.Fatalf("in %d by %d:\n%s", width, height, text)
				}
			}
		}
	}
}

func TestAMatchPageKeepsTextAsText(t *testing.T) {
	const text = `<b>"%s`
	for _, r := range []*stats.Tournament{tournament(text, "b"), tournament("a", text, "c")} {
		r.Anchor, r.SPRT, r.Variants[0].Name = text, &stats.Test{Lower: -3, Upper: 3}, text
		r.Faults = []stats.Fault{{Engine: text, Rolls: map[string]int{"1": 1}, Round: text, Variant: text, Cause: text, Position: text, Stderr: "Traceback" + text}}
		r.Faults = append(r.Faults, r.Faults[0])
		page := MatchPage(r, []string{text})
		for part, want := range map[string]int{"<b>": 0, "%!": 0, "NaN": 0, "<script": 0, "<svg": 3, "<table>": 2, "Traceback": 1, "H1: 0 Elo": 1} {
			if got := strings.Count(page, part); got != want {
				t.Errorf("%s is there %d times in\n%s", part, got, page)
			}
		}
	}
}
