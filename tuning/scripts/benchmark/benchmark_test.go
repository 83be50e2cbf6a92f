package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

// With equal choices no engine loses anything, however much the noise favours one of them.
func TestTheRolloutsNoiseCountsNeitherAsLossNorAsError(t *testing.T) {
	const decisions, noise, engineError = 20_000, 0.02, 0.01
	rng := rand.New(rand.NewPCG(1, 2))
	var loss, squares, pairs float64
	for range decisions {
		d, scores := decision{Choices: make([]choice, 3)}, make([]float64, 3)
		for i := range scores {
			d.Choices[i].Halves = [2]float64{0.5 + noise*rng.NormFloat64(), 0.5 + noise*rng.NormFloat64()}
			scores[i] = 0.7 + engineError/math.Sqrt2*rng.NormFloat64()
		}
		g := d.grade(scores, 0)
		loss, squares, pairs = loss+g.loss/decisions, squares+g.squares, pairs+g.pairs
	}
	if got := math.Sqrt(squares / pairs); math.Abs(loss) > 0.0005 || math.Abs(got-engineError) > 0.001 {
		t.Errorf("loss %v, error %v", loss, got)
	}
}

func TestAChoiceLosesItsDistanceToTheBest(t *testing.T) {
	d := decision{Choices: []choice{{Halves: [2]float64{0.5, 0.5}}, {Halves: [2]float64{0.75, 0.75}}, {Halves: [2]float64{0.25, 0.25}}}}
	for chosen, want := range map[int]float64{0: 0.25, 1: 0, 2: 0.5, -1: 0.5} {
		if g := d.grade([]float64{0.5, 0.5, math.NaN()}, chosen); g != (grade{loss: want, squares: 0.0625, pairs: 1, unlisted: chosen < 0}) {
			t.Errorf("choice %d: %+v", chosen, g)
		}
	}
}

func TestEveryStoredDecisionReplays(t *testing.T) {
	for _, v := range movegen.Variants() {
		b, err := open("decisions", v)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range b.decisions {
			if _, turns, err := d.replay(v); err != nil || len(turns) < 2 || d.Games < 2 {
				t.Errorf("%v: %+v: %v", v, d, err)
			}
		}
	}
}

func TestRollingCanBeResumed(t *testing.T) {
	roll := func(folder string, count int) []decision {
		b, err := open(folder, movegen.Dice)
		if err == nil {
			err = b.roll(t.Context(), count, 2)
		}
		if err != nil {
			t.Fatal(err)
		}
		return b.decisions
	}
	folder := t.TempDir()
	roll(folder, 1)
	if resumed, unbroken := roll(folder, 2), roll(t.TempDir(), 2); len(resumed) != 2 || !reflect.DeepEqual(resumed, unbroken) {
		t.Errorf("%+v, and unbroken %+v", resumed, unbroken)
	}
}
