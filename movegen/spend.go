package movegen

// In Bad Chess and three-move Dice Chess each die pays for a move, and a turn
// must spend as many as it can unless it takes the king. The roll settles that
// number (State.owed); a move is legal if the rest can still be spent after it.

// lookaheadMoves sizes the stack buffers of the look-ahead. Longer lists spill to the heap.
const lookaheadMoves = 128

// faceOf returns the face that moves a kind.
func (s *State) faceOf(k Kind) int {
	if k == King && s.variant.isBadChess() {
		return 5
	}
	return int(k) + 1
}

// kindsOf returns the kinds that some dice move.
func (s *State) kindsOf(dice hand) kindSet {
	kinds := kindSet(dice.shown())
	if s.variant.isBadChess() {
		kinds = kinds&^(1<<King) | kinds&(1<<Queen)<<1
	}
	return kinds
}

func (s *State) paysForCastling(kinds kindSet) bool {
	return kinds.has(King) && (s.variant != Triple || kinds.has(Rook))
}

// appendPaidMoves appends the moves that the dice in hand pay for, whatever may follow.
func (s *State) appendPaidMoves(dst []Step) []Step {
	kinds := s.kindsOf(s.hand)
	if s.paysForCastling(kinds) {
		dst = s.appendCastlings(dst)
	}
	return s.appendMovesOf(dst, kinds)
}

// spend plays one move of a turn that may have several, without ending the turn.
func (s *State) spend(move Step) (dice int, victim captured) {
	rights := s.castling
	victim = s.movePieces(move)
	s.hand -= die(s.faceOf(move.Piece()))
	if s.variant == Triple {
		s.recordTripleMove(move)
		if move.Type() == Castle {
			s.hand -= die(s.faceOf(Rook))
			return 2, victim
		}
		return 1, victim
	}
	s.offer, s.epFiles, s.retractable, s.doubleSteps = 0, 0, 0, doubleStepFile(move)
	if s.variant == Bad2Retract {
		s.made.push(move, victim, rights^s.castling)
	}
	return 1, victim
}

// uselessFaces masks the faces in hand whose pieces the player neither has nor
// can get by promotion in this turn.
func (s *State) uselessFaces() (useless hand) {
	var present kindSet
	for k, pieces := range s.kinds {
		if pieces&s.Army(s.side) != 0 {
			present |= 1 << k
		}
	}
	for i := range s.hand.count(1) {
		if s.Pieces(s.side, Pawn)&s.side.Rank(6-i) != 0 {
			present |= promotionKinds
		}
	}
	for rest := s.hand; rest != 0; rest -= rest.only(rest.lowest()) {
		if face := rest.lowest(); s.kindsOf(die(face))&present == 0 {
			useless |= 3 * die(face)
		}
	}
	return useless
}

// surelySpent returns how many of some dice can be spent on one-square moves
// that do not disturb each other, and the squares those moves depend on. It is
// a quick lower bound that spares most look-ahead. A piece other than a pawn
// can step back and forth, so one step serves all dice of its face.
func (s *State) surelySpent(dice hand) (spent int, needed Bitboard) {
	us := s.side
	own := s.Army(us)
	open := ^(own | s.kinds[King])
	for kinds := s.kindsOf(dice) &^ (1 << Pawn); kinds != 0; kinds &= kinds - 1 {
		k := kinds.first()
		if steps := neighbours(k, s.kinds[k]&own) & open &^ needed; steps != 0 {
			face := s.faceOf(k)
			spent += dice.count(face)
			dice -= dice.only(face)
			needed |= steps & -steps
		}
	}
	pushes := s.Pieces(us, Pawn).Forward(us) &^ (s.Occupied() | needed)
	for n := dice.count(1); n > 0 && pushes != 0; n-- {
		push := pushes & -pushes
		pushes ^= push
		needed |= push | push.Forward(us.Other())
		spent++
	}
	return spent, needed
}

