package movegen

import "iter"

// After returns the state that some steps lead to.
func (s State) After(steps ...Step) State {
	for _, st := range steps {
		s.Play(st)
	}
	return s
}

// FirstChoice returns the actions that some legal steps begin with, up to the end of the
// turn or the next roll, and whether the steps reach that far.
func (s State) FirstChoice(steps []Step) (choice Turn, whole bool) {
	mover := s.side
	for len(choice) < len(steps) && s.IsToAct(mover) {
		s.Play(steps[len(choice)])
		choice = append(choice, steps[len(choice)])
	}
	return choice, !s.IsToAct(mover)
}

// Choices lists each way in which the player can act up to the end of the turn or the next roll,
// with the state that it leads to. Both are valid only until the next is listed.
// Two orders of the same moves are two choices. There are none unless the phase is Acting.
func (s *State) Choices() iter.Seq2[Turn, *State] { return new(Walker).Choices(s) }

// IsForced reports whether all of the player's choices lead to the same state.
func (s *State) IsForced() bool {
	first, isFirst := uint64(0), true
	for _, end := range s.Choices() {
		if !isFirst && end.Key() != first {
			return false
		}
		first, isFirst = end.Key(), false
	}
	return true
}

// Walker lists choices in memory that it keeps, so that only its first walk allocates.
// The zero value is ready. It serves one walk at a time.
type Walker struct {
	// Plain leaves out re-rolls and retractions.
	Plain bool
	// Enter, unless nil, sees the state after each action. By returning false it leaves out
	// all choices that begin so, as a caller may who has met that state before.
	Enter func(begun Turn, next *State) bool

	begun  Turn
	levels []*walkLevel // one for each action of a choice
}

type walkLevel struct {
	actions []Step
	next    State
}

// Choices is State.Choices with the Walker's settings.
func (w *Walker) Choices(s *State) iter.Seq2[Turn, *State] {
	return func(yield func(Turn, *State) bool) {
		if s.phase == Acting {
			w.walk(s, 0, yield)
		}
	}
}

// walk lists the ways to go on after so many actions, and reports whether it got through them.
func (w *Walker) walk(s *State, played int, yield func(Turn, *State) bool) bool {
	if played == len(w.levels) {
		w.levels = append(w.levels, &walkLevel{actions: make([]Step, 0, lookaheadMoves)})
	}
	level := w.levels[played]
	level.actions = s.AppendPlainActions(level.actions[:0])
	if !w.Plain {
		level.actions = s.appendOffers(level.actions)
	}
	for _, action := range level.actions {
		next := &level.next
		*next = *s
		next.Play(action)
		w.begun = append(w.begun[:played], action)
		switch {
		case w.Enter != nil && !w.Enter(w.begun, next):
		case next.IsToAct(s.side):
			if !w.walk(next, played+1, yield) {
				return false
			}
		case !yield(w.begun, next):
			return false
		}
	}
	return true
}
