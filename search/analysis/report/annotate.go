package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search/analysis"
)

var glyphs = map[analysis.Mark]int{analysis.Mistake: 2, analysis.Blunder: 4, analysis.Inaccuracy: 6}

// notePattern finds the notes of an earlier review, which end a comment.
var notePattern = regexp.MustCompile(`\s*Alea: (luck|White's score).*$`)

// Annotate returns the game with a comment on each turn and a glyph on each error.
func Annotate(r *analysis.Review) *pgn.Game {
	g := *r.Game
	g.Entries = slices.Clone(g.Entries)
	if g.Tag("Annotator") == "" {
		g.Tags = append(slices.Clone(g.Tags), pgn.Tag{Name: "Annotator", Value: "Alea"})
	}
	note := func(comment *string, text string) {
		*comment = strings.TrimSpace(notePattern.ReplaceAllString(*comment, "") + " Alea: " + text + ".")
	}
	note(&g.Comment, fmt.Sprintf("%s. Error rates: White %s, Black %s", account(r), errorRate(&r.White), errorRate(&r.Black)))
	for i := range r.Turns {
		t := &r.Turns[i]
		last, text := &g.Entries[t.FirstStep+len(t.Steps)-1], fmt.Sprintf("luck %s, %s", points(t.Luck), t.Mark)
		if choice := better(t); choice != "" {
			text += fmt.Sprintf(", cost %s, better %s", cost(t.Cost), choice)
		}
		last.Glyph = glyphs[t.Mark]
		note(&last.Comment, fmt.Sprintf("%s; White %s", text, percent(t.WhiteScore())))
	}
	return &g
}
