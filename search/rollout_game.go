package search

import (
	"context"
	"errors"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/playout"
)

const (
	// From drawHorizon turns before the fifty-move draw, of which the evaluation knows
	// nothing, the players look as far toward it as drawNodes take them.
	drawHorizon = 6
	drawNodes   = 15_000

	// playerTableBytes are few, since the table is cleared for each batch of games.
	playerTableBytes = 128 << 10
)

// rolloutPlayer plays both sides of a rollout's games on one thread.
type rolloutPlayer struct {
	w           *worker
	table       *table
	dice        commonDice
	game        playout.Game
	depth       int // turns that it looks ahead
	early, late care

	state movegen.State // a copy of the game's, since a pointer to that would move it to the heap
	// planned is the choice after the roll just judged, which found it anyway.
	planned path
	hasPlan bool
	// beforeThrows is the value from which the luck of two throws is counted, once both are made.
	beforeThrows    eval.Value
	hasBeforeThrows bool
}

var errStopped = errors.New("the search has been stopped")

func newRolloutPlayer(w *worker) *rolloutPlayer {
	p := &rolloutPlayer{w: w, table: tableIn(make([]byte, playerTableBytes))}
	p.game = playout.Game{Players: [2]playout.Player{p.choose, p.choose}, Dice: p.throw, Judge: p.judge}
	return p
}

// forget makes the games that follow independent of those that this thread has played.
func (p *rolloutPlayer) forget() {
	p.table.clear()
	p.w.table, p.w.killers = p.table, killers{}
}

// play returns the chooser's result and luck in one game of a block. After so many
// whole turns, unless that is 0, a search of one turn takes the place of the result.
func (p *rolloutPlayer) play(start *movegen.State, chooser movegen.Color, game, turns int) (result, luck float64) {
	p.dice.beginGame(game, chooser)
	p.hasPlan, p.hasBeforeThrows, p.game.MaxTurns = false, false, turns
	if turns != 0 && start.Side() == chooser {
		p.game.MaxTurns++ // the choice has not ended its turn
	}
	p.state, luck, _ = p.game.Play(context.Background(), *start) // the worker knows if it was stopped
	value := eval.ResultValue(p.state.Result(), p.state.Side())
	if p.state.Phase() != movegen.Over && !p.w.stopped {
		p.takeCare(0) // what this value misses is not taken off as luck
		value = p.value(1)
	}
	if p.state.Side() != chooser {
		value = -value
	}
	return value.Score(), playout.LuckOf(chooser, luck)
}

func (p *rolloutPlayer) value(depth int) eval.Value {
	return p.w.anyNode(p.w.top.next(), &p.state, depth)
}

func (p *rolloutPlayer) throw(s movegen.State) movegen.Step {
	p.state = s
	return p.dice.throw(&p.state, p.w.shape.rolls)
}

// judge looks a turn less far than the player, since it must search every roll. That leaves a
// little more noise in a game, and makes the game several times as fast.
func (p *rolloutPlayer) judge(s movegen.State, roll movegen.Step) playout.Throw {
	p.state = s
	judgeDepth, depth, look := max(1, p.depth-1), p.depth, p.takeCare(p.dice.turn)
	if towardDraw := p.depthTowardDraw(); towardDraw > depth {
		judgeDepth, depth, look = towardDraw, towardDraw, fullCare
	}
	before := p.beforeThrows
	if !p.hasBeforeThrows {
		before = p.value(judgeDepth)
	}

	p.state.Play(roll)
	if p.beforeThrows, p.hasBeforeThrows = before, p.state.Phase() == movegen.Rolling; p.hasBeforeThrows {
		return playout.Throw{}
	}
	after := eval.ResultValue(p.state.Result(), s.Side())
	if p.state.Phase() != movegen.Over {
		after = p.plan(depth, look)
		if judgeDepth > 1 || p.w.likelyMoves != 0 { // the plan has not searched this roll as the value before did
			after = p.value(judgeDepth)
		}
	}
	return playout.Throw{Before: before.Score(), After: after.Score()}
}

// depthTowardDraw returns how far the player can afford to look before a draw that is near, or else 0.
func (p *rolloutPlayer) depthTowardDraw() (depth int) {
	w, left := p.w, movegen.DrawClock-p.state.Clock()
	if left > drawHorizon || w.stopped || w.evaluator.KnowsEndgame(&p.state) {
		return 0
	}
	limit := w.budget.nodes
	if limit == 0 || w.nodes+drawNodes < limit {
		w.budget.nodes = w.nodes + drawNodes
	}
	for ; depth < left; depth++ {
		if p.value(depth + 1); w.stopped {
			break
		}
	}
	w.budget.nodes = limit
	w.poll()
	return depth
}

func (p *rolloutPlayer) choose(_ context.Context, s movegen.State) (movegen.Turn, error) {
	if !p.hasPlan {
		p.state = s
		p.dice.follow(&p.state)
		p.plan(p.depth, p.takeCare(p.dice.turn))
	}
	p.hasPlan = false
	if p.w.stopped {
		return nil, errStopped
	}
	return p.planned[:p.planned.length()], nil
}

// plan finds the choice to play, and returns what the best one is worth at one turn.
func (p *rolloutPlayer) plan(depth int, look care) eval.Value {
	w, f, s := p.w, &p.w.top, &p.state
	p.hasPlan = true
	if win, ok := w.shortestWin(s); ok {
		p.planned = win
		return eval.Win
	}
	if depth == 1 {
		look.width = 1
	}
	ranked := p.rank(look)
	shallow, best := ranked[0].value, candidate{path: ranked[0].path, value: eval.Loss}

	// A re-roll is judged at one turn, since a deeper look at it would take that of every roll.
	isOffer := func(c candidate) bool { return c.path[0].IsOffer() && c.path[0].Type() != movegen.Keep }
	if !isOffer(ranked[0]) && shallow < eval.Win {
		ranked = slices.DeleteFunc(ranked, isOffer)
		for i := 0; i < len(ranked) && len(ranked) > 1; i++ {
			c := ranked[i]
			c.value = w.afterTurn(f.next(), w.follow(f, s, c.path), s.Side(), depth, best.value, eval.Win)
			if c.value > best.value {
				best = c
			}
		}
	}
	p.planned = best.path
	return shallow
}

// rank returns the best choices at one turn, best first.
func (p *rolloutPlayer) rank(look care) []candidate {
	w, f, mover, floor := p.w, &p.w.top, p.state.Side(), eval.Loss
	how := turnWalk{offers: true, visit: func(free *stackFrame, end *movegen.State, c candidate) bool {
		c.value = w.afterTurn(free, end, mover, 1, floor, eval.Win)
		if c.value > floor || len(f.ranked) == 0 {
			f.ranked = append(f.ranked[:min(len(f.ranked), look.width-1)], c)
			promote(f.ranked, len(f.ranked)-1)
			floor = max(floor, f.ranked[0].value-look.margin)
			if len(f.ranked) == look.width {
				floor = max(floor, f.ranked[look.width-1].value)
			}
		}
		return f.ranked[0].value < eval.Win
	}}
	if !p.state.HasOffers() { // whose searches need the filter's memory for themselves
		how.isNew = w.transpositionFilter()
	}
	f.ranked = f.ranked[:0]
	if w.trustsPrior(&p.state) && look.choiceMoves != 0 {
		w.visitLikely(f.next(), &p.state, look.choiceMoves, &how)
	} else {
		w.walk(f.next(), &p.state, nil, path{}, &how)
	}
	return slices.DeleteFunc(f.ranked, func(c candidate) bool { return c.value < floor })
}
