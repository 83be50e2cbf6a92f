package movegen

// Dice Chess: one die names the kind of piece, and only faces that allow a
// move can come up.

func (s *State) beginDiceTurn() {
	// The king can nearly always move, and that is the cheapest thing to ask.
	own := s.Army(s.side)
	if Reach(King, (own&s.kinds[King]).First())&^own == 0 && s.movable(1<<Pawn) == 0 && s.movable(allKinds) == 0 {
		s.finish(Draw, Stalemate)
	}
}

func (s *State) appendDiceRolls(dst []Step) []Step {
	kinds := s.movable(allKinds)
	if single, _, left, right := s.pawnTargets(); (single|left|right)&s.side.Rank(7) != 0 {
		kinds |= promotionKinds
	}
	for ; kinds != 0; kinds &= kinds - 1 {
		dst = append(dst, rollStep(die(int(kinds.first())+1)))
	}
	return dst
}

func (s *State) appendDiceMoves(dst []Step) []Step {
	kind := Kind(s.hand.lowest() - 1)
	switch {
	case kind == King:
		dst = s.appendCastlings(dst)
	case kind != Pawn && s.Pieces(s.side, Pawn)&s.side.Rank(6) != 0:
		dst = s.appendPawnMoves(dst, 1<<kind)
	}
	return s.appendMovesOf(dst, 1<<kind)
}
