package protocol

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// engine is what the commands act on. One command uses it at a time.
type engine struct {
	out      *output
	version  string
	searcher *search.Searcher
	settings settings
	state    movegen.State
	// refused is set from a refused position or roll until a position succeeds.
	refused bool
}

var errRefused = errors.New("the last position or roll was refused: send a valid position first")

func newEngine(out io.Writer, version string) (*engine, error) {
	searcher, err := search.New(search.DefaultHash)
	return &engine{out: &output{to: out}, version: version, searcher: searcher, settings: defaultSettings, state: movegen.Start(movegen.Dice)}, err
}

// execute runs any command that does not search.
func (e *engine) execute(c command) {
	var err error
	switch {
	case c.tooLong:
		err = fmt.Errorf("the line that begins with %.40q is longer than %d MiB", c.name, maxLineBytes>>20)
	case c.name == "uci":
		e.identify()
	case c.name == "setoption":
		err = e.setOption(c.arguments)
	case c.name == "ucinewgame":
		e.searcher.Clear()
		e.settings.weights(e.state.Variant()) // loads them now, off the clock
	case c.name == "position":
		err = e.setPosition(c.arguments)
	case c.name == "roll":
		err = e.roll(c.arguments)
	case c.name == "status":
		e.out.line("status %s", status(&e.state))
	case c.name == "fen":
		e.out.line("fen %s", e.state.FEN())
	case c.name == "d":
		e.draw()
	case c.name == "debug", c.name == "register": // part of UCI, with nothing to do here
	default:
		err = fmt.Errorf("unknown command %.40q", c.name)
	}
	if err != nil {
		e.out.errorf("%v", err)
		e.refused = e.refused || c.name == "position" || c.name == "roll"
	}
}

func (e *engine) identify() {
	e.out.line("id name Alea %s", e.version)
	e.out.line("id author the Alea authors")
	for _, o := range offeredOptions() {
		e.out.line("option name %s type %s", o.name, o.declaration)
	}
	e.out.line("uciok")
}

func (e *engine) setPosition(arguments string) error {
	position, err := parsePosition(e.state.Variant(), arguments)
	if err != nil {
		return fmt.Errorf("position: %w", err)
	}
	e.state, e.refused = position.State(), false
	return nil
}

func (e *engine) roll(faces string) error {
	if e.refused {
		return fmt.Errorf("roll: %w", errRefused)
	}
	return playFaces(&e.state, faces)
}

// rollToken returns the token for faces written as "126", "6 2 1" or "1,2,6".
func rollToken(faces string) string {
	digits := strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return -1
		}
		return r
	}, strings.ToLower(faces))
	return "roll:" + strings.TrimPrefix(digits, "roll:")
}

func playFaces(s *movegen.State, faces string) error {
	_, err := s.PlayToken(rollToken(faces))
	return err
}

func status(s *movegen.State) string {
	switch steps := s.AppendSteps(nil); s.Phase() {
	case movegen.Rolling:
		outcomes := make([]string, len(steps))
		for i, roll := range steps {
			outcomes[i] = fmt.Sprintf("%v=%d", roll, roll.Ways())
		}
		return fmt.Sprintf("roll %v %s", s.Side(), strings.Join(outcomes, " "))
	case movegen.Acting:
		return fmt.Sprintf("act %v %s", s.Side(), movegen.Tokens(steps, " "))
	default:
		return fmt.Sprintf("over %v %v", s.Result(), s.Ending())
	}
}

func (e *engine) draw() {
	s := &e.state
	situation := fmt.Sprintf("%v to %s", s.Side(), map[movegen.Phase]string{movegen.Rolling: "roll", movegen.Acting: "act"}[s.Phase()])
	if s.Phase() == movegen.Over {
		situation = fmt.Sprintf("over, %v by %v", s.Result(), s.Ending())
	}
	dice := "none"
	if faces := s.Hand(); len(faces) > 0 {
		dice = strings.Trim(fmt.Sprint(faces), "[]")
	}
	e.out.line("%s\n\nGame: %v, %s\nDice: %s\nFen: %s", s.Diagram(), s.Variant(), situation, dice, s.FEN())
}
