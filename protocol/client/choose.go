package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// ErrIllegal is wrapped by the error for an answer that is no whole legal choice.
var ErrIllegal = errors.New("illegal answer")

// Limits are those of every search. An engine is sent all but Ponder and the clock's Overhead.
type Limits = search.Limits

// goCommand leaves out the limits that are zero.
func goCommand(l *Limits, side movegen.Color) string {
	text := "go"
	add := func(name string, n int64) {
		if n > 0 {
			text += fmt.Sprintf(" %s %d", name, n)
		}
	}
	if l.Clock != nil {
		var c [2]*search.Clock
		c[side], c[side.Other()] = l.Clock, cmp.Or(l.Clock.Opponent, l.Clock)
		text += fmt.Sprintf(" wtime %d btime %d winc %d binc %d",
			c[0].Remaining.Milliseconds(), c[1].Remaining.Milliseconds(), c[0].Increment.Milliseconds(), c[1].Increment.Milliseconds())
		add("movestogo", int64(l.Clock.TurnsToGo))
	}
	if l.Horizon {
		add("horizon", int64(l.Depth))
	} else {
		add("depth", int64(l.Depth))
	}
	add("nodes", int64(min(l.Nodes, math.MaxInt64)))
	add("movetime", l.MoveTime.Milliseconds())
	return text + searchMoves(l.Only)
}

// request sets the options that stand for limits, and returns the commands of a search.
// An engine that asks for the legal turns gets those given, or with nil all.
func (e *Engine) request(ctx context.Context, p movegen.Position, l *Limits, turns []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*exitGrace)
	defer cancel()
	// An option is set only when its limit changes, so that a caller may also set it by name.
	for _, o := range []struct {
		name       string
		last, next int
	}{
		{"MultiPV", max(1, e.last.MultiPV), max(1, l.MultiPV)},
		{"Skill Level", search.MaxSkill - e.last.Handicap, search.MaxSkill - l.Handicap},
		{"Seed", int(e.last.Seed & math.MaxInt32), int(l.Seed & math.MaxInt32)},
	} {
		if o.next != o.last && e.HasOption(o.name) {
			if err := e.SetOption(ctx, o.name, strconv.Itoa(o.next)); err != nil {
				return "", err
			}
		}
	}
	e.last = *l
	state, commands := p.State(), "position "+p.String()+"\n"
	if l.Clock != nil && state.Phase() == movegen.Rolling {
		// Alea would take a clock without any roll for a chess GUI's, and throw the dice itself.
		commands = "position " + p.Then(state.AppendSteps(nil)[0]).String() + "\n" + commands
	}
	if l.Fresh {
		commands = "ucinewgame\n" + commands
	}
	if e.wantsTurns() {
		if turns == nil {
			turns = legalTurns(&state)
		}
		commands += turnLines(&state, turns)
	}
	return commands + goCommand(l, state.Side()), nil
}

// Choose asks for a choice in a position where the player is to act, and
// checks that it is whole and legal.
func (e *Engine) Choose(ctx context.Context, position movegen.Position, limits Limits) (engine.Answer, error) {
	r, err := e.ask(ctx, position, &limits, nil)
	if err != nil {
		return engine.Answer{}, err
	}
	r.Turn, err = wholeChoice(position.State(), r.best)
	if err != nil {
		return engine.Answer{}, fmt.Errorf("%w%s", err, r.complaint)
	}
	return r.Answer, nil
}

// reply is an answer whose choice has not been checked.
type reply struct {
	engine.Answer
	best, complaint string
}

func (e *Engine) ask(ctx context.Context, position movegen.Position, limits *Limits, turns []string) (r reply, err error) {
	commands, err := e.request(ctx, position, limits, turns)
	if err != nil {
		return r, err
	}
	var said remarks
	err = e.process.exchange(ctx, commands, func(words []string) bool {
		said.read(words)
		if text, ok := complaint(words); ok {
			r.complaint = " (it said: " + text + ")"
		} else if i := readInfo(words); i.rank == 1 {
			r.Depth = cmp.Or(i.depth, r.Depth)
			if i.hasScore {
				r.HasScore, r.Score = true, i.score
				r.Exact, _, _ = said.take()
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
