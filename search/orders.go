package search

import "github.com/alea-chess/alea/movegen"

// order keeps a walk over a turn from playing the same moves in another order. It
// belongs to one state, and holds the moves that have been followed to their ends there.
// Later, after any move that leaves them alone, they lead nowhere new.
type order struct {
	followed [64]movegen.Bitboard // by the square left
	span     movegen.Bitboard     // of the move being followed; 0 before the first
	earlier  *order               // of the state before, within the turn
}

func (o *order) begin(earlier *order) {
	if o.span != 0 {
		clear(o.followed[:])
	}
	o.span, o.earlier = 0, earlier
}

// repeats reports whether a move from the order's state leads only where the walk has been.
func (o *order) repeats(move movegen.Step) bool {
	from, to := move.From(), move.To()
	squares := from.Bit() | to.Bit()
	for o = o.earlier; o != nil && o.span&squares == 0; o = o.earlier {
		if o.followed[from].Has(to) {
			return true
		}
	}
	return false
}

// follow notes a move after which the turn goes on.
func (o *order) follow(s *movegen.State, move movegen.Step) {
	if o.span = s.Span(move); o.span != ^movegen.Bitboard(0) {
		o.followed[move.From()] |= move.To().Bit()
	}
}
