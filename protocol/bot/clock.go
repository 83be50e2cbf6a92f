package bot

import (
	"cmp"
	"time"

	"github.com/alea-chess/alea/search"
)

// clocklessTime is what is spent on a turn of a game without clocks. The server does not
// say how much of its allowance is left, which after a restart may be little.
const clocklessTime = 5 * time.Second

// clocks returns the time that is left now, on the bot's turn.
func (g *game) clocks(state *gameState) (mine, theirs time.Duration) {
	mine = unlimitedTurn
	if control := state.TimeControl.PerMove; control != nil {
		mine = time.Duration(control.Seconds) * time.Second
	}
	if c := state.Clocks; c != nil {
		mine, theirs = time.Duration(c.White)*time.Millisecond, time.Duration(c.Black)*time.Millisecond
		if g.seat == black {
			mine, theirs = theirs, mine
		}
	}
	return mine - time.Since(state.asked), theirs
}

// budget returns the limits for the engine, and how long to wait for it.
func (g *game) budget(state *gameState) (limits search.Limits, patience time.Duration) {
	mine, theirs := g.clocks(state)
	control, limits, reserve := state.TimeControl, g.Limits, g.Overhead
	if control.SuddenDeath != nil {
		reserve *= 5 // nothing makes up for the delays of the turns to come
	}
	usable := max(mine-reserve, mine/8, 4*time.Millisecond)
	if state.Clocks == nil || (control.Fischer == nil && control.SuddenDeath == nil) {
		wanted := clocklessTime
		if control.PerMove != nil {
			wanted = usable
		}
		limits.MoveTime = min(cmp.Or(limits.MoveTime, wanted), usable/2)
		return limits, max(usable*3/4, mine/2)
	}
	var increment time.Duration
	if control.Fischer != nil {
		increment = time.Duration(control.Fischer.Increment) * time.Second
	}
	limits.Clock = &search.Clock{Remaining: usable, Increment: increment, Opponent: &search.Clock{Remaining: theirs, Increment: increment}}
	limits.MoveTime = min(limits.MoveTime, usable/4)
	return limits, max(usable, mine) / 2
}
