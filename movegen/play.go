package movegen

// AppendSteps appends every legal step to dst: the distinct rolls, ascending,
// or the actions. A game that is over has none.
func (s *State) AppendSteps(dst []Step) []Step {
	switch s.phase {
	case Rolling:
		return s.appendRolls(dst)
	case Acting:
		return s.appendOffers(s.AppendPlainActions(dst))
	default:
		return dst
	}
}

func (s *State) appendRolls(dst []Step) []Step {
	if s.variant == Dice {
		return s.appendDiceRolls(dst)
	}
	return append(dst, s.fixedRolls()...)
}

// fixedRolls returns the rolls in the games where the board does not limit them.
func (s *State) fixedRolls() []Step {
	switch {
	case s.variant == Superperm:
		return eightSidedRolls
	case s.rethrow != 0:
		return sixSidedRolls[s.rethrow]
	default:
		return sixSidedRolls[variants[s.variant].dice]
	}
}

// AppendPlainActions appends the legal actions other than re-rolls and
// retractions. The phase must be Acting.
func (s *State) AppendPlainActions(dst []Step) []Step {
	switch s.variant {
	case Dice:
		return s.appendDiceMoves(dst)
	case Paranormal:
		return s.appendParanormalActions(dst)
	case Superperm:
		return s.appendSuperpermMoves(dst)
	default:
		return s.appendSpendingMoves(dst)
	}
}

// DiceBlocked reports whether the dice in hand allow no move, so that the
// player passes or, in superperm, moves freely. The phase must be Acting.
func (s *State) DiceBlocked() bool {
	switch s.variant {
	case Dice:
		return false
	case Paranormal:
		return s.anomaly <= phantom && !s.hasParanormalMove()
	case Superperm:
		return !s.hasSuperpermMove(s.rolledFile())
	default:
		return s.owed == 0
	}
}

// Play plays a step, which must be legal in this state.
func (s *State) Play(st Step) {
	switch st.Type() {
	case Roll:
		s.playRoll(st.hand())
	case Pass:
		s.lastMove = squarePair{}
		s.endTurn()
	case RerollSixes:
		s.reroll(s.hand.only(6))
	case RerollOthers:
		s.reroll(s.hand - s.hand.only(6))
	case Retract:
		s.retract()
	case Swap:
		s.swap(st)
	case Shadow:
		s.castShadow(st.To())
	default:
		s.playMove(st)
	}
}

func (s *State) playRoll(thrown hand) {
	s.hand += thrown
	s.phase = Acting
	switch s.variant {
	case Bad3, Bad2, Bad2Retract:
		s.settleBadRoll()
	case Paranormal:
		s.resolveAnomaly()
	case Triple:
		s.settleTripleRoll()
	case Dice, Superperm:
	}
}

func (s *State) playMove(move Step) {
	switch s.variant {
	case Dice, Bad3:
		s.doubleSteps = doubleStepFile(move)
		s.movePieces(move)
	case Paranormal:
		s.lastMove = squarePair{move.From(), move.To()}
		s.movePieces(move)
	case Superperm:
		s.playSuperpermMove(move)
	default:
		spent, victim := s.spend(move)
		if s.owed -= uint8(spent); s.owed != 0 && victim != capturedKing {
			return
		}
	}
	s.endTurn()
}

func (s *State) endTurn() {
	switch {
	case s.variant == Triple: // its clock counts moves
	case s.resetsClock:
		s.clock = 0
	default:
		s.clock++
	}
	s.moveNumber += uint32(s.side)
	s.side = s.side.Other()
	s.epFiles, s.retractable = s.doubleSteps, s.made
	s.turnState = turnState{}
	s.beginTurn()
}

// beginTurn sets the phase, or ends the game, as a turn begins.
func (s *State) beginTurn() {
	s.phase = Rolling
	switch {
	case s.Pieces(s.side, King) == 0:
		if s.variant != Bad2Retract {
			s.finish(s.side.Other().Win(), KingCapture)
		}
	case s.variant == Dice:
		s.beginDiceTurn()
	case s.variant == Superperm:
		s.beginSuperpermTurn()
	}
	if s.clock >= DrawClock && s.phase != Over {
		s.finish(Draw, FiftyMoves)
	}
}

func (s *State) finish(result Result, ending Ending) {
	s.phase, s.result, s.ending = Over, result, ending
}
