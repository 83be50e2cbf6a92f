package search

import "github.com/alea-chess/alea/movegen"

// followedMoves keeps a walk over a turn from playing the same moves in another order. It
// belongs to one state, and holds the moves that have been followed to their ends there.
// Later, after any move that leaves them alone, they lead nowhere new.
type followedMoves struct {
	targets [64]movegen.Bitboard // by the square left
	span    movegen.Bitboard     // of the move being followed; 0 before the first
	earlier *followedMoves       // of the state before, within the turn
}

func (o *followedMoves) begin(earlier *followedMoves) {
	if o.span != 0 {
		clear(o.targets[:])
	}
	o.span, o.earlier = 0, earlier
}

// repeats reports whether a move from the order's state leads only where the walk has been.
func (o *followedMoves) repeats(move movegen.Step) bool {
	from, to := move.From(), move.To()
	squares := from.Bit() | to.Bit()
	for o = o.earlier; o != nil && o.span&squares == 0; o = o.earlier {
		if o.targets[from].Has(to) {
			return true
		}
	}
	return false
}

// add notes a move after which the turn goes on.
func (o *followedMoves) add(s *movegen.State, move movegen.Step) {
	if o.span = s.Span(move); o.span != ^movegen.Bitboard(0) {
		o.targets[move.From()] |= move.To().Bit()
	}
}

// transpositionFilter returns a turnWalk's isNew for one turn.
func (w *worker) transpositionFilter() func(key uint64) bool {
	if !w.shape.transposes {
		return nil
	}
	w.seen.reset()
	return w.addSeen
}

// keySet remembers recent keys, and may forget some. Emptying it takes no time.
type keySet struct {
	slots [1 << 13]uint64
	stamp uint64
}

func (set *keySet) reset() { set.stamp += spreadBits }

// add reports whether the key is new.
func (set *keySet) add(key uint64) bool {
	slot := &set.slots[key%uint64(len(set.slots))]
	isNew := *slot != key^set.stamp
	*slot = key ^ set.stamp
	return isNew
}
