package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// This file finds the turns to try first: by the evaluation, by the table, and in the last turn by killers.

// rank leaves the best turns by evaluation in f.ranked, best first, and reports
// whether there may be more. They are about to be searched to a depth.
func (w *worker) rank(f *stackFrame, s *movegen.State, depth, keep int) (more bool) {
	mover := s.Side()
	f.ranked = f.ranked[:0]
	how := turnWalk{isNew: w.transpositionFilter(), visit: func(_ *stackFrame, end *movegen.State, c candidate) bool {
		if depth > 1 && keep > 1 { // a probe will search only one of them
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

// hint is a turn as the table holds it: 16 bits of a hash of each action. It is
// looked up among the legal actions, so that no clash of keys can make it illegal.
type hint uint64

func fingerprint(action movegen.Step) hint { return hint(uint32(action) * 0x9e3779b1 >> 16) }

func hintOf(p path) hint {
	return 1<<48 | fingerprint(p[0]) | fingerprint(p[1])<<16 | fingerprint(p[2])<<32
}

// followHint plays the hinted turn into the frame's state.
func (w *worker) followHint(f *stackFrame, s *movegen.State, h hint) (c candidate, ok bool) {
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

// killers holds, for each side and roll, the last turn that was found best.
type killers [2][256][mostPlainActions]movegen.Step

func (k *killers) of(side movegen.Color, roll movegen.Step) []movegen.Step {
	return k[side&1][uint32(roll)*0x9e3779b1>>24][:]
}

// Rough gains, only to guess the best action.
var (
	captureGains   = [6]int{10, 30, 30, 45, 80, 1000}
	promotionGains = [8]int{movegen.Queen: 70, movegen.Rook: 35, movegen.Bishop: 20, movegen.Knight: 20}
)

const killerGain = 32

// likeliest returns the index of the action that is most likely the best.
func likeliest(s *movegen.State, actions []movegen.Step, killer movegen.Step) (index int) {
	enemy, best := s.Army(s.Side().Other()), 0
	for i, action := range actions {
		gain := promotionGains[action.Promotion()]
		if enemy.Has(action.To()) {
			gain += captureGains[s.KindAt(action.To())] - int(action.Piece())
		}
		if action == killer {
			gain += killerGain
		}
		if gain > best {
			index, best = i, gain
		}
	}
	return index
}

// probeLastTurn returns the value of the branch's likeliest turn.
func (w *worker) probeLastTurn(f *stackFrame, b *branch) eval.Value {
	s, mover := &f.state, b.state.Side()
	*s, b.turn = b.state, path{}
	for n, killer := range w.killers.of(mover, b.roll) {
		f.steps = s.AppendPlainActions(f.steps[:0])
		action := f.steps[likeliest(s, f.steps, killer)]
		w.play(s, action)
		b.turn[n] = action
		if !s.IsToAct(mover) {
			if n == 0 {
				b.probed = action
			}
			break
		}
	}
	return w.afterTurn(nil, s, mover, 1, eval.Loss, eval.Win)
}
