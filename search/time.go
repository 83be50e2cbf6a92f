package search

import (
	"context"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// Clock is a player's time as a turn is being played.
type Clock struct {
	Remaining time.Duration
	Increment time.Duration // earned when the turn ends
	TurnsToGo int           // until more time is added; 0 if none will be
	Overhead  time.Duration // lost outside the search for each answer
	// Opponent, unless nil, is the other clock. The search ignores it, but an engine behind a pipe is told.
	Opponent *Clock
}

// expectedTurns is how many more turns a player plans for: about the mean length
// of such a game, and more once it has proved to be a long one.
func expectedTurns(s *movegen.State) int {
	const longest = 20
	rules := s.Variant().Rules()
	if rules.Family != movegen.Spending {
		return longest
	}
	usual := [...]int{2: 9, 3: 7}[rules.Dice]
	if rules.Retract {
		usual = 14
	}
	return min(max(usual, s.MoveNumber()*2/3), longest)
}

// share returns the time to aim at, and the time never to exceed.
func (c *Clock) share(expected int, mayReroll bool) (target, limit time.Duration) {
	turns := time.Duration(expected)
	if c.TurnsToGo > 0 {
		turns = min(turns, time.Duration(c.TurnsToGo))
	}
	usable := max(c.Remaining, 0) - c.Overhead
	ceiling := usable * 3 / 4
	if mayReroll {
		ceiling /= 2 // the same turn may need a second search
	}
	// On a low clock some of the increment is saved, as a reserve against delays.
	target = usable/turns + min(max(c.Increment, 0)*3/4, usable/16) - c.Overhead/2
	target = max(0, min(max(target, usable/(4*turns)), ceiling))
	return target, max(0, min(2*target, ceiling))
}

// budget decides when a search must end.
type budget struct {
	done   <-chan struct{}
	ponder <-chan struct{}
	nodes  uint64

	began, clockStarted time.Time
	timed, onClock      bool
	target, limit       time.Duration
}

func newBudget(ctx context.Context, s *movegen.State, limits Limits) budget {
	now := time.Now()
	b := budget{done: ctx.Done(), ponder: limits.Ponder, nodes: limits.Nodes, began: now, clockStarted: now}
	if limits.Clock != nil {
		b.timed, b.onClock = true, true
		b.target, b.limit = limits.Clock.share(expectedTurns(s), s.HasOffers())
	}
	if limits.MoveTime > 0 && (!b.timed || limits.MoveTime < b.limit) {
		b.timed, b.limit = true, limits.MoveTime
	}
	return b
}

func (b *budget) elapsed() time.Duration { return time.Since(b.began) }

func (b *budget) pondering() bool {
	select {
	case <-b.ponder:
		b.ponder, b.clockStarted = nil, time.Now()
	default:
	}
	return b.ponder != nil
}

func (b *budget) spent(nodes uint64) bool {
	Yield()
	select {
	case <-b.done:
		return true
	default:
	}
	if b.nodes != 0 && nodes >= b.nodes {
		return true
	}
	return b.timed && !b.pondering() && time.Since(b.clockStarted) >= b.limit
}

// part returns the first nth of a budget, of which some nodes are spent.
func (b budget) part(n int, spent uint64) budget {
	if b.nodes != 0 {
		b.nodes = spent + (b.nodes-spent)/uint64(n)
	}
	b.target, b.limit = b.target*passTimeShare/time.Duration(2*n), b.limit/time.Duration(n)
	return b
}

// anytime suits the budget to a search that can use any amount of time.
func (b *budget) anytime() {
	if b.onClock {
		b.limit = min(b.limit, b.target)
		b.target *= passTimeShare
	}
}

// passTimeShare is the part of the target within which a pass may begin.
const passTimeShare = 3

// allowsPass reports whether another pass is worth its time on the clock. A pass
// takes about ten times as long as the last, and is of no use until it has
// searched its first two choices.
func (b *budget) allowsPass(forced bool) bool {
	return !b.onClock || b.pondering() || (!forced && time.Since(b.clockStarted) < b.target/passTimeShare)
}
