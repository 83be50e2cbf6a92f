package analysis

import (
	"cmp"

	"github.com/alea-chess/alea/movegen"
)

// piece is one piece, which can be followed through the steps of a turn.
type piece struct {
	owner  movegen.Color
	kind   movegen.Kind
	square movegen.Square
}

func pieceAt(s *movegen.State, owner movegen.Color, sq movegen.Square) piece {
	return piece{owner, s.KindAt(sq), sq}
}

func kingOf(s *movegen.State, owner movegen.Color) piece {
	return piece{owner, movegen.King, s.Pieces(owner, movegen.King).First()}
}

// victim returns the piece that an action takes.
func victim(s *movegen.State, action movegen.Step) (_ piece, ok bool) {
	owner, sq := s.Side().Other(), action.To()
	switch action.Type() {
	case movegen.EnPassant:
		return piece{owner, movegen.Pawn, sq.Bit().Forward(owner).First()}, true
	case movegen.Move, movegen.Shadow:
		if s.Army(owner).Has(sq) {
			return pieceAt(s, owner, sq), true
		}
	}
	return piece{}, false
}

// fallsTo reports whether a step of the opponent's takes the piece or, if it is the king, mates it.
func (p piece) fallsTo(before *movegen.State, st movegen.Step, after *movegen.State) bool {
	taken, ok := victim(before, st)
	return (ok && taken == p) || (p.kind == movegen.King && after.Result() == p.owner.Other().Win())
}

// follow returns the piece after a step that does not take it. Besides its own moves, a
// cascade, a curse, castling or a retraction may shift it, and an anomaly may change or remove it.
func (p piece) follow(before *movegen.State, st movegen.Step, after *movegen.State) (_ piece, stands bool) {
	const aFile movegen.Bitboard = 0x0101010101010101
	was, is, file := before.Pieces(p.owner, p.kind), after.Pieces(p.owner, p.kind), aFile<<p.square.File()
	arrived := is &^ was
	switch {
	case st.IsMove() && st.From() == p.square:
		p.square = before.CascadeEnd(st)
	case was == is:
	case (was & file).Count() == (is & file).Count(): // the pieces of a file keep their order
		is &= file
		for range (was & file & (p.square.Bit() - 1)).Count() {
			is &= is - 1
		}
		p.square = is.First()
	case !is.Has(p.square) && arrived.Count() == 1:
		p.square = arrived.First()
	}
	if !after.Army(p.owner).Has(p.square) {
		return p, false
	}
	return pieceAt(after, p.owner, p.square), true
}

// through follows the piece through some steps. If one takes it, that is the last of those returned.
func (p piece) through(s movegen.State, steps []movegen.Step) (_ piece, stands bool, fatal []movegen.Step) {
	for i, st := range steps {
		before := s
		s.Play(st)
		if p.fallsTo(&before, st, &s) {
			return p, false, steps[:i+1]
		}
		p, stands = p.follow(&before, st, &s)
		if !stands {
			return p, false, nil
		}
	}
	return p, true, nil
}

// worth is in pawns, by kind.
var worth = [...]int{1, 3, 3, 5, 9, 100}

// greatestVictim returns the greatest piece that a turn takes, and of equals the first.
func greatestVictim(s movegen.State, steps []movegen.Step) (prey piece, ok bool) {
	var fatal []movegen.Step
	owner := s.Side().Other()
	for army := s.Army(owner); army != 0; army &= army - 1 {
		p := pieceAt(&s, owner, army.First())
		_, _, taking := p.through(s, steps)
		if taking != nil && (fatal == nil || cmp.Or(worth[p.kind]-worth[prey.kind], len(fatal)-len(taking)) > 0) {
			prey, fatal = p, taking
		}
	}
	return prey, fatal != nil
}

// booty returns the kinds that some actions take, and their worth in pawns.
func booty(s movegen.State, actions movegen.Turn) (kinds []movegen.Kind, pawns int) {
	for _, action := range actions {
		taken, ok := victim(&s, action)
		if ok {
			kinds, pawns = append(kinds, taken.kind), pawns+worth[taken.kind]
		}
		s.Play(action)
	}
	return kinds, pawns
}

// winsKing reports whether a player has taken or mated the other king.
func winsKing(end *movegen.State, player movegen.Color) bool {
	return end.Result() == player.Win() || end.Pieces(player.Other(), movegen.King) == 0
}
