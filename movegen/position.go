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

// Shorten returns the position from the latest FEN that leads to it. Whoever
// goes through a game with it never has more than a few turns to replay.
func (p Position) Shorten() Position {
	states := []State{p.Start}
	for i, st := range p.Steps {
		states = append(states, states[i])
		states[i+1].Play(st)
	}
	goal := states[len(p.Steps)].Key()
	for i := len(p.Steps); i > 0; i-- {
		if states[i].side == states[i-1].side {
			continue
		}
		start, err := ParseFEN(p.Start.variant, states[i].FEN())
		if err == nil && reaches(start, p.Steps[i:], goal) {
			return Position{start, p.Steps[i:]}
		}
	}
	return p
}

// reaches reports whether some steps are legal, and lead to a key.
func reaches(s State, steps []Step, goal uint64) bool {
	for _, st := range steps {
		if !slices.Contains(s.AppendSteps(nil), st) {
			return false
		}
		s.Play(st)
	}
	return s.Key() == goal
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
