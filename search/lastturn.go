package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// Most nodes lie in the last turn before the leaves. Ranking its turns would cost
// as much as searching them, so it is searched an action at a time.

// killers holds, for each side and roll, the last turn that was found best.
type killers [2][256]path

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
func (w *worker) probeLastTurn(f *frame, b *branch) eval.Value {
	s, mover := &f.state, b.state.Side()
	*s = b.state
	for n, killer := range w.killers.of(mover, b.roll) {
		f.steps = s.AppendPlainActions(f.steps[:0])
		action := f.steps[likeliest(s, f.steps, killer)]
		if w.play(s, action); !s.IsToAct(mover) {
			if n == 0 {
				b.probed = action
			}
			break
		}
	}
	return w.after(nil, s, mover, 1, eval.Loss, eval.Win)
}

// lastTurn returns the value of the best way to finish the turn, leaving out
// the action skip and the states in w.seen.
func (w *worker) lastTurn(f *frame, s *movegen.State, earlier *order, killers []movegen.Step, skip movegen.Step, alpha, beta eval.Value) eval.Value {
	if w.halted() {
		return eval.Loss
	}
	f.steps = s.AppendPlainActions(f.steps[:0])
	actions, mover, next, best := f.steps, s.Side(), &f.state, eval.Loss
	if skip == 0 {
		first := likeliest(s, actions, killers[0])
		actions[0], actions[first] = actions[first], actions[0]
	}
	f.order.begin(earlier)
	guess := w.newGuesser(f, s, len(path{})-len(killers))
	for _, action := range actions {
		if action == skip || f.order.repeats(action) {
			continue
		}
		if guess != nil {
			if most := w.ceiling(guess, action); most < alpha {
				best = max(best, most)
				continue
			}
		}
		*next = *s
		w.play(next, action)
		var v eval.Value
		if next.IsToAct(mover) {
			if f.order.follow(s, action); w.shape.transposes && !w.seen.add(next.Key()) {
				continue
			}
			if earlier == nil {
				w.guesses.open(action)
			}
			v = w.lastTurn(f.next(), next, &f.order, killers[1:], 0, alpha, beta)
		} else {
			v = w.after(nil, next, mover, 1, alpha, beta)
		}
		if guess != nil {
			w.noteGain(guess, action, next, v)
		}
		if best = max(best, v); v > alpha {
			if alpha, killers[0] = v, action; v >= beta {
				break
			}
		}
	}
	return best
}

// keySet remembers recent keys, and may forget some. Emptying it takes no time.
type keySet struct {
	slots [1 << 13]uint64
	stamp uint64
}

func (set *keySet) reset() { set.stamp += 0x9e3779b97f4a7c15 }

// add reports whether the key is new.
func (set *keySet) add(key uint64) bool {
	slot := &set.slots[key%uint64(len(set.slots))]
	isNew := *slot != key^set.stamp
	*slot = key ^ set.stamp
	return isNew
}
