package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// This file is futility pruning. Where a turn has several actions, the same quiet move comes up
// after many beginnings, and gains about as much after each. So once it has been valued under a
// chance node, it is played again only where the most that it has gained would make the best turn.

// UseFutility lets Value and any Search but a Horizon one skip hopeless quiet moves in the
// last turn, as play does. Values can then be slightly low, and depend on what was searched since Clear.
func (s *Searcher) UseFutility(always bool) { s.alwaysFutility = always }

// usesFutility leaves analysis, and any search that promises a depth, exact.
func (s *Searcher) usesFutility(state *movegen.State, l *Limits) bool {
	return s.shape.hasFutility() && !l.Horizon && (s.alwaysFutility || l.Depth == MaxDepth && asksForPlay(state, l))
}

func (sh *shape) hasFutility() bool {
	return sh.Family == movegen.Spending || sh.Family == movegen.Anomalies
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

// futility is a worker's memory of gains.
type futility struct {
	on bool
	// last is for a turn's last move. The gain of the middle one of three includes that
	// of the last, so it holds only while the same dice are left.
	last, middle gainTable
	opener       movegen.Kind
	passed       movegen.State
}

// beginTurn notes the first action of a turn.
func (f *futility) beginTurn(action movegen.Step) {
	if f.opener != action.Piece() {
		f.opener = action.Piece()
		f.middle.forget()
	}
}

// pruner judges the moves of one state within a turn.
type pruner struct {
	table *gainTable
	state *movegen.State
	enemy movegen.Bitboard
	base  eval.Value // if the turn ended here; noBase until it is needed
}

const noBase = eval.Loss - 1

// newPruner is for a state so many actions into its turn. It returns nil if all its moves must be played.
func (w *worker) newPruner(f *stackFrame, s *movegen.State, played int) *pruner {
	if !w.futility.on || played == 0 && w.shape.Family == movegen.Spending {
		return nil
	}
	f.pruner = pruner{table: &w.futility.last, state: s, enemy: s.Army(s.Side().Other()), base: noBase}
	if played == 1 && w.shape.wide {
		f.pruner.table = &w.futility.middle
	}
	return &f.pruner
}

// slot returns nil unless the action is a quiet move.
func (p *pruner) slot(action movegen.Step) (slot *gain, stamp uint32) {
	if action.Type() != movegen.Move || action.Promotion() != movegen.Pawn || p.enemy.Has(action.To()) {
		return nil, 0
	}
	return &p.table.gains[action.From()&63][action.To()&63], p.table.era + uint32(action.Piece())
}

// ceiling returns the most that an action is likely to be worth, and never a certain loss.
func (w *worker) ceiling(p *pruner, action movegen.Step) eval.Value {
	slot, stamp := p.slot(action)
	if slot == nil || slot.stamp != stamp {
		return eval.Win
	}
	return max(w.baseOf(p)+slot.most+w.constants.value(futilityMargin), nearlyLost)
}

// noteGain takes the state that an action led to, and its value.
func (w *worker) noteGain(p *pruner, action movegen.Step, next *movegen.State, v eval.Value) {
	slot, stamp := p.slot(action)
	if slot == nil || next.Phase() == movegen.Over || v == eval.Loss && next.Side() == p.state.Side() {
		return
	}
	if next.Side() != p.state.Side() {
		v = w.quietValue(next)
	}
	if gained := v - w.baseOf(p); slot.stamp != stamp || gained > slot.most {
		*slot = gain{stamp: stamp, most: gained}
	}
}

func (w *worker) baseOf(p *pruner) eval.Value {
	if p.base == noBase {
		passed := &w.futility.passed
		*passed = *p.state
		passed.Play(movegen.Pass.Step())
		p.base = w.quietValue(passed)
	}
	return p.base
}

// quietValue is the evaluation for the player who has just moved, but for the
// chance of losing the king at once, which is far from a sum over the moves.
func (w *worker) quietValue(s *movegen.State) eval.Value {
	return -w.evaluator.AtLeast(s, eval.Loss)
}
