package api

import (
	"slices"

	"github.com/alea-chess/alea/movegen"
)

const (
	ready = "ready"
	idle  = "idle"
	spent = "spent"
)

// diceAfter returns the dice on the table after a step. A turn's dice stay there until the next is rolled for.
func diceAfter(dice []die, t *movegen.Transition) []die {
	dice = slices.Clone(dice)
	before := &t.Before
	if before.FirstRollDue() || len(before.Hand()) == 0 && before.Phase() == movegen.Acting {
		dice = dice[:0] // a new turn; among cascades a check is answered without dice
	}
	inHand := func(face int) int {
		return slices.IndexFunc(dice, func(d die) bool { return d.Face == face && d.State != spent })
	}
	for _, face := range t.PickedUp() {
		i := inHand(face)
		dice = slices.Delete(dice, i, i+1)
	}
	for _, face := range t.Spent() {
		dice[inHand(face)].State = spent
	}
	if t.Step.Type() == movegen.Roll {
		for _, face := range t.Step.Faces() {
			dice = append(dice, newDie(before, face))
		}
	}
	usable := t.After.UsableDice()
	for i := range dice {
		if d := &dice[i]; d.State != spent {
			d.State = idle
			if slices.Contains(usable, d.Face) {
				d.State = ready
			}
		}
	}
	return dice
}

func newDie(s *movegen.State, face int) die {
	d := die{Face: face, Name: s.FaceName(face)}
	for _, k := range s.Variant().FaceKinds(face) {
		d.Pieces += string(letter(s.Side(), k))
	}
	return d
}
