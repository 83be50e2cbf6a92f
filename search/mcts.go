package search

import (
	"slices"
	"sync/atomic"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// rootDecision is a root's choices as edges, from which Monte Carlo search grows the tree.
type rootDecision struct {
	root  *choiceRoot
	edges []turnEdge
	// tried holds the keys of the choices that have had an edge, until all have.
	tried map[uint64]bool
}

func newRootDecision(r *choiceRoot) *rootDecision {
	d, first := &rootDecision{root: r}, r.choices[:min(len(r.choices), MaxMultiPV)]
	if r.partial || len(first) < len(r.choices) {
		d.tried = map[uint64]bool{}
	}
	d.setEdges(nil, first)
	return d
}

func (d *rootDecision) setEdges(solved, fresh []candidate) {
	d.edges = make([]turnEdge, len(solved)+len(fresh))
	for i, c := range slices.Concat(solved, fresh) {
		d.edges[i].path, d.edges[i].prior = c.path, d.root.w.constants.priorOf(c.value, fresh[0].value)
		d.edges[i].store(c.value, i < len(solved))
		if d.tried != nil && i >= len(solved) {
			d.tried[c.key] = true
		}
	}
}

// state tells whether the lines asked for are all wins, and whether every edge is solved.
func (d *rootDecision) state() (won, exhausted bool) {
	wins, exhausted := 0, true
	for i := range d.edges {
		value, solved := d.edges[i].load()
		exhausted = exhausted && solved
		if value == eval.Win {
			wins++
		}
	}
	return wins >= d.root.lines, exhausted
}

// reopen reports whether anything is left to search. Once the edges of a long
// list are all solved, it gives the next choices theirs.
func (d *rootDecision) reopen() bool {
	won, exhausted := d.state()
	if won || !exhausted || d.tried == nil {
		return !won && !exhausted
	}
	var fresh []candidate
	r := d.root
	r.walk(&turnWalk{visit: func(f *stackFrame, end *movegen.State, c candidate) bool {
		if !d.tried[c.key] && !holds(fresh, c.key) {
			c.value = r.w.afterTurn(f, end, r.state.Side(), 1, eval.Loss, eval.Win)
			fresh = append(fresh, c)
		}
		return len(fresh) < MaxMultiPV
	}})
	if len(fresh) == 0 || r.w.stopped {
		d.tried = nil
		return false
	}
	bestToFront(fresh)
	d.setEdges(ranking(d.edges)[:min(r.lines, len(d.edges))], fresh)
	return true
}

// ranking returns the turns of some edges, best first.
func ranking(edges []turnEdge) []candidate {
	ranked := make([]candidate, len(edges))
	for i := range edges {
		ranked[i].path = edges[i].path
		ranked[i].value, _ = edges[i].load()
		promote(ranked, i)
	}
	return ranked
}

// ceiling spreads the simulations over the lines asked for, by hiding the better ones from some.
func (d *rootDecision) ceiling(visits uint32) eval.Value {
	ceiling := eval.Win
	for range int(visits) % min(d.root.lines, len(d.edges)) {
		next := eval.Loss
		for i := range d.edges {
			if value, _ := d.edges[i].load(); value <= ceiling {
				next = max(next, value)
			}
		}
		ceiling = next - 1
	}
	return ceiling
}

// batch is the simulations of one pass.
type batch struct {
	decisions []*rootDecision
	// shares holds each decision's share of the visits, and is solved where it needs no more in this pass.
	shares            []chanceEdge
	left, done, turns atomic.Int64
}

// begin reports whether there is anything to simulate.
func (b *batch) begin(simulations int) (open bool) {
	b.left.Store(int64(simulations))
	b.done.Store(0)
	b.turns.Store(0)
	for i, d := range b.decisions {
		b.shares[i].word.Store(0)
		if d.reopen() {
			open = true
		} else {
			b.shares[i].store(0, proven)
		}
	}
	return open
}

// Each pass has half as many simulations again as the last, up to about a second's worth.
const firstSimulations, mostSimulations = 8, 1 << 17

// monteCarlo is Monte Carlo search. Its depth is the mean number of turns that the
// simulations of the latest pass went down.
func (w *worker) monteCarlo(s *movegen.State, limits Limits, publish func(Report)) {
	w.tree.rootPly = plyOf(s)
	w.budget.anytime()
	top, depth := w.newRoot(s, limits), 1
	roots, weights := top.choiceRoots()
	b, report := batch{shares: make([]chanceEdge, len(roots))}, top.report(pass{depth: depth})
	for i, r := range roots {
		b.decisions, b.shares[i].weight = append(b.decisions, newRootDecision(r)), float32(weights[i])
	}
	w.mayStop = true
	for count := firstSimulations * len(roots); depth < limits.Depth; count = min(count*3/2, mostSimulations) {
		w.poll()
		if w.stopped || !w.budget.allowsPass(top.forced()) || !b.begin(count) {
			break
		}
		publish(report)
		if w.tree.full.Swap(false) {
			w.tree.compact(func() bool { return w.budget.spent(0) })
		}
		w.threads.start(func(helper *worker) { helper.simulate(&b) })
		w.simulate(&b)
		w.threads.dismiss()
		for _, d := range b.decisions {
			d.root.choices, d.root.variations = ranking(d.edges), nil
		}
		depth = min(max(depth, int(b.turns.Load()/max(1, b.done.Load()))), limits.Depth)
		report = top.report(pass{depth: depth})
	}
	publish(report)
}

func (w *worker) simulate(b *batch) {
	var done, turns int64
	for !w.halted() && !w.tree.full.Load() && b.left.Add(-1) >= 0 {
		i := leastVisited(b.shares)
		if i < 0 {
			break
		}
		d, visits := b.decisions[i], b.shares[i].visits.Add(1)
		e := w.constants.selectTurn(d.edges, turnsLeft{}, visits, d.ceiling(visits))
		if e != nil {
			done, turns = done+1, turns+int64(w.followTurnEdge(&w.top, &d.root.state, d.root.state.Side(), e))
			if _, solved := e.load(); !solved {
				continue
			}
		}
		if won, exhausted := d.state(); won || exhausted {
			b.shares[i].store(0, proven)
		}
	}
	b.done.Add(done)
	b.turns.Add(turns)
}
