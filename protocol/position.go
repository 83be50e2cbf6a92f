package protocol

import (
	"fmt"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// Position is a game as the position command gives it.
type Position struct {
	Start movegen.State // at the start of a turn, as a FEN can hold it
	Steps []movegen.Step
}

// ParsePosition reads the arguments of the position command: "startpos" or
// "fen" and a FEN, then perhaps "moves" and steps between spaces or commas.
func ParsePosition(v movegen.Variant, arguments string) (p Position, err error) {
	start, steps := cutKeyword(arguments, "moves")
	switch form, fen := cutWord(start); {
	case strings.EqualFold(form, "fen"):
		if p.Start, err = movegen.ParseFEN(v, fen); err != nil {
			return Position{}, err
		}
	case !strings.EqualFold(form, "startpos"):
		return Position{}, fmt.Errorf("expected startpos or fen, not %.40q", form)
	case fen != "":
		return Position{}, fmt.Errorf("expected moves after startpos, not %.40q", fen)
	default:
		p.Start = movegen.Start(v)
	}
	state, n := p.Start, 0
	for token := range strings.FieldsFuncSeq(steps, isSeparator) {
		n++
		played, err := state.PlayToken(token)
		if err != nil {
			return Position{}, fmt.Errorf("step %d: %w", n, err)
		}
		p.Steps = append(p.Steps, played...)
	}
	return p, nil
}

// State returns the state after the steps.
func (p *Position) State() movegen.State {
	state := p.Start
	for _, st := range p.Steps {
		state.Play(st)
	}
	return state
}

// String returns the arguments of the position command.
func (p *Position) String() string {
	text := "startpos"
	if p.Start != movegen.Start(p.Start.Variant()) {
		text = "fen " + p.Start.FEN()
	}
	if len(p.Steps) > 0 {
		text += " moves " + movegen.Tokens(p.Steps, " ")
	}
	return text
}
