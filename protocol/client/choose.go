package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// ErrIllegal is wrapped by the error for an answer that is no whole legal choice.
var ErrIllegal = errors.New("illegal answer")

// Limits are the arguments of go. Those that are zero are left out.
type Limits struct {
	Depth    int
	Nodes    uint64
	MoveTime time.Duration
	// Clocks, unless nil, holds White's and Black's.
	Clocks    *[2]Clock
	TurnsToGo int
}

// Clock is one side's time.
type Clock struct{ Remaining, Increment time.Duration }

func (l *Limits) command() string {
	text := "go"
	if c := l.Clocks; c != nil {
		text += fmt.Sprintf(" wtime %d btime %d winc %d binc %d",
			c[0].Remaining.Milliseconds(), c[1].Remaining.Milliseconds(), c[0].Increment.Milliseconds(), c[1].Increment.Milliseconds())
	}
	add := func(name string, n int64) {
		if n > 0 {
			text += fmt.Sprintf(" %s %d", name, n)
		}
	}
	add("movestogo", int64(l.TurnsToGo))
	add("depth", int64(l.Depth))
	add("nodes", int64(min(l.Nodes, math.MaxInt64)))
	add("movetime", l.MoveTime.Milliseconds())
	return text
}

// Answer is an engine's choice, with what it last said of it.
type Answer struct {
	Turn     movegen.Turn
	HasScore bool
	Score    float64 // the expected score of the player who chose
	Depth    int
	Exact    bool // as in a search.Report
}

// Choose asks for a choice in a position where the player is to act, and
// checks that it is whole and legal.
func (e *Engine) Choose(ctx context.Context, position movegen.Position, limits Limits) (Answer, error) {
	state, command := position.State(), limits.command()
	if e.wantsTurns() {
		command = turnLines(&state, legalTurns(&state)) + command
	}
	r, err := e.ask(ctx, position, command)
	if err != nil {
		return Answer{}, err
	}
	r.Turn, err = wholeChoice(state, r.best)
	if err != nil {
		return Answer{}, fmt.Errorf("%w%s", err, r.complaint)
	}
	return r.Answer, nil
}

// reply is an answer whose choice has not been checked.
type reply struct {
	Answer
	best, complaint string
}

func (e *Engine) ask(ctx context.Context, position movegen.Position, command string) (r reply, err error) {
	var said remarks
	err = e.process.exchange(ctx, "position "+position.String()+"\n"+command, func(words []string) bool {
		said.read(words)
		if text, ok := complaint(words); ok {
			r.complaint = " (it said: " + text + ")"
		} else if i := readInfo(words); i.rank == 1 {
			r.Depth = cmp.Or(i.depth, r.Depth)
			if i.hasScore {
				r.HasScore, r.Score = true, i.score
				r.Exact, _ = said.take()
			}
		} else if words[0] == "bestmove" && len(words) > 1 {
			r.best = words[1]
		}
		return words[0] == "bestmove"
	})
	return r, err
}

func wholeChoice(s movegen.State, text string) (movegen.Turn, error) {
	turn, whole, err := s.ParseTurn(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrIllegal, err)
	}
	if !whole {
		return nil, fmt.Errorf("%w: %s is only part of a turn", ErrIllegal, text)
	}
	return turn, nil
}
