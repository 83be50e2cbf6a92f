package client

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestTheLinesForAnEngineWithoutRules(t *testing.T) {
	const board = "board rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n"
	for roll, want := range map[string]string{"roll:245": "turns b1a3,a1b1 b1c3,a1b1 g1f3,h1g1 g1h3,h1g1\n", "roll:356": "turns 0000\n", "": "turns\n"} {
		state := movegen.Start(movegen.Triple)
		_, _ = state.PlayToken(roll) // none leaves the roll due
		if got := turnLines(&state, slices.Sorted(slices.Values(legalTurns(&state)))); got != board+want {
			t.Errorf("%s: %s", roll, got)
		}
	}
}

func TestTheTurnsAreAllAndOnlyTheWholeChoices(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, v := range movegen.Variants() {
		for state, n := movegen.Start(v), 0; state.Phase() != movegen.Over && n < 40; n++ {
			choices, before := legalTurns(&state), state
			if state.Phase() == movegen.Rolling {
				state.Play(state.RandomStep(rng))
				continue
			}
			var played movegen.Turn
			for state.IsToAct(before.Side()) {
				played = append(played, state.RandomStep(rng))
				state.Play(played[len(played)-1])
			}
			if _, err := wholeChoice(before, choices[rng.IntN(len(choices))]); err != nil || !slices.Contains(choices, played.String()) {
				t.Fatalf("%v, %s: %v, or %v is missing", v, before.FEN(), err, played)
			}
		}
	}
}
