// Package xboard speaks CECP, as docs/xboard.md describes. Here the engine throws the dice.
package xboard

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/internal/lines"
	"github.com/alea-chess/alea/search"
)

// session is an engine that speaks CECP.
type session struct {
	*engine.Local
	out *lines.Output

	think func(ctx context.Context, s movegen.State, limits search.Limits) movegen.Turn
	dice  *rand.Rand
	game  plyGame
	clock clock

	own     movegen.Color // the engine's side
	forced  bool          // it plays neither
	post    bool
	waiting bool     // after a take-back, for the user to go on or go further back
	invited bool     // the user has been shown the dice
	news    []string // what has happened since the user's last move

	stop    context.CancelFunc // of the search, if one runs
	choice  chan movegen.Turn
	began   time.Time
	aloud   bool            // post, as it was when the search began
	pongs   []string        // owed once the engine has moved
	pending []lines.Command // options that wait for the search to end
}

// Serve answers the commands that follow "xboard", until quit or the end of the input.
func Serve(e *engine.Local, input <-chan lines.Command, out *lines.Output) error {
	return newSession(e, out).serve(input)
}

func newSession(e *engine.Local, out *lines.Output) *session {
	x := &session{Local: e, out: out, choice: make(chan movegen.Turn, 1), clock: defaultClock}
	x.think = x.searchAloud
	x.Notify = func(text string) { out.Line("telluser %s", text) }
	x.seedDice(0)
	x.newGame(movegen.Dice)
	return x
}

func (x *session) seedDice(seed uint64) {
	if seed == 0 {
		seed = rand.Uint64()
	}
	x.dice = rand.New(rand.NewPCG(seed, 0))
}

func (x *session) newGame(v movegen.Variant) {
	x.setUp(movegen.Start(v))
	x.own, x.forced = movegen.Black, false
	x.Start(v)
	x.Reset()
}

func (x *session) setUp(s movegen.State) {
	x.abandonSearch()
	x.game, x.Refused, x.invited, x.waiting, x.news = newPlyGame(s), false, false, false, nil
	x.clock.periodStart = 0
}

func (x *session) serve(input <-chan lines.Command) error {
	defer x.abandonSearch()
	for input != nil || x.stop != nil {
		select {
		case turn := <-x.choice:
			x.stop()
			x.stop = nil
			x.playOwn(turn)
			x.setPendingOptions()
			x.advance()
			x.pong()
		case c, more := <-input:
			if !more {
				input = nil
			} else if c.Name == "quit" {
				return x.out.Err()
			} else {
				x.report(c, x.obey(c))
				x.setPendingOptions()
			}
		}
	}
	return x.out.Err()
}

func (x *session) report(c lines.Command, err error) {
	if err != nil {
		x.out.Line("Error (%s): %.80s", aside(err), strings.TrimSpace(c.Name+" "+c.Arguments))
	}
}

// aside fits an error between the brackets of an answer.
func aside(err error) string { return strings.NewReplacer("(", "[", ")", "]").Replace(err.Error()) }

func (x *session) abandonSearch() {
	if x.stop != nil {
		x.stop()
		<-x.choice
		x.stop = nil
		x.pong()
	}
}

func (x *session) pong() {
	if x.stop == nil {
		for _, n := range x.pongs {
			x.out.Line("pong %s", n)
		}
		x.pongs = nil
	}
}

var ignored = strings.Fields("xboard accepted rejected random hard easy computer name rating ics otim draw hover put bk .")

// obey runs a command. A search goes on unless the command changes what is to be searched.
func (x *session) obey(c lines.Command) error {
	if c.TooLong {
		return lines.ErrTooLong
	}
	switch c.Name {
	case "protover":
		x.declareFeatures()
	case "ping":
		x.pongs = append(x.pongs, c.Arguments)
		x.pong()
		x.greet()
	case "?":
		if x.stop != nil {
			x.stop()
		}
	case "post", "nopost":
		x.post = c.Name == "post"
	case "level":
		return x.clock.setLevel(c.Arguments, len(x.game.past))
	case "st", "sd", "time":
		return x.clock.set(c.Name, c.Arguments)
	case "lift":
		x.lift(strings.ToLower(c.Arguments))
	case "hint":
		x.hint()
	case "usermove":
		x.userMove(strings.ToLower(c.Arguments))
	case rerollTag:
		x.userReroll(strings.ToLower(c.Arguments))
	case "memory", "cores", "option":
		// To search anew with the option would spend the move's time twice.
		x.pending = append(x.pending, c)
	case "new":
		x.newGame(movegen.Dice)
		x.clock.depth, x.clock.left = 0, x.clock.base
	case "variant":
		return x.setVariant(c.Arguments)
	case "setboard":
		x.setBoard(c.Arguments)
	case "force", "result":
		x.abandonSearch()
		x.forced = true
	case "go":
		x.takeSide(x.game.onMove)
	case "playother":
		x.takeSide(x.game.onMove.Other())
	case "undo":
		return x.takeBack(1)
	case "remove":
		return x.takeBack(2)
	default:
		if !slices.Contains(ignored, c.Name) {
			return errors.New("unknown command")
		}
	}
	return nil
}

func (x *session) takeSide(side movegen.Color) {
	if side != x.own {
		x.abandonSearch()
	}
	x.own, x.forced, x.waiting, x.invited = side, false, false, false
	x.advance()
}

func (x *session) setVariant(id string) error {
	v, err := x.Find(id)
	if err != nil {
		return err
	}
	if err := checkHostable(v); err != nil {
		return err
	}
	x.newGame(v)
	x.out.Line("setup (PNBRQKpnbrqk) 8x8+0_normal %s", x.game.state.FEN())
	return nil
}

func (x *session) setBoard(fen string) {
	setup, err := pgn.ParseSetup(x.game.state.Variant(), fen)
	if err != nil {
		x.abandonSearch()
		x.Refused = true
		x.out.Line("tellusererror Illegal position: %v", err)
		return
	}
	x.setUp(setup.State())
}

func (x *session) takeBack(plies int) error {
	if plies > len(x.game.past) {
		return fmt.Errorf("there are only %d moves to take back", len(x.game.past))
	}
	x.abandonSearch()
	x.game.takeBack(plies)
	x.invited, x.news, x.waiting = false, nil, true
	switch {
	case x.forced:
	case x.userDecides():
		x.waiting = false
		x.advance()
	default:
		// To play on at once would keep the user from going back any further.
		x.status(fmt.Sprintf("Retract again to reach your move, or pick up a piece to let %v go on.", x.game.state.Side()))
	}
	return nil
}
