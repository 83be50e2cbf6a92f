package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

func TestTheServersReviewIsThatOfTheCommand(t *testing.T) {
	t.Parallel()
	s := startSite(t, 2)
	for v, text := range map[movegen.Variant]string{movegen.Dice: "1. [1] e4 [1] f5 2. [5] Qh5 [2] Nc6", movegen.Bad2: "1. [16] h3 [12] e5 Na6"} {
		game, err := pgn.NewReader(strings.NewReader(text), v).Read()
		if err != nil {
			t.Fatal(err)
		}
		searcher, err := search.New(search.DefaultHash)
		if err != nil {
			t.Fatal(err)
		}
		limits := search.Limits{Nodes: analysis.ReviewNodes}
		review, err := analysis.ReviewGame(t.Context(), analysis.Local(searcher), game, limits, nil)
		if err != nil || review.Explain(t.Context(), analysis.Local(searcher), limits) != nil {
			t.Fatal(err)
		}
		want, _ := json.Marshal(review)

		// The engine has already searched the start, and deeper than the review will.
		if status, text := s.post("analyse", `{"game": {"variant": "`+v.String()+`"}, "movetime": 300}`); status != http.StatusOK {
			t.Fatal(text)
		}
		var answer struct{ Review json.RawMessage }
		s.call("review", map[string]any{"game": map[string]any{"variant": v.String(), "steps": strings.Fields(movegen.Tokens(game.Steps(), " "))}}, &answer)
		if string(answer.Review) != string(want) {
			t.Errorf("%v:\n%s\nwant\n%s", v, answer.Review, want)
		}
	}
}
