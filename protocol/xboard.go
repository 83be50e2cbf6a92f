package protocol

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// xboardVariants are those in which nothing but moves changes the board.
var xboardVariants = []movegen.Variant{movegen.Dice, movegen.Bad3, movegen.Bad2, movegen.Triple}

// xboard speaks CECP, as docs/xboard.md describes. Here the engine throws the dice.
type xboard struct {
	*engine
	think func(ctx context.Context, s movegen.State, limits search.Limits) movegen.Turn
	dice  *rand.Rand
	game  plyGame
	clock xboardClock

	own     movegen.Color // the engine's side
	forced  bool          // it plays neither
	post    bool
	waiting bool     // after a take-back, for the user to go on or go further back
	invited bool     // the user has been shown the dice
	news    []string // what has happened since the user's last move

	stop   context.CancelFunc // of the search, if one runs
	choice chan movegen.Turn
	began  time.Time
	aloud  bool     // post, as it was when the search began
	pongs  []string // owed once the engine has moved
}

func newXBoard(e *engine) *xboard {
	x := &xboard{engine: e, choice: make(chan movegen.Turn, 1), clock: defaultXBoardClock}
	x.think = x.searchAloud
	x.seedDice(0)
	x.newGame(movegen.Dice)
	return x
}

func (x *xboard) seedDice(seed uint64) {
	if seed == 0 {
		seed = rand.Uint64()
	}
	x.dice = rand.New(rand.NewPCG(seed, 0))
}

func (x *xboard) newGame(v movegen.Variant) {
	x.setUp(movegen.Start(v))
	x.own, x.forced = movegen.Black, false
	x.searcher.Clear()
}

func (x *xboard) setUp(s movegen.State) {
	x.game, x.refused, x.invited, x.waiting, x.news = newPlyGame(s), false, false, false, nil
}

func (x *xboard) serve(input <-chan command) error {
	defer x.abandonSearch()
	for input != nil || x.stop != nil {
		select {
		case turn := <-x.choice:
			x.stop()
			x.stop = nil
			x.playOwn(turn)
			x.advance()
			x.pong()
		case c, more := <-input:
			if !more {
				input = nil
			} else if c.name == "quit" {
				return x.out.failure()
			} else if err := x.obey(c); err != nil {
				x.out.line("Error (%s): %.80s", aside(err), strings.TrimSpace(c.name+" "+c.arguments))
			}
		}
	}
	return x.out.failure()
}

// aside fits an error between the brackets of an answer.
func aside(err error) string { return strings.NewReplacer("(", "[", ")", "]").Replace(err.Error()) }

func (x *xboard) abandonSearch() {
	if x.stop != nil {
		x.stop()
		<-x.choice
		x.stop = nil
		x.pong()
	}
}

func (x *xboard) pong() {
	if x.stop == nil {
		for _, n := range x.pongs {
			x.out.line("pong %s", n)
		}
		x.pongs = nil
	}
}

var ignoredByXBoard = strings.Fields("xboard accepted rejected random hard easy computer name rating ics otim draw hover put bk .")

// obey runs the commands that leave a search running.
func (x *xboard) obey(c command) error {
	switch c.name {
	case "protover":
		x.declareFeatures()
	case "ping":
		x.pongs = append(x.pongs, c.arguments)
		x.pong()
		x.greet()
	case "?":
		if x.stop != nil {
			x.stop()
		}
	case "post", "nopost":
		x.post = c.name == "post"
	case "level", "st", "sd", "time":
		return x.clock.set(c.name, c.arguments)
	case "lift":
		x.lift(strings.ToLower(c.arguments))
	case "hint":
		x.hint()
	case "usermove":
		x.userMove(strings.ToLower(c.arguments))
	case rerollTag:
		x.userReroll(strings.ToLower(c.arguments))
	default:
		if !slices.Contains(ignoredByXBoard, c.name) {
			return x.interrupt(c)
		}
	}
	return nil
}

// interrupt runs the commands that end a search. If the engine is still to move, it begins another.
func (x *xboard) interrupt(c command) (err error) {
	wasThinking := x.stop != nil
	x.abandonSearch()
	switch c.name {
	case "new":
		x.newGame(movegen.Dice)
		x.clock.depth = 0
		return nil
	case "variant":
		return x.setXBoardVariant(c.arguments)
	case "setboard":
		x.setBoard(c.arguments)
		return nil
	case "force", "result":
		x.forced = true
	case "go", "playother":
		if x.own, x.forced, x.waiting, x.invited = x.game.onMove, false, false, false; c.name == "playother" {
			x.own = x.own.Other()
		}
		wasThinking = true
	case "undo":
		return x.takeBack(1)
	case "remove":
		return x.takeBack(2)
	case "memory":
		err = x.setOption("name Hash value " + c.arguments)
	case "cores":
		err = x.setOption("name Threads value " + c.arguments)
	case "option":
		name, value, _ := strings.Cut(c.arguments, "=")
		if err = x.setOption("name " + name + " value " + value); err == nil && strings.EqualFold(name, "Seed") {
			x.seedDice(x.settings.seed)
		}
	default:
		err = errors.New("unknown command")
	}
	if wasThinking {
		x.advance()
	}
	return err
}

func (x *xboard) declareFeatures() {
	x.out.line(`feature myname="Alea %s" variants="%s"`, x.version, strings.Join(movegen.VariantIDs(xboardVariants), ","))
	x.out.line("feature ping=1 setboard=1 usermove=1 playother=1 highlight=1 memory=1 smp=1 debug=1 colors=0 analyze=0 nps=0 sigint=0 sigterm=0")
	x.out.line(`feature option="Skill Level -spin %d 0 %[1]d" option="Seed -spin 0 0 999999999" done=1`, search.MaxSkill)
}

func (x *xboard) setXBoardVariant(id string) error {
	v, err := movegen.ParseVariant(id)
	if err != nil {
		return err
	}
	if !slices.Contains(xboardVariants, v) {
		return errors.New("XBoard cannot show this game; alea serve can")
	}
	x.newGame(v)
	x.out.line("setup (PNBRQKpnbrqk) 8x8+0_normal %s", x.game.state.FEN())
	return nil
}

func (x *xboard) setBoard(fen string) {
	s, err := movegen.ParseFEN(x.game.state.Variant(), fen)
	if err != nil {
		x.refused = true
		x.out.line("tellusererror Illegal position: %v", err)
		return
	}
	x.setUp(s)
}

func (x *xboard) takeBack(plies int) error {
	if !x.game.takeBack(plies) {
		return errors.New("there are only " + strconv.Itoa(len(x.game.past)) + " moves to take back")
	}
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
