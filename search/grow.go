package search

import (
	"sync/atomic"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// plot is a root's choices as a limb, from which Monte Carlo search grows the tree.
type plot struct {
	root *choiceRoot
	limb
}

func newPlot(r *choiceRoot, weight int) *plot {
	p := &plot{root: r, limb: limb{rest: eval.Loss, weight: float32(weight)}}
	turns := r.choices[:min(len(r.choices), MaxMultiPV)]
	p.setEdges(make([]edge, len(turns)), turns, &r.w.constants, func(choice path) bool {
		return r.w.follow(&r.w.top, &r.state, choice).Phase() == movegen.Over
	})
	return p
}

// ranking returns the limb's turns, best first.
func (l *limb) ranking() []candidate {
	ranked := make([]candidate, len(l.edges))
	for i := range l.edges {
		ranked[i] = candidate{path: l.edges[i].path, value: eval.Value(l.edges[i].value.Load())}
		promote(ranked, i)
	}
	return ranked
}

// ceiling spreads the simulations over the lines asked for, by hiding the better ones from some.
func (p *plot) ceiling() eval.Value {
	ceiling := eval.Win
	for range int(p.visits.Load()) % min(p.root.lines, len(p.edges)) {
		next := eval.Loss
		for i := range p.edges {
			if v := eval.Value(p.edges[i].value.Load()); v <= ceiling {
				next = max(next, v)
			}
		}
		ceiling = next - 1
	}
	return ceiling
}

// Each pass has half as many simulations again as the last, up to about a second's worth.
const firstSimulations, mostSimulations = 8, 1 << 17

// grow is Monte Carlo search. Its depth is the mean number of turns that the
// simulations of the latest pass went down.
func (w *worker) grow(s *movegen.State, limits Limits, publish func(Report)) {
	w.tree.rootPly = plyOf(s)
	w.budget.anytime()
	top, depth := w.newRoot(s, limits), 1
	plots, report := top.plots(), top.report(pass{depth: depth})
	w.armed = true
	for count := firstSimulations * len(plots); depth < limits.Depth; count = min(count*3/2, mostSimulations) {
		if w.poll(); w.stopped || !w.budget.allowsPass(top.forced()) || neediestPlot(plots) == nil {
			break
		}
		publish(report)
		var b batch
		b.left.Store(int64(count))
		w.crew.start(func(helper *worker) { helper.simulate(plots, &b) })
		w.simulate(plots, &b)
		w.crew.dismiss()
		for _, p := range plots {
			p.root.choices = p.ranking()
		}
		depth = min(max(depth, int(b.turns.Load()/max(1, b.done.Load()))), limits.Depth)
		report = top.report(pass{depth: depth})
	}
	publish(report)
}

// batch is the simulations of one pass.
type batch struct{ left, done, turns atomic.Int64 }

func neediestPlot(plots []*plot) *plot {
	if i := neediest(len(plots), func(i int) *limb { return &plots[i].limb }); i >= 0 {
		return plots[i]
	}
	return nil
}

func (w *worker) simulate(plots []*plot, b *batch) {
	var done, turns int64
	for p := neediestPlot(plots); p != nil && b.left.Add(-1) >= 0 && !w.halted(); p = neediestPlot(plots) {
		turns += int64(w.descend(&w.top, &p.root.state, p.root.state.Side(), &p.limb, p.ceiling()))
		done++
	}
	b.done.Add(done)
	b.turns.Add(turns)
}
