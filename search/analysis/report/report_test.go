package report

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/diagram"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

const hostile = "<script>alert(1)</script>&\x1b[2J"

func review(t *testing.T, text string) *analysis.Review {
	t.Helper()
	g, err := pgn.NewReader(strings.NewReader(text), movegen.Dice).Read()
	if err != nil {
		t.Fatal(err)
	}
	searcher, err := search.New(1)
	if err != nil {
		t.Fatal(err)
	}
	r, err := analysis.ReviewGame(t.Context(), analysis.Local(searcher), g, search.Limits{Depth: 2}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const game = `[White "` + hostile + `"] [Event "` + hostile + `"] [FEN "4k3/8/8/8/8/8/r7/R3K3 w"]
{` + hostile + `} 1. Ke2 {[%clk 0:01:00] ` + hostile + `} Rxe2`

func checkXML(t *testing.T, text string) {
	t.Helper()
	for d := xml.NewDecoder(strings.NewReader(text)); ; {
		if _, err := d.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%v in %.300s", err, text)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := review(t, game)
	var out strings.Builder
	page, err := NewPage(&out)
	if err = errors.Join(err, page.Add(r), page.AddFault(errors.New(hostile)), page.Close()); err != nil {
		t.Fatal(err)
	}
	board := (&diagram.Board{State: r.Game.Start, Caption: hostile}).SVG()
	checkXML(t, board)
	checkXML(t, Chart(r))
	if html := out.String(); strings.Contains(html+board, "<script") || strings.Count(html, "&lt;script&gt;") != 6 || strings.Count(html, "<figure>") != 2 {
		t.Error(html)
	}
	if text := (Terminal{}).Review(r); strings.Contains(text, "\x1b") || !strings.Contains(text, "blunder") {
		t.Errorf("%q", text)
	}
}

func TestAnAnnotatedGameReadsBackAndIsAnnotatedOnlyOnce(t *testing.T) {
	first := review(t, game)
	text := Annotate(first).String()
	second := review(t, text)
	if again := Annotate(second).String(); again != text || !slices.Equal(second.Game.Steps(), first.Game.Steps()) {
		t.Errorf("%s\nthen\n%s", text, again)
	}
	if !strings.Contains(strings.Join(strings.Fields(text), " "), "Ke2 $4 {[%clk 0:01:00]") {
		t.Error(text)
	}
}
