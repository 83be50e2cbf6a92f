package movegen

// What the dice in hand allow, in the terms in which a player is shown it.

// UsableDice returns the faces of those dice in hand that some legal action could use.
func (s *State) UsableDice() []int {
	if s.phase != Acting {
		return nil
	}
	if family := s.game().Family; family == Anomalies || family == Cascades {
		if s.DiceBlocked() {
			return nil
		}
		return s.Hand()
	}
	var usable hand
	for _, action := range s.AppendSteps(nil) {
		if action.IsMove() {
			usable |= s.diceFor(action)
		} else if action.Type() != Pass {
			usable |= s.hand.only(6)
		}
	}
	return usable.faces()
}

// diceFor returns the dice in hand that allow a legal move, where the dice name pieces.
func (s *State) diceFor(move Step) hand {
	if s.HasFreeDouble() {
		return s.hand
	}
	g := s.game()
	faces := g.payers[move.Piece()]
	if move.Type() == Castle && g.Castling != CastlingKing {
		faces |= g.payers[Rook]
	}
	if move.Promotion() != Pawn && g.PromoteByFace {
		faces |= g.payers[move.Promotion()]
	}
	return s.hand & faces
}

// HasFreeDouble reports whether the dice in hand are a double on which any piece may move.
func (s *State) HasFreeDouble() bool { return s.game().isFreeDouble(s.hand.shown()) }

// RolledFile returns the squares of the file on which the die makes the player land, or none if any move will do.
func (s *State) RolledFile() Bitboard {
	if s.game().Family != Cascades || s.hand == 0 || s.DiceBlocked() {
		return 0
	}
	return s.landingFiles()
}
