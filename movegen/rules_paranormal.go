package movegen

import "cmp"

// Paranormal Chess: the die names an anomaly, then any piece moves.

// anomaly is what is left of the rolled anomaly once its automatic part is done.
type anomaly uint8

const (
	resolved anomaly = iota
	phantom
	swapDue
	shadowDue
)

// LastMove returns the squares of the opponent's last move in paranormal, and
// false where there is none.
func (s *State) LastMove() (from, to Square, ok bool) {
	return s.lastMove.from, s.lastMove.to, s.lastMove.from != s.lastMove.to
}

// CalledKinds returns the first and second kind that a Call of Darkness
// concerns, for the faces 2, 3 and 4.
func CalledKinds(face int) (first, second Kind) {
	return Kind(face - 1), Kind((face-1)%3 + 1)
}

func (s *State) resolveAnomaly() {
	s.moot = wholeHand
	switch face := s.hand.lowest(); face {
	case 1:
		s.cursePawns(s.side.Other(), s.side.Rank(6))
		s.cursePawns(s.side, 0)
	case 5:
		s.anomaly = phantom
	case 6:
		if s.ShadowTargets() != 0 {
			s.anomaly = shadowDue
		}
	default:
		s.callDarkness(CalledKinds(face))
	}
}

// cursePawns steps one side's pawns toward the player's last rank. A pawn
// whose way another clears follows in the next round.
func (s *State) cursePawns(owner Color, exempt Bitboard) {
	us := s.side
	waiting := s.Pieces(owner, Pawn) &^ exempt
	for {
		free := waiting &^ s.Occupied().Forward(us.Other())
		if free == 0 {
			return
		}
		for waiting ^= free; free != 0; free &= free - 1 {
			to := free.First().ahead(us)
			s.shift(owner, Pawn, free.First(), to)
			if us.Rank(7).Has(to) {
				s.transform(owner, Pawn, Queen, to)
			}
		}
	}
}

func (s *State) callDarkness(first, second Kind) {
	firsts, seconds := s.Pieces(s.side, first), s.Pieces(s.side, second)
	switch {
	case firsts == 0 || seconds == 0:
		missing := first
		if firsts != 0 {
			missing = second
		}
		if from, _, ok := s.LastMove(); ok {
			s.toggle(s.side, missing, from)
		}
	case firsts.Count() == seconds.Count():
		for ; firsts != 0; firsts, seconds = firsts&(firsts-1), seconds&(seconds-1) {
			s.transform(s.side, first, second, firsts.First())
			s.transform(s.side, second, first, seconds.First())
		}
	default:
		s.anomaly, s.moot = swapDue, 0
	}
}

func (s *State) swap(st Step) {
	s.exchange(st.From(), st.To())
	s.anomaly, s.moot = resolved, wholeHand
}

// ShadowTargets returns the enemy pieces on which the King's Shadow would fall.
func (s *State) ShadowTargets() Bitboard {
	from, to, ok := s.LastMove()
	if !ok || !Reach(Queen, from).Has(to) {
		return 0
	}
	way := direction{cmp.Compare(to.File(), from.File()), cmp.Compare(to.Rank(), from.Rank())}
	return walk(s.Pieces(s.side, King).First(), 0, way) & s.Army(s.side.Other())
}

func (s *State) castShadow(target Square) {
	victim := s.KindAt(target)
	s.toggle(s.side.Other(), victim, target)
	s.anomaly, s.resetsClock = resolved, true
	if victim == King {
		s.lastMove = squarePair{}
		s.endTurn()
	}
}

func (s *State) appendParanormalActions(dst []Step) []Step {
	switch s.anomaly {
	case swapDue:
		first, second := CalledKinds(s.hand.lowest())
		for firsts := s.Pieces(s.side, first); firsts != 0; firsts &= firsts - 1 {
			dst = appendTargets(dst, newStep(Swap, 0, firsts.First(), 0), s.Pieces(s.side, second))
		}
		return dst
	case shadowDue:
		return appendTargets(dst, Shadow.Step(), s.ShadowTargets())
	default:
		return s.appendParanormalMoves(dst)
	}
}

func (s *State) appendParanormalMoves(dst []Step) []Step {
	start := len(dst)
	dst = s.appendPawnMoves(dst, 1<<Pawn|1<<Queen)
	dst = s.appendMovesOf(dst, allKinds&^(1<<Pawn))
	if s.anomaly == phantom {
		occupied := s.Occupied()
		for k := Bishop; k <= Queen; k++ {
			for pieces := s.Pieces(s.side, k); pieces != 0; pieces &= pieces - 1 {
				from := pieces.First()
				dst = appendTargets(dst, newStep(Move, k, from, 0), Reach(k, from)&^Attacks(k, from, occupied)&^occupied)
			}
		}
	}
	if len(dst) == start {
		return append(dst, Pass.Step())
	}
	return dst
}

func (s *State) hasParanormalMove() bool {
	var buffer [lookaheadMoves]Step
	return s.appendParanormalMoves(buffer[:0])[0].IsMove()
}
