package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

// expect returns the value of a chance node to the player.
func (w *worker) expect(f *frame, s *movegen.State, depth int, alpha, beta eval.Value) eval.Value {
	if w.halted() {
		return 0
	}
	if w.exact && depth == 1 && s.FirstRollDue() && !w.shape.Check {
		return w.exactLastTurn(s)
	}
	key := s.Key() ^ w.boundsSalt(s, depth)
	lower, upper := w.table.bounds(key)
	if lower < beta && upper > alpha && lower < upper {
		w.spread(&f.fan, s)
		low, high := w.narrow(f, s.Side(), depth, alpha, beta)
		if w.stopped {
			return 0
		}
		// What was just found prevails, should a filter have made the two disagree.
		lower, upper = min(max(lower, low), high), max(min(upper, high), low)
		w.table.storeBounds(key, depth, lower, upper)
	}
	if upper <= alpha {
		return upper
	}
	return lower
}

// unproven keeps what a filter found from passing for a certain result.
func unproven(v eval.Value) eval.Value {
	const nearlyWon = eval.Win - eval.Win/1000
	return max(-nearlyWon, min(v, nearlyWon))
}

// bestOfAll is expect for any state, one with re-rolls and retractions on offer too.
func (w *worker) bestOfAll(f *frame, s *movegen.State, depth int) eval.Value {
	if s.Phase() == movegen.Rolling || !s.HasOffers() {
		return w.expect(f, s, depth, eval.Loss, eval.Win)
	}
	best := eval.Loss
	w.walk(f, s, nil, path{}, &turnWalk{offers: true, visit: func(f *frame, end *movegen.State, _ candidate) bool {
		best = max(best, w.after(f, end, s.Side(), depth, best, eval.Win))
		return best < eval.Win
	}})
	return best
}

// exactLastTurn returns the value of a turn after which the game is called a draw,
// in a game without checkmate.
func (w *worker) exactLastTurn(s *movegen.State) eval.Value {
	switch {
	case !w.shape.Retract:
		return eval.KingChance(s)
	case s.Pieces(s.Side(), movegen.King) == 0:
		return -eval.LastThrowLost
	default:
		return 0 // the throw after a king is taken would be another turn
	}
}

// mostTicksPerTurn is how far a turn can advance the half-move clock.
const mostTicksPerTurn = 3

// ClockMatters reports whether the half-move clock, which no key covers, can change what a search
// of some depth finds: if the draw is within reach, or in an endgame, whose value depends on it.
// From more men an endgame is reached only by a capture, which winds the clock back.
func ClockMatters(s *movegen.State, depth int) bool {
	return s.Clock()+mostTicksPerTurn*depth >= movegen.DrawClock || s.Occupied().Count() <= endgame.MostMen
}

// boundsSalt covers all else that the value of a chance node depends on. The depth is
// part of it, so that a search finds the same values whatever the table held.
func (w *worker) boundsSalt(s *movegen.State, depth int) uint64 {
	salt := uint64(depth) | uint64(w.weights.Checksum())<<32
	if depth > 1 {
		salt |= uint64(w.treeWidth) << 8
	}
	if w.exact {
		salt |= 1 << 16
	}
	if w.guesses.on {
		salt |= 1 << 29
	}
	if w.tablebase != nil {
		salt |= 1 << 31
	}
	if ClockMatters(s, depth) {
		salt |= uint64(s.Clock()+1) << 17
	}
	return salt * 0x9e3779b97f4a7c15
}

// narrow tightens the bounds of the frame's fan until they meet or leave the
// window. It first probes one turn in every branch, since those lower bounds
// alone often reach beta (Star2), then searches each branch in the window that
// the other branches leave it (Star1).
func (w *worker) narrow(f *frame, mover movegen.Color, depth int, alpha, beta eval.Value) (lower, upper eval.Value) {
	fan, next := &f.fan, f.next()
	if depth == 1 && fan.formula == weightedMean {
		return w.narrowLastMean(fan, next, mover, alpha, beta)
	}
	if beta < eval.Win {
		for n := range fan.branches {
			i := w.branchOrder(n, len(fan.branches))
			b := &fan.branches[i]
			switch {
			case fan.lower[i] == fan.upper[i] || !b.state.IsToAct(mover):
			case depth == 1:
				fan.lower[i] = w.probeLastTurn(next, b)
			default:
				fan.lower[i] = w.choose(next, &b.state, depth, eval.Loss, fan.sufficient(i, beta), true)
				if w.stopped || fan.value(fan.lower) >= beta {
					return fan.value(fan.lower), eval.Win
				}
			}
		}
	}
	lower, upper = fan.value(fan.lower), fan.value(fan.upper)
	for n := 0; lower < beta && upper > alpha && lower < upper && !w.stopped; n++ {
		i := w.branchOrder(n, len(fan.branches))
		low, high := fan.lower[i], fan.upper[i]
		if low == high {
			continue
		}
		// Just above the leaves a bisection costs more than it saves.
		if depth > 1 || fan.formula == weightedMean {
			low, high = fan.hopeless(i, alpha), fan.sufficient(i, beta)
		}
		v := max(w.searchBranch(next, &fan.branches[i], mover, depth, low, high), fan.lower[i])
		if v > low {
			fan.lower[i] = v
			lower = fan.value(fan.lower)
		}
		if v < high {
			fan.upper[i] = v
			upper = fan.value(fan.upper)
		}
	}
	return lower, upper
}

// narrowLastMean is narrow for the commonest node of all, on running sums in place of the formula.
func (w *worker) narrowLastMean(fan *fan, f *frame, mover movegen.Color, alpha, beta eval.Value) (lower, upper eval.Value) {
	for i := 0; i < len(fan.branches) && beta < eval.Win; i++ {
		if b := &fan.branches[i]; fan.lower[i] != fan.upper[i] && b.state.IsToAct(mover) {
			fan.lower[i] = w.probeLastTurn(f, b)
		}
	}
	least, most := fan.weightedSum(fan.lower), fan.weightedSum(fan.upper)
	tooLittle, enough := int64(alpha)*fan.total, int64(beta)*fan.total
	for n := 0; least < enough && most > tooLittle && least < most && !w.stopped; n++ {
		i := w.branchOrder(n, len(fan.branches))
		b, known, possible := &fan.branches[i], int64(fan.lower[i]), int64(fan.upper[i])
		if known == possible {
			continue
		}
		low, high := max(possible-divideUp(most-tooLittle, b.weight), known), min(known+divideUp(enough-least, b.weight), possible)
		v := max(int64(w.searchBranch(f, b, mover, 1, eval.Value(low), eval.Value(high))), known)
		if v > low {
			least += b.weight * (v - known)
		}
		if v < high {
			most -= b.weight * (possible - v)
		}
	}
	return eval.Value(least / fan.total), eval.Value(most / fan.total)
}

func (w *worker) searchBranch(f *frame, b *branch, mover movegen.Color, depth int, alpha, beta eval.Value) eval.Value {
	switch {
	case !b.state.IsToAct(mover):
		return w.after(f, &b.state, mover, depth, alpha, beta)
	case depth > 1:
		return w.choose(f, &b.state, depth, alpha, beta, false)
	default:
		w.seen.reset()
		w.guesses.middle.forget()
		return w.lastTurn(f, &b.state, nil, w.killers.of(mover, b.roll), b.probed, alpha, beta)
	}
}