// mostDiceSpent returns the most dice in hand that any sequence of moves spends.
// Here and in completes the state is a value, since a pointer would escape in the recursion.
func mostDiceSpent(s State) int {
	if s.variant == Bad3 || s.hand.size() == 1 {
		return s.oneIfMovable()
	}
	best, _ := s.surelySpent(s.hand)
	if best == s.hand.size() {
		return best
	}
	limit := (s.hand &^ s.uselessFaces()).size()
	if best == limit {
		return best
	}
	var buffer [lookaheadMoves]Step
	freeing := s.freeingSquares()
	for _, move := range s.appendPaidMoves(buffer[:0]) {
		if best > 0 && s.wastesLastDie(move, freeing) {
			continue
		}
		next := s
		spent, victim := next.spend(move)
		if victim != capturedKing && spent < limit {
			spent += mostDiceSpent(next)
		}
		if best = max(best, spent); best == limit {
			break
		}
	}
	return best
}

// freeingSquares returns, where one of triple's last two dice is for pieces that
// are hemmed in, the squares whose leaving lets one out; otherwise all squares.
func (s *State) freeingSquares() Bitboard {
	kinds := s.kindsOf(s.hand) &^ (1 << Pawn)
	if stuck := kinds &^ s.movable(kinds); stuck != 0 && s.variant == Triple && s.hand.size() == 2 {
		return neighbours(stuck.first(), s.Pieces(s.side, stuck.first()))
	}
	return everywhere
}

func (s *State) wastesLastDie(move Step, freeing Bitboard) bool {
	return !freeing.Has(move.From()) && move.Promotion() == Pawn && !s.kinds[King].Has(move.To())
}

func (s *State) oneIfMovable() int {
	if s.movable(s.kindsOf(s.hand)) != 0 {
		return 1
	}
	return 0
}

// completes reports whether a turn that owes some dice can end legally after the move.
func completes(next State, move Step, owed int) bool {
	spent, victim := next.spend(move)
	switch owed -= spent; {
	case victim == capturedKing || owed <= 0:
		return true
	case owed == 1:
		return next.oneIfMovable() == 1
	}
	if sure, _ := next.surelySpent(next.hand); sure >= owed {
		return true
	}
	var buffer [lookaheadMoves]Step
	freeing := next.freeingSquares()
	for _, second := range next.appendPaidMoves(buffer[:0]) {
		if !next.wastesLastDie(second, freeing) && completes(next, second, owed) {
			return true
		}
	}
	return false
}

// doubtfulSquares returns the squares that a move by the kind must touch to
// put the rest of the turn in doubt.
func (s *State) doubtfulSquares(k Kind) Bitboard {
	face := s.faceOf(k)
	paid := s.hand.only(face)
	if k == Pawn {
		paid = die(face)
	}
	sure, needed := s.surelySpent(s.hand - paid)
	if sure+paid.size() < int(s.owed) {
		return everywhere
	}
	return needed
}

func (s *State) appendSpendingMoves(dst []Step) []Step {
	switch {
	case s.Pieces(s.side, King) == 0:
		return dst
	case s.owed == 0:
		return append(dst, Pass.Step())
	case s.owed == 1:
		return s.appendPaidMoves(dst)
	}
	kept := len(dst)
	dst = s.appendPaidMoves(dst)
	kind, doubtful := King+1, Bitboard(0)
	freeing := s.freeingSquares()
	for _, move := range dst[kept:] {
		if move.Piece() != kind {
			kind = move.Piece()
			doubtful = s.doubtfulSquares(kind)
		}
		sure := move.Type() != Castle && (move.From().Bit()|move.To().Bit())&doubtful == 0
		if sure || (!s.wastesLastDie(move, freeing) && completes(*s, move, int(s.owed))) {
			dst[kept] = move
			kept++
		}
	}
	return dst[:kept]
}
