package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// Reader reads the games of a file one at a time, in constant memory. It takes UTF-8, and
// UTF-16 with a byte-order mark. Other text it reads as Windows-1252, with a warning.
type Reader struct {
	// NoPreference keeps the Reader's variant from settling a Variant tag that
	// fits several games. Set it if nobody chose that variant.
	NoPreference bool

	lexer     *lexer
	variant   movegen.Variant
	games     int
	histories historyQueue
}

// GameError is a fault in one game. The Reader can go on to the next.
type GameError struct {
	Game, Line int // both count from 1
	Err        error
}

func (e *GameError) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }
func (e *GameError) Unwrap() error { return e.Err }

func faultAt(line int, format string, args ...any) *GameError {
	return &GameError{Line: line, Err: fmt.Errorf(format, args...)}
}

// NewReader returns a Reader that takes a game for one of v, unless its tags name another.
func NewReader(r io.Reader, v movegen.Variant) *Reader {
	return &Reader{lexer: newLexer(r), variant: v}
}

// Read returns the next game, io.EOF after the last, a *GameError for a game
// that is wrong, or another error if the rest of the input cannot be read.
func (r *Reader) Read() (*Game, error) {
	if r.atHistory() {
		return r.readHistory()
	}
	text := split(r.lexer)
	if err := r.lexer.err(); err != nil && !text.hasResult {
		return nil, err
	}
	if !text.isGame() {
		return nil, io.EOF
	}
	r.games++
	g, fault := r.parse(text.tokens)
	return r.finish(g, fault, text.doubt())
}

// finish numbers a game's fault or its warnings, and adds any doubt about its encoding.
func (r *Reader) finish(g *Game, fault, doubt *GameError) (*Game, error) {
	if fault != nil {
		fault.Game = r.games
		if doubt != nil && strings.ContainsFunc(fault.Error(), isBeyondASCII) {
			fault.Err = fmt.Errorf("%w; %w", fault.Err, doubt.Err)
		}
		return nil, fault
	}
	g.Warnings = tidyWarnings(g.Warnings, r.games)
	if doubt != nil {
		g.Warnings = slices.Insert(g.Warnings, 0, &GameError{r.games, doubt.Line, doubt.Err})
	}
	return g, nil
}

// maxWarnings keeps a long game that is wrong throughout from burying the others' faults.
const maxWarnings = 20

func tidyWarnings(warnings []*GameError, game int) []*GameError {
	slices.SortStableFunc(warnings, func(a, b *GameError) int { return cmp.Compare(a.Line, b.Line) })
	if more := len(warnings) - maxWarnings; more > 1 {
		warnings = append(warnings[:maxWarnings], faultAt(warnings[maxWarnings].Line, "%d more warnings follow", more))
	}
	for _, warning := range warnings {
		warning.Game = game
	}
	return warnings
}

// All lists what Read returns, up to the end or an error that is no GameError.
func (r *Reader) All() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for {
			g, err := r.Read()
			if errors.Is(err, io.EOF) || !yield(g, err) || IsFatal(err) {
				return
			}
		}
	}
}

// IsFatal reports whether an error from a Reader concerns more than one game.
func IsFatal(err error) bool {
	_, isOneGames := errors.AsType[*GameError](err)
	return err != nil && !isOneGames
}
