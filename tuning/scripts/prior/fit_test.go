package main

import (
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/prior"
	"github.com/alea-chess/alea/movegen"
)

func TestAFitLosesFarLessThanNoWeightsInFreshDecisions(t *testing.T) {
	e, rng := eval.New(eval.Builtin(movegen.Paranormal, eval.Network)), rand.New(rand.NewPCG(1, 1))
	var decisions []decision
	for s := movegen.Start(movegen.Paranormal); len(decisions) < 3000; s.Play(s.RandomStep(rng)) {
		if s.Phase() == movegen.Over {
			s = movegen.Start(movegen.Paranormal)
		}
		if s.Phase() != movegen.Rolling {
			continue
		}
		if d, ok := decisionAfterRoll(e, s, rng); ok {
			decisions = append(decisions, d)
		}
	}
	fresh := decisions[2000:]
	if fitted, blind := meanLoss(fit(decisions[:2000]), fresh, 2), meanLoss(make([]byte, prior.FeatureCount), fresh, 2); fitted > blind/3 {
		t.Errorf("a loss of %f with the fit, and %f without", fitted, blind)
	}
}
