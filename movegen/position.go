package movegen

import "slices"

// Position is a state as the steps that lead to it. Unlike a FEN, it can hold
// any: one within a turn, or one with moves to retract.
type Position struct {
	Start State // at the start of a turn, as a FEN can hold it
	Steps []Step
}

// State returns the state after the steps.
func (p Position) State() State {
	state := p.Start
	for _, st := range p.Steps {
		state.Play(st)
	}
	return state
}

// Then returns the position after more steps.
func (p Position) Then(steps ...Step) Position {
	return Position{p.Start, slices.Concat(p.Steps, steps)}
}

// String returns the position as the protocol's position command takes it.
func (p Position) String() string {
	text := "startpos"
	if p.Start != Start(p.Start.Variant()) {
		text = "fen " + p.Start.FEN()
	}
	if len(p.Steps) > 0 {
		text += " moves " + Tokens(p.Steps, " ")
	}
	return text
}
