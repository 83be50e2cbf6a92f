package match

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Limit is how long an engine thinks. Whichever of its parts is reached first ends a search.
type Limit struct {
	Depth    int           `json:"depth,omitempty"`
	Nodes    uint64        `json:"nodes,omitempty"`
	MoveTime time.Duration `json:"movetime,omitempty"`
	// A clock starts at Base, gains Increment with each turn, and gains Base again every Turns turns.
	Base      time.Duration `json:"base,omitempty"`
	Increment time.Duration `json:"increment,omitempty"`
	Turns     int           `json:"turns,omitempty"`
}

const maxLimitNumber = 1_000_000_000_000

var timeControlPattern = regexp.MustCompile(`^(?:(\d{1,4})/)?(?:(\d{1,5}):)?(\d{1,7}(?:\.\d*)?|\.\d+)(?:\+(\d{1,7}(?:\.\d*)?|\.\d+))?$`)

// Set sets "nodes", "depth", "movetime" in milliseconds, or "tc" as
// [turns/][minutes:]seconds[+increment].
func (l *Limit) Set(name, value string) error {
	if name == "tc" {
		return l.setTimeControl(value)
	}
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil || n < 1 || n > maxLimitNumber {
		return fmt.Errorf("%s must be a whole number from 1 to %d, not %q", name, maxLimitNumber, value)
	}
	switch name {
	case "nodes":
		l.Nodes = uint64(n)
	case "depth":
		l.Depth = int(min(n, 1000))
	case "movetime":
		l.MoveTime = time.Duration(n) * time.Millisecond
	default:
		return fmt.Errorf("unknown limit %q", name)
	}
	return nil
}

func (l *Limit) setTimeControl(value string) error {
	if parts := timeControlPattern.FindStringSubmatch(value); parts != nil {
		// The pattern admits only what these read.
		l.Turns, _ = strconv.Atoi(parts[1])
		l.Base, _ = time.ParseDuration("0" + parts[2] + "m0" + parts[3] + "s")
		l.Increment, _ = time.ParseDuration("0" + parts[4] + "s")
		if l.Base > 0 {
			return nil
		}
	}
	return fmt.Errorf("tc must be like 10+0.1, 1:30 or 40/60+0.5, with some seconds to begin with, not %q", value)
}

// timeControl returns the clock as PGN's TimeControl tag holds it.
func (l *Limit) timeControl() string {
	if l.Base == 0 {
		return "-"
	}
	text := strconv.FormatFloat(l.Base.Seconds(), 'f', -1, 64)
	if l.Turns > 0 {
		text = strconv.Itoa(l.Turns) + "/" + text
	}
	if l.Increment > 0 {
		text += "+" + strconv.FormatFloat(l.Increment.Seconds(), 'f', -1, 64)
	}
	return text
}

// patience returns how long an engine without a clock may take before it counts as silent.
func (l *Limit) patience() time.Duration {
	const slowestNode = 50 * time.Microsecond
	switch {
	case l.MoveTime > 0:
		return 2*l.MoveTime + 2*time.Second
	case l.Nodes > 0:
		return time.Duration(min(l.Nodes, maxLimitNumber))*slowestNode + 5*time.Second
	default:
		return time.Minute
	}
}

// clocks is both sides' time in a game.
type clocks struct {
	limits [2]*Limit
	left   [2]search.Clock
	turns  [2]int
}

func newClocks(white, black *Limit) *clocks {
	return &clocks{limits: [2]*Limit{white, black}, left: [2]search.Clock{
		{Remaining: white.Base, Increment: white.Increment}, {Remaining: black.Base, Increment: black.Increment},
	}}
}

func (c *clocks) request(side movegen.Color) search.Limits {
	l := c.limits[side]
	request := search.Limits{Depth: l.Depth, Nodes: l.Nodes, MoveTime: l.MoveTime}
	if l.Base > 0 {
		own, other := c.left[side], c.left[side.Other()]
		own.Opponent, request.Clock = &other, &own
		if l.Turns > 0 {
			own.TurnsToGo = l.Turns - c.turns[side]%l.Turns
		}
	}
	return request
}

func (c *clocks) spend(side movegen.Color, elapsed time.Duration) {
	c.left[side].Remaining = max(0, c.left[side].Remaining-elapsed)
}

func (c *clocks) endTurn(side movegen.Color) {
	l := c.limits[side]
	c.left[side].Remaining += l.Increment
	c.turns[side]++
	if l.Turns > 0 && c.turns[side]%l.Turns == 0 {
		c.left[side].Remaining += l.Base
	}
}
