package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// rankedTurns is how many of a branch's turns are put in order. Any more are
// searched as they come, which keeps memory bounded.
const rankedTurns = 48

// choose returns the value of the best plain turn, above the last turn of the
// search. A probe searches only the likeliest turn, and so finds a lower bound.
func (w *worker) choose(f *frame, s *movegen.State, depth int, alpha, beta eval.Value, probe bool) eval.Value {
	key, mover := s.Key(), s.Side()
	best := candidate{value: eval.Loss}
	// try reports whether the search of this branch goes on.
	try := func(f *frame, end *movegen.State, c candidate) bool {
		c.value = w.after(f, end, mover, depth, max(alpha, best.value), beta)
		if c.value > best.value {
			best = c
		}
		return best.value < beta && !probe && !w.stopped
	}

	hinted, ok := w.followHint(f, s, w.table.hint(key))
	filtered := false
	if !ok || try(f.next(), &f.state, hinted) {
		keep := rankedTurns
		if probe {
			keep = 1
		} else if w.treeWidth != 0 {
			keep = w.treeWidth
		}
		more := w.rank(f, s, depth, keep)
		goesOn := more && w.treeWidth == 0
		filtered = more && !goesOn && !probe
		for _, c := range f.ranked {
			if c.key != hinted.key && !try(f.next(), w.follow(f, s, c.path), c) {
				goesOn = false
				break
			}
		}
		if goesOn {
			w.walk(f.next(), s, nil, path{}, &turnWalk{visit: func(free *frame, end *movegen.State, c candidate) bool {
				return holds(f.ranked, c.key) || try(free, end, c)
			}})
		}
	}
	if best.value > alpha && best.key != hinted.key && !w.stopped {
		w.table.storeHint(key, depth, hintOf(best.path))
	}
	if filtered {
		return max(best.value, unproven(eval.Loss))
	}
	return best.value
}

// rank leaves the best turns by evaluation in f.ranked, best first, and reports
// whether there may be more. They are about to be searched to a depth.
func (w *worker) rank(f *frame, s *movegen.State, depth, keep int) (more bool) {
	mover := s.Side()
	f.ranked = f.ranked[:0]
	how := turnWalk{isNew: w.transpositionFilter(), visit: func(_ *frame, end *movegen.State, c candidate) bool {
		if depth > 1 {
			w.table.prefetch(c.key ^ w.boundsSalt(end, depth-1))
		}
		floor, full := eval.Loss, len(f.ranked) == keep
		if full {
			floor, more = f.ranked[keep-1].value, true
		}
		if end.Phase() == movegen.Over {
			c.value = eval.ResultValue(end.Result(), mover)
		} else {
			c.value = -w.evaluator.AtLeast(end, -floor)
		}
		if !full {
			f.ranked = append(f.ranked, c)
		} else if c.value > floor {
			f.ranked[keep-1] = c
		}
		promote(f.ranked, len(f.ranked)-1)
		return true
	}}
	w.walk(f.next(), s, nil, path{}, &how)
	return more
}

// transpositionFilter returns a turnWalk's isNew for one turn.
func (w *worker) transpositionFilter() func(key uint64) bool {
	if !w.shape.transposes {
		return nil
	}
	w.seen.reset()
	return w.addSeen
}

// hint is a turn as the table holds it: 16 bits of a hash of each action. It is
// looked up among the legal actions, so that no clash of keys can make it illegal.
type hint uint64

func fingerprint(action movegen.Step) hint { return hint(uint32(action) * 0x9e3779b1 >> 16) }

func hintOf(p path) hint {
	return 1<<48 | fingerprint(p[0]) | fingerprint(p[1])<<16 | fingerprint(p[2])<<32
}

// followHint plays the hinted turn into the frame's state.
func (w *worker) followHint(f *frame, s *movegen.State, h hint) (c candidate, ok bool) {
	if h == 0 {
		return candidate{}, false
	}
	next := &f.state
	for *next = *s; next.IsToAct(s.Side()); h >>= 16 {
		f.steps = next.AppendPlainActions(f.steps[:0])
		i := 0
		for i < len(f.steps) && fingerprint(f.steps[i]) != h&0xffff {
			i++
		}
		if i == len(f.steps) {
			return candidate{}, false
		}
		c.path = c.path.then(f.steps[i])
		w.play(next, f.steps[i])
	}
	c.key = next.Key()
	return c, true
}
