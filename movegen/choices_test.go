package movegen

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// plainChoices is the definition, by recursion.
func plainChoices(s State, mover Color, begun Turn) (choices []Turn) {
	if !s.IsToAct(mover) {
		return []Turn{begun}
	}
	for _, action := range s.AppendSteps(nil) {
		choices = append(choices, plainChoices(s.After(action), mover, append(slices.Clip(begun), action))...)
	}
	return choices
}

func TestChoicesAreAllWaysToActInOrder(t *testing.T) {
	forEachState(t, func(t *rapid.T, s *State) {
		if s.Key()%32 != 0 { // a sample, since a state may have thousands
			return
		}
		var want, got []Turn
		if s.Phase() == Acting {
			want = plainChoices(*s, s.Side(), nil)
		}
		ends := map[uint64]bool{}
		for choice, end := range s.Choices() {
			if *end != s.After(choice...) {
				t.Fatalf("%v does not lead to %s", choice, end.FEN())
			}
			got, ends[end.Key()] = append(got, slices.Clone(choice)), true
		}
		if !slices.EqualFunc(got, want, slices.Equal) || s.IsForced() != (len(ends) < 2) {
			t.Fatalf("%v, want %v; forced: %v", got, want, s.IsForced())
		}
	})
}

func TestWalkerLeavesOutWhatItIsTold(t *testing.T) {
	count := func(w *Walker, s State) (n int) {
		for range w.Choices(&s) {
			n++
		}
		return n
	}
	rerollable := position(t, "bad3", "startpos", "roll:226")
	if all, plain := count(new(Walker), rerollable), count(&Walker{Plain: true}, rerollable); plain != len(rerollable.AppendPlainActions(nil)) || all <= plain {
		t.Errorf("%d choices, and %d without re-rolls", all, plain)
	}
	threePawns := position(t, "triple", "startpos", "roll:111")
	noDoubleSteps := &Walker{Enter: func(begun Turn, _ *State) bool { return begun[len(begun)-1].To()-begun[len(begun)-1].From() == 8 }}
	if n := count(noDoubleSteps, threePawns); n != 8*8*8 {
		t.Errorf("%d turns of three single steps", n)
	}
	if allocations := testing.AllocsPerRun(3, func() { count(noDoubleSteps, threePawns) }); allocations != 0 {
		t.Errorf("a second walk allocates %v times", allocations)
	}
}
