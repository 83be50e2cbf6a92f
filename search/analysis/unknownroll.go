package analysis

import (
	"slices"

	"github.com/alea-chess/alea/movegen"
)

// sureChoices returns the choices that a player must have had, whichever of the
// rolls that allow the one played was thrown. A roll is due in the state. A re-roll
// is never among them, since its worth depends on the dice that stay. The list is
// empty if they are just the choices of the roll that stands in.
func sureChoices(s movegen.State, standIn movegen.Step, played movegen.Turn) []movegen.Turn {
	end := s.After(standIn).After(played...)
	var rolled []movegen.State
	for _, roll := range s.AppendSteps(nil) {
		after := s.After(roll)
		if leadsTo(after, played, &end) {
			rolled = append(rolled, after)
		}
	}
	if len(rolled) == 1 && !rolled[0].HasOffers() {
		return nil
	}
	choices, ends := []movegen.Turn{played}, map[uint64]bool{end.Key(): true}
	for choice, end := range rolled[0].Choices() {
		isReroll := end.Phase() == movegen.Rolling && end.Side() == s.Side()
		differs := func(other movegen.State) bool {
			return !allows(other, choice) || !sameKey(other.After(choice...), *end)
		}
		if !isReroll && !ends[end.Key()] && !slices.ContainsFunc(rolled[1:], differs) {
			ends[end.Key()] = true
			choices = append(choices, slices.Clone(choice))
		}
	}
	return choices
}

func sameKey(a, b movegen.State) bool { return a.Key() == b.Key() }

// leadsTo reports whether some actions are legal and have the given end.
func leadsTo(s movegen.State, actions movegen.Turn, end *movegen.State) bool {
	if !allows(s, actions) {
		return false
	}
	s = s.After(actions...)
	return s.Key() == end.Key() && s.Clock() == end.Clock()
}
