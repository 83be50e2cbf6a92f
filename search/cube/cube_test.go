package cube

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

func position(t *testing.T, v movegen.Variant, fen string) movegen.State {
	t.Helper()
	s, err := movegen.ParseFEN(v, fen)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// These values are worked out from the rules, and need no search.
func TestDecisionsBeforeTheDraw(t *testing.T) {
	for _, c := range []struct {
		name           string
		variant        movegen.Variant
		fen            string
		owner          Owner
		noDouble, take float64
		action         Action
	}{
		{"one face of three wins", movegen.Dice, "4k3/8/8/8/8/8/4R3/KN6 w - - 99 80", Centre, 1.0 / 3, 2.0 / 3, DoubleTake},
		{"the same without the cube", movegen.Dice, "4k3/8/8/8/8/8/4R3/KN6 w - - 99 80", Opponent, 1.0 / 3, 2.0 / 3, NoDouble},
		{"two of three win", movegen.Dice, "4k3/8/5N2/8/8/8/4R3/K7 w - - 99 80", Own, 2.0 / 3, 4.0 / 3, DoublePass},
		{"none wins", movegen.Dice, "3k4/8/8/8/8/8/4R3/K7 w - - 99 80", Centre, 0, 0, NoDouble},
		{"all win", movegen.Dice, "8/8/8/8/8/8/1k6/K7 w - - 99 80", Own, 1, 2, DoublePass},
		// 11 rolls of 36 show a rook, and 5 more are doubles.
		{"two dice", movegen.Classic, "4k3/8/8/8/8/8/4R3/K7 w - - 99 80", Centre, 16.0 / 36, 32.0 / 36, DoubleTake},
		// The king's face lets White flee. Otherwise Black has two faces of three, and cashes if allowed.
		{"the opponent cashes", movegen.Dice, "4r2k/8/8/8/8/5n2/8/N3K3 w - - 98 80", Centre, -1.0 / 2, -1, NoDouble},
		{"the opponent cannot", movegen.Dice, "4r2k/8/8/8/8/5n2/8/N3K3 w - - 98 80", Own, -1.0 / 3, -1, NoDouble},
	} {
		d, err := Decide(t.Context(), position(t, c.variant, c.fen), c.owner, search.Limits{Depth: 3}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if math.Abs(d.NoDouble-c.noDouble) > 1e-12 || math.Abs(d.Take-c.take) > 1e-12 || d.Pass != 1 || d.Action != c.action || !d.Exact {
			t.Errorf("%s: %+v", c.name, d)
		}
	}
}

func TestNoOneDoublesAtTheStart(t *testing.T) {
	for _, v := range movegen.Variants() {
		d, err := Decide(t.Context(), movegen.Start(v), Centre, search.Limits{Depth: 1}, nil)
		if err != nil || d.Action != NoDouble || d.Exact || d.Depth != 1 || d.Take >= d.NoDouble {
			t.Errorf("%v: %+v, %v", v, d, err)
		}
	}
}

// With a dead cube the least lead is a double, and the evaluation's noise must not be one.
func TestNoOneDoublesWithBareKings(t *testing.T) {
	for _, v := range movegen.Variants() {
		for _, fen := range []string{"k7/8/8/8/8/8/8/7K w - - 0 60", "8/k7/8/8/8/8/7K/8 b - - 0 60", "3k4/8/8/8/8/8/8/4K3 w - - 0 60"} {
			d, err := Decide(t.Context(), position(t, v, fen), Centre, search.Limits{Depth: 1}, nil)
			if err != nil || d.Action != NoDouble || (d.NoDouble == 0) == (v == movegen.Paranormal) { // there pieces can come back
				t.Errorf("%v %s: %+v, %v", v, fen, d, err)
			}
		}
	}
}

func TestLimitsEndTheSearch(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	start := movegen.Start(movegen.Dice)
	if d, err := Decide(ended, start, Own, search.Limits{}, nil); err != nil || d.Depth != 1 {
		t.Errorf("after the context's end: %+v, %v", d, err)
	}
	passes := 0
	d, err := Decide(t.Context(), start, Own, search.Limits{Nodes: 5000}, func(*Decision) { passes++ })
	if err != nil || d.Depth < 2 || d.Depth > 4 || passes != d.Depth {
		t.Errorf("under a node limit: %+v after %d passes, %v", d, passes, err)
	}
}

func TestTheCubeIsTurnedOnlyAsATurnBegins(t *testing.T) {
	for _, v := range movegen.Variants() {
		s := movegen.Start(v)
		s.Play(s.AppendSteps(nil)[0])
		if _, err := Decide(t.Context(), s, Own, search.Limits{}, nil); err == nil || !strings.Contains(err.Error(), "before the roll") {
			t.Errorf("%v: %v", v, err)
		}
	}
	over := position(t, movegen.Dice, "4k3/8/8/8/8/8/8/K7 w - - 100 80")
	if err := Check(&over); err == nil {
		t.Error("a game that is over was taken")
	}
	checked := position(t, movegen.Superperm, "4k3/8/8/8/8/8/4R3/K7 b - - 0 80")
	if _, err := Decide(t.Context(), checked, Own, search.Limits{Depth: 2}, nil); err != nil || checked.Phase() != movegen.Acting {
		t.Errorf("a turn that has no roll: %v", err)
	}
}

func FuzzParseOwner(f *testing.F) {
	for _, name := range []string{"Center", "OWN", "opponent", "mine", ""} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		owner, err := ParseOwner(name)
		if _, known := places[owner]; known != (err == nil) || (name == "Center" && owner != Centre) {
			t.Errorf("%q: %q, %v", name, owner, err)
		}
	})
}

func TestDecideWithWeights(t *testing.T) {
	start, limits := movegen.Start(movegen.Dice), search.Limits{Depth: 1}
	cubeless := func(weights *eval.Weights) float64 {
		d, err := DecideWith(t.Context(), weights, start, Centre, limits, nil)
		if err != nil {
			t.Fatal(err)
		}
		return d.Cubeless
	}
	plain, builtin, classical := cubeless(nil), cubeless(eval.Builtin(movegen.Dice, eval.Auto)), cubeless(eval.Builtin(movegen.Dice, eval.Classical))
	if plain != builtin || plain == classical {
		t.Errorf("the equity is %v without weights, %v with the built-in ones and %v with the classical", plain, builtin, classical)
	}
	if _, err := DecideWith(t.Context(), eval.Builtin(movegen.Triple, eval.Auto), start, Centre, limits, nil); err == nil {
		t.Error("the weights of another game were taken")
	}
}
