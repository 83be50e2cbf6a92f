package movegen

// Three-move Dice Chess: spend.go has how the dice pay for moves. What is left
// is its clock, which counts moves, and its lasting en passant squares.

func (s *State) settleTripleRoll() {
	s.moot = s.uselessFaces()
	s.owed = uint8(mostDiceSpent(*s))
}

// recordTripleMove updates the clock and en passant after the pieces have moved.
func (s *State) recordTripleMove(move Step) {
	if s.clock++; s.resetsClock {
		s.clock, s.resetsClock = 0, false
	}
	if move.Piece() != Pawn {
		return
	}
	from, to := move.From().Relative(s.side), move.To().Relative(s.side)
	if from.Rank() == 3 {
		s.doubleSteps &^= 1 << from.File()
	}
	s.doubleSteps |= doubleStepFile(move)
	if to.Rank() == 4 {
		s.latePawns |= 1 << to.File()
	}
}
