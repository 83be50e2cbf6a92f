package movegen

// Paranormal Chess: the die names an anomaly, then any piece moves.

// Anomaly is what a face of the die brings.
type Anomaly uint8

// The anomalies.
const (
	NoAnomaly Anomaly = iota
	PawnsCurse
	CallOfDarkness
	Phantom
	KingsShadow
)

var anomalyOfFace = [...]Anomaly{1: PawnsCurse, 2: CallOfDarkness, 3: CallOfDarkness, 4: CallOfDarkness, 5: Phantom, 6: KingsShadow}

// String returns "curse", "call", "phantom" or "shadow", and "" for none.
func (a Anomaly) String() string { return [...]string{"", "curse", "call", "phantom", "shadow"}[a] }

// anomalyStage is what is left of the rolled anomaly once its automatic part is done.
type anomalyStage uint8

const (
	resolved anomalyStage = iota
	phantom
	swapDue
	shadowDue
)

// LastMove returns the squares of the opponent's last move in paranormal, and
// false where there is none.
func (s *State) LastMove() (from, to Square, ok bool) {
	return s.lastMove.from, s.lastMove.to, s.lastMove.from != s.lastMove.to
}

// calledKinds returns the first and second kind that a Call of Darkness
// concerns, for the faces 2, 3 and 4.
func calledKinds(face int) (first, second Kind) {
	return Kind(face - 1), Kind((face-1)%3 + 1)
}

func (s *State) resolveAnomaly() {
	s.moot = wholeHand
	var touched Bitboard
	switch face := s.hand.lowest(); anomalyOfFace[face] {
	case PawnsCurse:
		us, them := s.side, s.side.Other()
		touched = s.stepPawns(them, s.Pieces(them, Pawn)&^us.Rank(6), us)
		touched |= s.stepPawns(us, s.Pieces(us, Pawn), us)
	case Phantom:
		s.anomaly = phantom
	case KingsShadow:
		if s.ShadowTargets() != 0 {
			s.anomaly = shadowDue
		}
	default:
		touched = s.callDarkness(calledKinds(face))
	}
	s.remember(touched)
}

// remember notes the squares of the pieces that an anomaly has placed, if it is to pass.
func (s *State) remember(touched Bitboard) {
	if touched != 0 && !s.game().LastingAnomalies {
		s.undo, s.moot = uint64(touched), 0
	}
}

func (s *State) playParanormalMove(move Step) {
	from, to := move.From(), move.To()
	s.lastMove = squarePair{from, to}
	victim := s.movePieces(move)
	touched := Bitboard(s.undo)
	if touched == 0 {
		return
	}
	// A cursed pawn that moves stays there; any other piece takes its fate along.
	left := touched &^ (from.Bit() | to.Bit())
	if touched.Has(from) && s.hand != die(1) {
		left |= to.Bit()
	}
	if victim == capturedKing {
		left = 0
	}
	s.undo = uint64(left)
	s.letAnomalyPass()
}

// letAnomalyPass undoes what was remembered of the turn's anomaly.
func (s *State) letAnomalyPass() {
	touched := Bitboard(s.undo)
	if touched == 0 {
		return
	}
	us, them := s.side, s.side.Other()
	switch face := s.hand.lowest(); {
	case face == 1:
		s.stepPawns(us, touched&s.Pieces(us, Pawn), them)
		s.stepPawns(them, touched&s.Pieces(them, Pawn), them)
	case touched.Count() == 1: // changes of kind come in pairs
		s.toggle(us, s.KindAt(touched.First()), touched.First())
	default:
		first, second := calledKinds(face)
		for ; touched != 0; touched &= touched - 1 {
			kind := s.KindAt(touched.First())
			s.transform(us, kind, first+second-kind, touched.First())
		}
	}
	s.undo = 0
}

// pawnsThatStep returns those of some pawns that can step in the direction in which
// a side's go. A pawn whose way another clears follows it.
func pawnsThatStep(pawns, occupied Bitboard, way Color) Bitboard {
	for {
		free := pawns &^ (occupied &^ pawns).Forward(way.Other())
		if free == pawns {
			return free
		}
		pawns = free
	}
}

// stepPawns steps those of some pawns that can, and returns where they arrive.
func (s *State) stepPawns(owner Color, pawns Bitboard, way Color) (arrived Bitboard) {
	pawns = pawnsThatStep(pawns, s.Occupied(), way)
	arrived = pawns.Forward(way)
	for changed := pawns ^ arrived; changed != 0; changed &= changed - 1 {
		s.toggle(owner, Pawn, changed.First())
	}
	for last := arrived & way.Rank(7); last != 0; last &= last - 1 {
		s.transform(owner, Pawn, Queen, last.First())
	}
	return arrived
}

// summonsSquare returns where a missing kind would appear.
func (s *State) summonsSquare() (Square, bool) {
	from, _, ok := s.LastMove()
	return from, ok && !s.Occupied().Has(from)
}

// callDarkness returns the squares of the pieces that appear or change.
func (s *State) callDarkness(first, second Kind) (touched Bitboard) {
	firsts, seconds := s.Pieces(s.side, first), s.Pieces(s.side, second)
	switch {
	case firsts == 0 || seconds == 0:
		missing := first
		if firsts != 0 {
			missing = second
		}
		if sq, ok := s.summonsSquare(); ok {
			s.toggle(s.side, missing, sq)
			touched = sq.Bit()
		}
	case firsts.Count() == seconds.Count():
		touched = firsts | seconds
		for ; firsts != 0; firsts, seconds = firsts&(firsts-1), seconds&(seconds-1) {
			s.transform(s.side, first, second, firsts.First())
			s.transform(s.side, second, first, seconds.First())
		}
	default:
		s.anomaly, s.moot = swapDue, 0
	}
	return touched
}

func (s *State) swap(st Step) {
	s.exchange(st.From(), st.To())
	s.anomaly, s.moot = resolved, wholeHand
	s.remember(st.From().Bit() | st.To().Bit())
}

// ShadowTargets returns the enemy pieces on which the King's Shadow would fall.
func (s *State) ShadowTargets() Bitboard { return s.shadow() & s.Army(s.side.Other()) }

// shadow returns the squares from the player's king to the edge, in the direction of the last move.
func (s *State) shadow() Bitboard {
	from, to, _ := s.LastMove()
	return HeadingOf(from, to).Ray(s.Pieces(s.side, King).First())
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
		first, second := calledKinds(s.hand.lowest())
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
