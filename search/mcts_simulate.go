package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// A simulation walks down to a state that is not in the tree, evaluates its turns
// for every roll, and backs the values up as expectimax does: the best turn of
// each branch, and the fan's formula over the branches. It learns nothing once
// the search has stopped, or where the tree is full.

// leastWeight gives a branch that does not count now the chance to show that it does.
const leastWeight = 0.002

// followTurnEdge continues a simulation with a turn, and returns how many turns deep it went.
func (w *worker) followTurnEdge(f *stackFrame, s *movegen.State, mover movegen.Color, e *turnEdge) (turns int) {
	e.visits.Add(1) // now, so that other threads go elsewhere
	end := w.follow(f, s, e.path)
	if end.Phase() == movegen.Over {
		e.store(eval.ResultValue(end.Result(), mover), proven)
		return 1
	}
	fan, key := &f.next().fan, treeKey(end)
	w.spread(fan, end)
	n := w.tree.find(key)
	if n == nil || int(n.count) != len(fan.branches) {
		n, turns = w.expand(f.next(), end, key), 1
	} else if i := leastVisited(n.chanceEdges()); i >= 0 {
		n.visits.Add(1)
		turns = w.followChanceEdge(f.next().next(), &fan.branches[i].state, end.Side(), &n.chanceEdges()[i])
	}
	if n == nil || w.stopped {
		return turns
	}
	solved := true
	for i := range n.chanceEdges() {
		best, done := n.chanceEdges()[i].load()
		fan.lower[i], solved = best, solved && done
	}
	value := fan.value(fan.lower)
	if end.Side() != mover {
		value, turns = -value, turns+1
	}
	e.learn(n, value, solved)
	return turns
}

// followChanceEdge continues a simulation with the most promising turn of a branch.
func (w *worker) followChanceEdge(f *stackFrame, s *movegen.State, mover movegen.Color, a *chanceEdge) (turns int) {
	a.visits.Add(1)
	d := w.tree.find(decisionKey(s))
	if d == nil {
		d = w.widen(f, s, mover, nil)
	}
	if d == nil {
		return 1
	}
	visits := d.visits.Add(1)
	e := w.constants.selectTurn(d.turnEdges(), d.rest, visits, eval.Win)
	if e == nil && d.rest.prior != 0 {
		d = w.widen(f, s, mover, d)
		if d == nil {
			return 1
		}
		e = w.constants.selectTurn(d.turnEdges(), turnsLeft{}, visits, eval.Win)
	}
	if e != nil {
		turns = w.followTurnEdge(f, s, mover, e)
	}
	if !w.stopped {
		value, solved := bestOf(d.turnEdges(), d.rest)
		a.learn(d, value, solved)
	}
	return max(turns, 1)
}

// allocate returns a new record, or nil if the search has stopped or the tree is full.
func (w *worker) allocate(key uint64, s *movegen.State, count int, each uintptr) *record {
	if w.stopped {
		return nil
	}
	r := w.tree.allocate(key, plyOf(s), count, recordBytes(count, each))
	if r == nil {
		w.tree.full.Store(true)
	}
	return r
}

// expand makes the chance node for the frame's fan.
func (w *worker) expand(f *stackFrame, s *movegen.State, key uint64) *record {
	fan := &f.fan
	for i := range fan.branches {
		if !fan.isSettled(i) {
			fan.lower[i] = w.searchBranch(f.next(), &fan.branches[i], s.Side(), 1, eval.Loss, eval.Win)
		}
	}
	n := w.allocate(key, s, len(fan.branches), chanceEdgeBytes)
	if n == nil {
		return nil
	}
	for i := range n.chanceEdges() {
		a := &n.chanceEdges()[i]
		a.weight = max(leastWeight, fan.share(i, fan.lower))
		a.store(fan.lower[i], estimated)
	}
	w.tree.publish(n)
	return n
}

// widen makes a decision with edges for the few turns that evaluate best, or for
// several times as many as a narrower one has, whose knowledge it takes over.
func (w *worker) widen(f *stackFrame, s *movegen.State, mover movegen.Color, narrow *record) *record {
	const growth = 3
	var known []turnEdge
	if narrow != nil {
		known = narrow.turnEdges()
	}
	width := max(w.constants[firstTurns], growth*len(known))
	if s.IsToAct(mover) {
		w.rank(f, s, 1, width+1)
	} else { // two retractions were the whole turn
		f.ranked = append(f.ranked[:0], candidate{value: w.afterTurn(nil, s, mover, 1, eval.Loss, eval.Win)})
	}
	d := w.allocate(decisionKey(s), s, min(width, len(f.ranked)), turnEdgeBytes)
	if d == nil {
		return nil
	}
	for i := range d.turnEdges() {
		e, turn := &d.turnEdges()[i], f.ranked[i]
		e.path, e.prior = turn.path, w.constants.priorOf(turn.value, f.ranked[0].value)
		// The ranking is the same each time, so the known turns come first.
		if i < len(known) && known[i].path == turn.path {
			e.store(known[i].load())
			e.visits.Store(known[i].visits.Load())
		} else {
			e.store(turn.value, estimated)
		}
	}
	// Turns that evaluate as lost are so, and need no search.
	if len(f.ranked) > width && f.ranked[width].value != eval.Loss {
		d.rest = turnsLeft{value: f.ranked[width].value, prior: w.constants.priorOf(f.ranked[width].value, f.ranked[0].value)}
	}
	if narrow != nil {
		d.visits.Store(narrow.visits.Load())
		narrow.ply.Store(0)
	}
	w.tree.publish(d)
	return d
}

// share returns how much of a rise in one branch's value the fan's value would gain.
func (f *fan) share(i int, values []eval.Value) float32 {
	if f.formula == weightedMean {
		return float32(f.branches[i].weight) / float32(f.total)
	}
	const rise = eval.Win / 50
	before := f.value(values)
	values[i] += rise
	after := f.value(values)
	values[i] -= rise
	return float32(after-before) / float32(rise)
}
