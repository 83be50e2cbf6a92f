package eval

import (
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestIncrementalEqualsFresh(t *testing.T) {
	weights, following := map[movegen.Variant][]*Weights{}, map[movegen.Variant][]*Evaluator{}
	for _, v := range movegen.Variants() {
		whole := randomWeights(v)
		targets := whole.Parameters()
		targets.FeatureSet = TargetFeatures // whose rows depend on the kings too
		weights[v] = []*Weights{whole, Quantise(v, targets), Quantise(v, Parameters{Terms: targets.Terms})}
		for _, w := range weights[v] {
			following[v] = append(following[v], New(w))
		}
	}
	forEachTurn(t, 1500, func(t *testing.T, s *movegen.State) {
		for i, w := range weights[s.Variant()] {
			fresh := New(w)
			fresh.seesKings = true
			if a, b := following[s.Variant()][i].Evaluate(s), fresh.Evaluate(s); a != b {
				t.Fatalf("%s, weights %d: %d along the game, %d afresh", s.FEN(), i, a, b)
			}
		}
	})
}

func TestAFullBoardOfAttackedPiecesFitsTheLists(t *testing.T) {
	const lower = "/rRrRrRrR/RrRrRrRr/rRrRrRrR/KrRrRrRk w - - 0 1"
	half, full := mustParse(t, movegen.Dice, "8/8/8/8"+lower), mustParse(t, movegen.Dice, "rRrRrRrR/RrRrRrRr/rRrRrRrR/RrRrRrRr"+lower)
	weights := randomWeights(movegen.Dice)
	inSteps, atOnce := New(weights), New(weights)
	inSteps.Evaluate(half)
	if a, b := inSteps.logit(full, false), atOnce.logit(full, false); a != b || atOnce.info.victims().Count() != 64 {
		t.Errorf("%d in two steps, %d at once, with %d victims", a, b, atOnce.info.victims().Count())
	}
}
