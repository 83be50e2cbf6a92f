package search

import "github.com/alea-chess/alea/eval"

// care is how closely a rollout's player looks at a turn.
type care struct {
	// It looks deeper at so many choices, and only at those within the margin of the best at one turn.
	width  int
	margin eval.Value
	// Unless these are 0, it evaluates only so many moves that a prior picks: for its choice, and for each roll after that.
	choiceMoves, replyMoves int
}

const (
	closeMargin = eval.Win / 500 * 40
	// earlyTurns follow the choice. They come up in many games, so an oversight there does not average out.
	earlyTurns = 2
)

var (
	usualCare = care{width: 4, margin: closeMargin}
	fullCare  = care{width: rankedTurns, margin: eval.Win}
	// These two use the prior, up to earlyTurns and after them.
	earlyCare = care{width: 4, margin: closeMargin, replyMoves: 8}
	lateCare  = care{width: 2, margin: closeMargin, choiceMoves: 12, replyMoves: 3}
)

// takeCare returns the care for a turn of the game, and has the worker's searches follow it.
func (p *rolloutPlayer) takeCare(turn int) care {
	c := p.late
	if turn <= earlyTurns {
		c = p.early
	}
	p.w.likelyMoves = c.replyMoves
	return c
}
