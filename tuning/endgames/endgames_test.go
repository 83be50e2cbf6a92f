package endgames

import (
	"math"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// The script in tuning/scripts/endgames measures all the others, which take minutes to solve.
func TestTheBuiltInModelsAreNearTheExactValues(t *testing.T) {
	for v, kind := range map[movegen.Variant]movegen.Kind{
		movegen.Dice: movegen.Queen, movegen.Bad3: movegen.Rook, movegen.Classic: movegen.Knight,
		movegen.Bad2: movegen.Knight, movegen.Superperm: movegen.Queen, movegen.Triple: movegen.Knight,
	} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			e, err := Measure(t.Context(), eval.Builtin(v, eval.Auto), kind, new(search.Solver), search.Limits{Depth: 1}, 600)
			if err != nil || e.Value > 0.01 || e.Loss > 0.0005 {
				t.Errorf("%+v, %v", e, err)
			}
		})
	}
}

func TestQuantisingReachesItsAccuracy(t *testing.T) {
	t.Parallel()
	solved, err := new(search.Solver).Solve(t.Context(), movegen.Classic, movegen.Queen)
	if err != nil {
		t.Fatal(err)
	}
	samples, squares := samplesOf(movegen.Classic, solved), 0.0
	table := quantise(solved.Layout, samples)
	for _, s := range samples {
		for clock, rest := range table.Curves[table.Codes[s.index]] {
			value := 1 - float64(s.open) + float64(s.open)*float64(rest)/endgame.One
			squares += math.Pow((1+value)/2-solved.Layer(clock)[s.index].Score(), 2)
		}
	}
	if rms := math.Sqrt(squares / float64(len(samples)*movegen.DrawClock)); rms > 1.01*enoughAccuracy || len(table.Curves) > endgame.MostCurves/4 {
		t.Errorf("%d curves are off by %f", len(table.Curves), rms)
	}
}
