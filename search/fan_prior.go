package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// This file is the last turn of a rollout's players in a game with anomalies. Any piece may move there
// after any roll, so they evaluate only the moves that a prior makes likeliest.

// trustsPrior makes an exception just before the fifty-move draw, of which the prior knows nothing.
func (w *worker) trustsPrior(s *movegen.State) bool { return w.likelyMoves != 0 && !ClockMatters(s, 1) }

// appendLikely appends the likeliest turns that go on from a state. Where an anomaly
// leaves a choice, each way to resolve it gets half as many.
func (w *worker) appendLikely(turns []path, f *stackFrame, s *movegen.State, begun path, width int) []path {
	f.steps = s.AppendPlainActions(f.steps[:0])
	if f.steps[0].IsMove() {
		for _, move := range w.survey.Likeliest(s, f.steps, width) {
			turns = append(turns, begun.then(move))
		}
		return turns
	}
	if len(f.steps) > 1 {
		width = (width + 1) / 2
	}
	for _, action := range f.steps {
		f.state = *s
		if w.play(&f.state, action); f.state.IsToAct(s.Side()) {
			turns = w.appendLikely(turns, f.next(), &f.state, begun.then(action), width)
		} else {
			turns = append(turns, begun.then(action))
		}
	}
	return turns
}

// visitLikely is walk for a player's likeliest choices.
func (w *worker) visitLikely(f *stackFrame, s *movegen.State, width int, how *turnWalk) {
	w.choices = w.appendLikely(w.choices[:0], f, s, path{}, width)
	for _, turn := range w.choices {
		if !how.visit(f.next(), w.follow(f, s, turn), candidate{path: turn}) {
			return
		}
	}
}

// narrowByPrior is narrowLastMean among the likeliest turns. The value of a branch depends on nothing
// but its state, so the luck of a roll still averages zero.
func (w *worker) narrowByPrior(fan *fan, f *stackFrame, mover movegen.Color, beta eval.Value) (lower, upper eval.Value) {
	missing := int64(beta)*fan.total - fan.weightedSum(fan.lower)
	try := func(i int, turns []path) {
		b := &fan.branches[i]
		for n := 0; n < len(turns) && missing > 0; n++ {
			found := max(fan.lower[i], w.afterTurn(nil, w.follow(f, &b.state, turns[n]), mover, 1, fan.lower[i], eval.Win))
			missing, fan.lower[i] = missing-b.weight*(int64(found)-int64(fan.lower[i])), found
		}
	}
	// One turn of each branch often reaches beta. If none can, a branch's turns stay together, which the evaluation follows faster.
	probes := 0
	if beta < eval.Win {
		probes = 1
	}
	for i := range fan.branches {
		b := &fan.branches[i]
		b.likely = w.appendLikely(b.likely[:0], f, &b.state, path{}, w.likelyMoves)
		try(i, b.likely[:probes])
	}
	for i := range fan.branches {
		try(i, fan.branches[i].likely[probes:])
	}
	if lower = fan.value(fan.lower); missing <= 0 {
		return lower, eval.Win
	}
	for i, v := range fan.lower { // the judge will ask for the roll that is thrown
		w.table.storeBounds(w.boundsKey(&fan.branches[i].state, 1), 1, v, v)
	}
	return lower, lower
}
