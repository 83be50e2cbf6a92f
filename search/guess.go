package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Where a turn has several actions, the same quiet move comes up after many beginnings, and
// gains about as much after each. So once it has been valued under a chance node, it is
// played again only where the most that it has gained would make the best turn.

// UseGuesses lets Value and any Search but an Exact one skip hopeless quiet moves in the
// last turn, as play does. Values can then be slightly low, and depend on what was searched since Clear.
func (s *Searcher) UseGuesses(always bool) { s.alwaysGuess = always }

// mayGuess leaves analysis, and any search that promises a depth, exact.
func (s *Searcher) mayGuess(state *movegen.State, l *Limits) bool {
	family := state.Variant().Rules().Family
	return (family == movegen.Spending || family == movegen.Anomalies) && !l.Exact &&
		(s.alwaysGuess || l.Depth == MaxDepth && asksForPlay(state, l))
}

// gainTable holds, by its two squares, the most that each move has gained.
type gainTable struct {
	gains [64][64]gain
	era   uint32
}

type gain struct {
	stamp uint32 // the table's era plus the kind that moved
	most  eval.Value
}

func (t *gainTable) forget() { t.era += 8 }

// guesses is a worker's memory of gains.
type guesses struct {
	on bool
	// last is for a turn's last move. The gain of the middle one of three includes that
	// of the last, so it holds only while the same dice are left.
	last, middle gainTable
	opener       movegen.Kind
	passed       movegen.State
}

// open notes the first action of a turn.
func (g *guesses) open(action movegen.Step) {
	if g.opener != action.Piece() {
		g.opener = action.Piece()
		g.middle.forget()
	}
}

// guesser judges the moves of one state within a turn.
type guesser struct {
	table *gainTable
	state *movegen.State
	enemy movegen.Bitboard
	base  eval.Value // if the turn ended here; noBase until it is needed
}

const noBase = eval.Loss - 1

// newGuesser is for a state so many actions into its turn. It returns nil if all its moves must be played.
func (w *worker) newGuesser(f *frame, s *movegen.State, played int) *guesser {
	if !w.guesses.on || played == 0 && w.shape.Family == movegen.Spending {
		return nil
	}
	f.guesser = guesser{&w.guesses.last, s, s.Army(s.Side().Other()), noBase}
	if played == 1 && w.shape.wide {
		f.guesser.table = &w.guesses.middle
	}
	return &f.guesser
}

// slot returns nil unless the action is a quiet move.
func (g *guesser) slot(action movegen.Step) (slot *gain, stamp uint32) {
	if action.Type() != movegen.Move || action.Promotion() != movegen.Pawn || g.enemy.Has(action.To()) {
		return nil, 0
	}
	return &g.table.gains[action.From()&63][action.To()&63], g.table.era + uint32(action.Piece())
}

// ceiling returns the most that an action is likely to be worth, and never a certain loss.
func (w *worker) ceiling(g *guesser, action movegen.Step) eval.Value {
	slot, stamp := g.slot(action)
	if slot == nil || slot.stamp != stamp {
		return eval.Win
	}
	return max(w.baseOf(g)+slot.most+w.constants.value(guessMargin), unproven(eval.Loss))
}

// noteGain takes the state that an action led to, and its value.
func (w *worker) noteGain(g *guesser, action movegen.Step, next *movegen.State, v eval.Value) {
	slot, stamp := g.slot(action)
	if slot == nil || next.Phase() == movegen.Over || v == eval.Loss && next.Side() == g.state.Side() {
		return
	}
	if next.Side() != g.state.Side() {
		v = w.calmValue(next)
	}
	if gained := v - w.baseOf(g); slot.stamp != stamp || gained > slot.most {
		*slot = gain{stamp, gained}
	}
}

func (w *worker) baseOf(g *guesser) eval.Value {
	if g.base == noBase {
		passed := &w.guesses.passed
		*passed = *g.state
		passed.Play(movegen.Pass.Step())
		g.base = w.calmValue(passed)
	}
	return g.base
}

// calmValue is the evaluation for the player who has just moved, but for the
// chance of losing the king at once, which is far from a sum over the moves.
func (w *worker) calmValue(s *movegen.State) eval.Value {
	return -w.evaluator.AtLeast(s, eval.Loss)
}
