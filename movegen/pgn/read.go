package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// Reader reads the games of a file one at a time, in constant memory. It takes
// UTF-8, UTF-16 with a byte-order mark, and Latin-1.
type Reader struct {
	lexer   *lexer
	variant movegen.Variant
	pending *token
	games   int
}

// GameError is a fault in one game. The Reader can go on to the next.
type GameError struct {
	Game, Line int // both count from 1
	Err        error
}

func (e *GameError) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }
func (e *GameError) Unwrap() error { return e.Err }

// NewReader returns a Reader that takes games without a Variant tag for games of v.
func NewReader(r io.Reader, v movegen.Variant) *Reader {
	return &Reader{lexer: newLexer(r), variant: v}
}

// Read returns the next game, io.EOF after the last, a *GameError for a game
// that is wrong, or another error if the rest of the input cannot be read.
func (r *Reader) Read() (*Game, error) {
	tokens := r.split()
	if err := r.lexer.err(); err != nil {
		return nil, err
	}
	if len(tokens) == 0 {
		return nil, io.EOF
	}
	r.games++
	g := replay{game: new(Game)}
	if line, err := g.run(tokens, r.variant); err != nil {
		return nil, &GameError{r.games, line, err}
	}
	return g.game, nil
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

// split returns the tokens of the next game. A game ends with its result, or
// else where tags or the move numbers begin anew.
func (r *Reader) split() (tokens []token) {
	var (
		size                             int
		hasTags, hasMoves, pastFirstTurn bool
	)
	for {
		t := r.take(!hasTags && !hasMoves)
		isFirstNumber := t.kind == numberToken && strings.TrimRight(t.text, ".… ") == "1"
		switch {
		case t.kind == endOfInput && !hasTags && !hasMoves:
			return nil // comments after the last game
		case t.kind == endOfInput:
			return tokens
		case (t.kind == tagToken && hasMoves) || (isFirstNumber && pastFirstTurn):
			r.pending = &t
			return tokens
		case t.kind == tagToken && !hasTags:
			tokens, hasTags = tokens[:0], true // comments before the tags belong to no game
		case t.kind != tagToken && t.kind != commentToken:
			hasMoves = true
			pastFirstTurn = pastFirstTurn || (t.kind == numberToken && !isFirstNumber && t.text[0] >= '1' && t.text[0] <= '9')
		}
		if size += len(t.text) + len(t.value) + 1; size <= maxGameBytes {
			tokens = append(tokens, t)
		} else if len(tokens) != 1 || tokens[0].kind != faultToken {
			tokens = []token{{kind: faultToken, text: errTooLong.Error(), line: t.line}}
		}
		if t.kind == resultToken {
			return tokens
		}
	}
}

func (r *Reader) take(mayBeTitle bool) token {
	if t := r.pending; t != nil {
		r.pending = nil
		return *t
	}
	if mayBeTitle {
		r.lexer.skipTitles()
	}
	return r.lexer.next()
}
