package analysis

import (
	"math"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

func rollOut(t *testing.T, p movegen.Position, r Rollout) *Analysis {
	t.Helper()
	a := analyse(t, p, search.Limits{Depth: 2, MultiPV: r.Choices}, "")
	if err := r.Run(t.Context(), a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestARolloutFindsTheExactValue(t *testing.T) {
	t.Parallel()
	// Nothing but a king can be taken, so the draw comes within eight turns.
	p := position(t, movegen.Dice, "8/8/3k4/3b4/8/2B5/3K4/8 w - - 92 60 roll 3")
	a := rollOut(t, p, Rollout{Games: 72, Choices: 2, Seed: 1, Threads: 2, Depth: 4})
	for _, c := range a.Choices {
		report, _ := newEngine(t)(t.Context(), p, search.Limits{Depth: 8, Horizon: true, Only: []movegen.Turn{c.Actions}}, nil)
		exact, o := report.Lines[0].Value.Score(), c.Rollout
		t.Logf("%s: %+v, exactly %f", c.Turn, o, exact)
		if exact == 0.5 || math.Abs(o.Score-exact) > 3*o.Error || 3*o.Error*o.Error > o.PlainError*o.PlainError {
			t.Errorf("%s: %+v, exactly %f", c.Turn, o, exact)
		}
	}
}

func TestARolloutIsQuietAndRepeatsOnAnyThreads(t *testing.T) {
	t.Parallel()
	p := position(t, movegen.Dice, "1. e4 e5 roll 2")
	one := rollOut(t, p, Rollout{Games: 40, Choices: 1, Seed: 3, Threads: 1}).Choices[0].Rollout
	three := rollOut(t, p, Rollout{Games: 40, Choices: 1, Seed: 3, Threads: 3}).Choices[0].Rollout
	if *one != *three || one.Games != 40 || 3*one.Error*one.Error > one.PlainError*one.PlainError {
		t.Errorf("%+v on one thread, %+v on three", one, three)
	}
}

func TestARolloutBeforeTheRollFindsTheExactValue(t *testing.T) {
	t.Parallel()
	p := position(t, movegen.Dice, "8/8/3k4/3b4/8/2B5/3K4/8 w - - 92 60")
	o := rollOut(t, p, Rollout{Games: 72, Seed: 1, Depth: 4}).Rollout
	report, _ := newEngine(t)(t.Context(), p, search.Limits{Depth: 8, Horizon: true}, nil)
	if exact := report.Lines[0].Value.Score(); o.Games != 72 || math.Abs(exact-0.5) < 3*o.Error || math.Abs(o.Score-exact) > 3*o.Error {
		t.Errorf("%+v, exactly %f", o, exact)
	}
}
