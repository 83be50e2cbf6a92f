package main

import (
	"bytes"
	"encoding/json"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis/coach"
)

func TestTheBasesWeightsAreBorrowedHoweverTheyAreGiven(t *testing.T) {
	t.Parallel()
	f := withWeights(&farm{t: t, folder: t.TempDir()})
	f.write("nets/base", eval.Builtin(movegen.Classic, eval.Classical).Bytes())
	f.write("base.toml", []byte(strings.ReplaceAll(namedWeights, "nets/own", "nets/base")))
	const play = "setoption name UCI_Variant value studied\ngo depth 1\ngo depth 1"
	for args, input := range map[string]string{
		"--rules base.toml":                      play,
		"--rules plain.toml --weights classical": play,
		"":                                       "setoption name VariantPath value base.toml\n" + play,
		"analyse --rules base.toml --variant studied --depth 1": "",
	} {
		if stdout, stderr := f.results(input, strings.Fields(args)...); strings.Count(stdout+stderr, borrowedNote) != 1 {
			t.Errorf("%q does not say once that it borrows:\n%.300s%s", args, stdout, stderr)
		}
	}
}

// withFlatEndgames gives the player to move three quarters of a point in every ending, which no evaluation would.
func withFlatEndgames(w *eval.Weights) *eval.Weights {
	var flat endgame.Curve
	for clock := range flat {
		flat[clock] = endgame.One / 2
	}
	var model endgame.Model
	for kind := range model {
		layout := endgame.NewLayout(w.Variant().Rules(), movegen.Kind(kind))
		model[kind] = endgame.Table{Layout: layout, Curves: []endgame.Curve{flat}, Codes: make([]uint16, layout.Size())}
	}
	return w.WithEndgames(&model)
}

func TestTheServerPlaysAndSetsPuzzlesWithAHouseGamesWeights(t *testing.T) {
	t.Parallel()
	studied, _ := movegen.ParseVariant(studiedRules)
	weights := withFlatEndgames(eval.Builtin(studied, eval.Classical))
	f, address := withWeights(&farm{t: t, folder: t.TempDir()}), freeAddress(t)
	f.write("nets/own", weights.Bytes())
	server := startAlea(t, "serve", "--addr", address, "--seed", "1", "--rules", f.path("house.toml")).says("Alea is at")

	type object = map[string]any
	type answer struct {
		Steps   []string
		EV      float64
		Puzzles []coach.Puzzle
	}
	ask := func(route string, request object) (a answer) {
		body, _ := json.Marshal(request)
		response, err := http.Post("http://"+address+"/api/"+route, "application/json", bytes.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		if err := json.NewDecoder(response.Body).Decode(&a); err != nil || response.StatusCode != http.StatusOK {
			t.Fatal(route, response.Status, err)
		}
		return a
	}
	position := func(fen string, steps []string) movegen.State {
		p, err := pgn.ParsePosition(studied, fen+" moves "+strings.Join(steps, " "))
		if err != nil {
			t.Fatal(err)
		}
		return p.State()
	}
	searcher, _ := search.New(1)
	searcher.UseWeights(weights)
	checkValue := func(s movegen.State, depth int, got float64) {
		t.Helper()
		if want := searcher.Value(s, depth).Score(); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s at depth %d is worth %v, and with the game's weights %v", s.FEN(), depth, got, want)
		}
	}

	var steps []string
	for s := movegen.Start(studied); s.Phase() != movegen.Over; s = position("startpos", steps) {
		request := object{"game": object{"variant": "studied", "steps": steps}, "depth": 1}
		if s.Phase() == movegen.Rolling {
			steps = append(steps, ask("roll", request).Steps...)
			continue
		}
		chosen := ask("choose", request)
		checkValue(s, 1, chosen.EV)
		steps = append(steps, chosen.Steps...)
	}

	puzzles := ask("puzzles", object{"variant": "studied", "seed": 1}).Puzzles
	if len(puzzles) == 0 {
		t.Error("there is no puzzle")
	}
	for _, puzzle := range puzzles {
		checkValue(position(puzzle.FEN, puzzle.Steps), puzzle.Depth, puzzle.Score)
	}

	ending := object{"variant": "studied", "fen": "8/8/8/4k3/8/8/P7/K7 w - - 0 1", "steps": []string{"roll:11"}}
	if got := ask("choose", object{"game": ending, "depth": 1}).EV; math.Abs(got-0.25) > 1e-3 {
		t.Errorf("the ending is worth %v, and by the game's model 0.25", got)
	}
	if strings.Contains(server.output(), "borrowed") {
		t.Error(server.output())
	}
}
