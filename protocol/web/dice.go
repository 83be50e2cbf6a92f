package web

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
func diceAfter(dice []die, before, after *movegen.State, st movegen.Step) []die {
	dice = slices.Clone(dice)
	spend := func(pays func(die) bool) {
		if i := slices.IndexFunc(dice, func(d die) bool { return d.State != spent && pays(d) }); i >= 0 {
			dice[i].State = spent
		}
	}
	switch count, _ := before.Variant().Dice(); {
	case before.FirstRollDue() || len(before.Hand()) == 0 && before.Phase() == movegen.Acting:
		dice = dice[:0] // a new turn; a check in superperm is answered without dice
	case st.Type() == movegen.RerollSixes || st.Type() == movegen.RerollOthers:
		dice = slices.DeleteFunc(dice, func(d die) bool { return d.State != spent && (d.Face == 6) == (st.Type() == movegen.RerollSixes) })
	case st.Type() == movegen.Retract:
		spend(func(d die) bool { return d.Face == 6 })
	case st.IsMove():
		spend(func(d die) bool { return count == 1 || pays(before, d, st.Piece()) })
		if st.Type() == movegen.Castle && before.Variant() == movegen.Triple {
			spend(func(d die) bool { return pays(before, d, movegen.Rook) })
		}
	}
	if st.Type() == movegen.Roll {
		for _, face := range st.Faces() {
			dice = append(dice, newDie(before, face))
		}
	}
	legal := after.AppendSteps(nil)
	for i := range dice {
		if d := &dice[i]; d.State != spent {
			d.State = idle
			if after.IsToAct(before.Side()) && slices.ContainsFunc(legal, func(action movegen.Step) bool { return uses(after, *d, action) }) {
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

func pays(s *movegen.State, d die, k movegen.Kind) bool {
	return slices.Contains(s.Variant().FaceKinds(d.Face), k)
}

func uses(s *movegen.State, d die, action movegen.Step) bool {
	if count, _ := s.Variant().Dice(); count == 1 {
		return !s.DiceBlocked()
	}
	if action.IsMove() {
		return pays(s, d, action.Piece())
	}
	return d.Face == 6 && action.Type() != movegen.Pass
}
