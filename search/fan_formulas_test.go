package search

import (
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func randomValues(rng *rand.Rand, n int) []eval.Value {
	values := make([]eval.Value, n)
	for i := range values {
		values[i] = eval.Loss + eval.Value(rng.Int32N(2*int32(eval.Win)))
	}
	return values
}

func TestQuickFormsEqualTheDieByDieOnes(t *testing.T) {
	rng, closed, general, pairs := rand.New(rand.NewPCG(2, 2)), newShape(movegen.Bad3), newShape(movegen.Bad3), newShape(movegen.Bad2)
	if !closed.rankable {
		t.Fatal("bad3 does not get its closed form")
	}
	general.rankable = false
	for i := range 300 {
		faces := i % 6
		values := randomValues(rng, faces+1)
		want := meanOfThreeDiceByDie(values[:faces], values[faces])
		if a, b := closed.meanOfGroups(1<<faces-1, values), general.meanOfGroups(1<<faces-1, values); a != want || b != want {
			t.Fatalf("three dice, %v: %d in closed form and %d in general, want %d", values, a, b, want)
		}
		values = randomValues(rng, rollsOfTwoDice+[]int{0, 6, 7}[i%3])
		if got, want := pairs.rerolls.mean(values), meanOfTwoDiceByDie(values); got != want {
			t.Fatalf("two dice, %v: %d, want %d", values, got, want)
		}
	}
}
