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

// fallsTo reports whether a step of the opponent's takes the piece or, if it is the king, mates it.
func (p piece) fallsTo(t *movegen.Transition) bool {
	sq, taken := t.Captured()
	return (taken && sq == p.square) || (p.kind == movegen.King && t.After.Result() == p.owner.Other().Win())
}

// follow returns the piece after a step, which may have changed its square or its kind.
func (p piece) follow(t *movegen.Transition) (_ piece, stands bool) {
	if p.square, stands = t.Follow(p.square); !stands {
		return p, false
	}
	return pieceAt(&t.After, p.owner, p.square), true
}

// through follows the piece through some steps. If one takes it, that is the last of those returned.
func (p piece) through(s movegen.State, steps []movegen.Step) (_ piece, stands bool, fatal []movegen.Step) {
	for i, st := range steps {
		t := s.Transition(st)
		s = t.After
		if p.fallsTo(&t) {
			return p, false, steps[:i+1]
		}
		p, stands = p.follow(&t)
		if !stands {
			return p, false, nil
		}
	}
	return p, true, nil
}

// worth is in pawns, by kind.
var worth = [...]int{1, 3, 3, 5, 9, 100}

// greatestVictim returns the greatest piece that a turn takes, and of equals the first.
func greatestVictim(s movegen.State, steps []movegen.Step) (target piece, ok bool) {
	var fatal []movegen.Step
	owner := s.Side().Other()
	for army := s.Army(owner); army != 0; army &= army - 1 {
		p := pieceAt(&s, owner, army.First())
		_, _, taking := p.through(s, steps)
		if taking != nil && (fatal == nil || cmp.Or(worth[p.kind]-worth[target.kind], len(fatal)-len(taking)) > 0) {
			target, fatal = p, taking
		}
	}
	return target, fatal != nil
}

// capturesOf returns the kinds that some actions take, and their worth in pawns.
func capturesOf(s movegen.State, actions movegen.Turn) (kinds []movegen.Kind, pawns int) {
	for _, action := range actions {
		t := s.Transition(action)
		if sq, taken := t.Captured(); taken {
			kinds, pawns = append(kinds, s.KindAt(sq)), pawns+worth[s.KindAt(sq)]
		}
		s = t.After
	}
	return kinds, pawns
}

// winsKing reports whether a player has taken or mated the other king.
func winsKing(end *movegen.State, player movegen.Color) bool {
	return end.Result() == player.Win() || end.Pieces(player.Other(), movegen.King) == 0
}
