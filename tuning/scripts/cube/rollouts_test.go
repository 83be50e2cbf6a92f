package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/cube/cubeful"
)

func rollingAt(cubeless float64) cubeful.Equities {
	return cubeful.Model{Efficiency: 0.7}.Rolling(cubeful.Leaf{Rest: cubeless})
}

func TestStakes(t *testing.T) {
	// White leads with 72%, then Black with 74%, and Black wins.
	g := game{result: 1, turns: []turn{
		{rolling: rollingAt(0.44), luck: cubeful.Equities{0.1, 0.2, 0.3}},
		{rolling: rollingAt(0.48), luck: cubeful.Equities{0.01, 0.02, 0.03}},
	}}
	never, always := thresholds{101, 101, 0}, thresholds{70, 70, 0}
	for _, c := range []struct {
		white, black thresholds
		want         float64
	}{
		{never, never, -1 - 0.1 + 0.01},
		{always, never, -2 - 2*0.3 + 2*0.02},
		{always, always, -4 - 2*0.3 + 4*0.03},
		{never, always, -2 - 0.1 + 2*0.03},
		{always, thresholds{70, 70, 30}, 1},
		{thresholds{70, 70, 30}, always, -2 - 2*0.3},
	} {
		course := courseOf(g)
		if got := course.points([2]policy{c.white, c.black}); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%v against %v: %v, not %v", c.white, c.black, got, c.want)
		}
	}
}

func TestTheSearchBeatsAPoorThreshold(t *testing.T) {
	var courses []course
	for _, g := range playGames(movegen.Dice, cubeful.Fitted(movegen.Dice), dice{1, matchStream}, budget{400, math.MaxUint64}) {
		courses = append(courses, courseOf(g))
	}
	gain, level := meanOf(gainsOver(thresholds{76, 82, 30}, courses)), meanOf(gainsOver(bySearch{}, courses))
	if gain.mean < gain.margin || level != (estimate{}) {
		t.Errorf("%v, and against itself %v", gain, level)
	}
}

func TestRolloutsAndTheMatchCountAlike(t *testing.T) {
	var luck []float64
	for _, g := range playGames(movegen.Dice, cubeful.Fitted(movegen.Dice), dice{1, matchStream}, budget{200, math.MaxUint64}) {
		course := courseOf(g)
		if a, b := rollOut(g)[0][cubeful.Centre], course.points([2]policy{bySearch{}, bySearch{}}); math.Abs(a-b) > 1e-9 {
			t.Fatalf("%v and %v", a, b)
		}
		for _, turn := range g.turns {
			luck = append(luck, turn.luck[cubeful.Own])
		}
	}
	if mean := meanOf(luck); math.Abs(mean.mean) > 2*mean.margin {
		t.Errorf("the luck has the mean %v", mean)
	}
}

func TestTheFitIsNearTheBuiltInModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "models.json")
	if err := os.WriteFile(path, []byte(`{"bad3": {"efficiency": 0.25}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := fitAll(path, []movegen.Variant{movegen.Dice}, 7, budget{600, math.MaxUint64}); err != nil {
		t.Fatal(err)
	}
	var models map[string]cubeful.Model
	text, _ := os.ReadFile(path)
	err := json.Unmarshal(text, &models)
	got, want := models["dice"], cubeful.Fitted(movegen.Dice)
	if err != nil || models["bad3"].Efficiency != 0.25 || math.Abs(got.Efficiency-want.Efficiency) > 0.1 || math.Abs(got.Tilt-want.Tilt) > 0.3 || math.Abs(got.Stretch-want.Stretch) > 0.2 {
		t.Errorf("%s, %v", text, err)
	}
}

func TestWhichTurnsAreFitted(t *testing.T) {
	for name, c := range map[string]struct {
		cubeless []float64
		want     []int
	}{
		"a level game":                 {[]float64{0, 0.1, -0.1}, nil},
		"a pass ends the game":         {[]float64{0, 0.3, -0.3, 0.9, -0.9, 0.9}, []int{1, 3}},
		"only the owner can cash":      {[]float64{0.55, -0.7, 0.9, 0.9, 0.9}, []int{0, 2, 3}},
		"a long ending has little say": {slices.Repeat([]float64{0.3, -0.3}, 100), []int{0, 2, 4, 6, 8, 10, 12, 14}},
	} {
		var g game
		for _, equity := range c.cubeless {
			g.turns = append(g.turns, turn{rolling: rollingAt(equity)})
		}
		if got := g.decisions(); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, not %v", name, got, c.want)
		}
	}
}

func TestRegressionCountsAGameOnce(t *testing.T) {
	rng, truth := rand.New(rand.NewPCG(1, 2)), [numbers]float64{0.5, -1, 2}
	const games, repeats = 2500, 9
	samples := make([]sample, games)
	for i := range samples {
		x := [numbers]float64{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
		y := truth[0]*x[0] + truth[1]*x[1] + truth[2]*x[2] + rng.NormFloat64()
		for range repeats {
			samples[i].add(x, y)
		}
	}
	got, err := regress(samples)
	for n, e := range got {
		if margin := 1.96 / math.Sqrt(games); err != nil || math.Abs(e.mean-truth[n]) > 2*margin || math.Abs(e.margin/margin-1) > 0.1 {
			t.Errorf("%v for %v, %v", e, truth[n], err)
		}
	}
	if _, err := regress(make([]sample, 2)); err == nil {
		t.Error("games without a decision gave a fit")
	}
}
