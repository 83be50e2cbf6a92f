package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// account is a game as a worker reports it. It has no dice and no result: the
// coordinator throws the same dice, and plays the choices itself.
type account struct {
	Choices   []choice      `json:"choices"`
	Fault     *fault        `json:"fault,omitempty"`
	Luck      float64       `json:"luck"`
	JudgeTime time.Duration `json:"judge_time"`
}

// choice is an engine's answer. Its fields have short names, as they make up most of a result.
type choice struct {
	Turn  string        `json:"c"`
	Score *float64      `json:"s,omitempty"`
	Depth int           `json:"d,omitempty"`
	Time  time.Duration `json:"t"`
	entry int           // of its last action in the record
}

func accountOf(g *played) account { return account{g.choices, g.fault, g.luck, g.judgeTime} }

func replayPair(c *Config, seed uint64, p pair, result []byte) (games [2]played, err error) {
	var accounts [2]*account
	if err := json.Unmarshal(result, &accounts); err != nil {
		return games, err
	}
	for i, a := range accounts {
		if a == nil {
			return games, errors.New("a game is missing")
		}
		games[i], err = a.replay(newGame(c, seed, p, i), p.opening.Position)
		if err != nil {
			return games, fmt.Errorf("game %s: %w", roundOf(p.number, i), err)
		}
	}
	return games, nil
}

func (a *account) replay(g *game, opening movegen.Position) (played, error) {
	echo := &echo{account: a, state: &g.state}
	g.players = [2]*player{{Engine: echo}, {Engine: echo}}
	err := errors.Join(g.play(context.Background(), opening), echo.err)
	switch {
	case err != nil:
		return played{}, err
	case len(g.choices) < len(a.Choices) || (a.Fault != nil && g.fault == nil):
		return played{}, errors.New("it goes on after its end")
	case math.Abs(a.Luck) > float64(len(g.record.Entries)):
		return played{}, fmt.Errorf("its rolls cannot bring a luck of %g", a.Luck)
	}
	for i, c := range g.choices {
		g.record.Entries[c.entry].Time = max(0, a.Choices[i].Time)
	}
	g.luck, g.judgeTime = a.Luck, a.JudgeTime
	return g.played, nil
}

// echo plays both sides of an account.
type echo struct {
	engine.Engine // nil, since a game only asks for choices
	*account
	state *movegen.State
	next  int
	err   error // what is wrong with the account
}

func (e *echo) Choose(context.Context, movegen.Position, search.Limits) (engine.Answer, error) {
	if e.next == len(e.Choices) {
		if f := e.Fault; f != nil && isFault(f.Termination) {
			return engine.Answer{}, f
		}
		e.err = errors.New("it stops before its end")
		return engine.Answer{}, e.err
	}
	c := e.Choices[e.next]
	e.next++
	turn, whole, err := e.state.ParseTurn(c.Turn)
	if err == nil && (!whole || (c.Score != nil && (*c.Score < 0 || *c.Score > 1))) {
		err = errors.New("it is no whole turn with a score from 0 to 1")
	}
	if err != nil {
		e.err = fmt.Errorf("choice %d: %w", e.next, err)
		return engine.Answer{}, e.err
	}
	answer := engine.Answer{Turn: turn, HasScore: c.Score != nil, Depth: max(0, c.Depth)}
	if answer.HasScore {
		answer.Score = *c.Score
	}
	return answer, nil
}
