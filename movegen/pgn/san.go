package pgn

import (
	"strings"

	"github.com/alea-chess/alea/movegen"
)

const kindLetters = "PNBRQK"

// Algebraic returns a legal step in standard algebraic notation: "Nbd7", "O-O",
// "--" for a pass. A step that is no move keeps its token. The marks "+" and
// "#" are for the games in which check binds.
func Algebraic(s *movegen.State, st movegen.Step) string { return algebraic(s, st, false) }

// algebraic tells a move from those that other dice might allow too, if anyDice is set.
func algebraic(s *movegen.State, st movegen.Step, anyDice bool) string {
	switch {
	case st.Type() == movegen.Pass:
		return "--"
	case !st.IsMove():
		return st.String()
	case st.Type() == movegen.Castle && st.To() > st.From():
		return "O-O" + checkMark(*s, st)
	case st.Type() == movegen.Castle:
		return "O-O-O" + checkMark(*s, st)
	}
	var text string
	captures := s.Army(s.Side().Other()).Has(st.To()) || st.Type() == movegen.EnPassant
	if k := st.Piece(); k != movegen.Pawn {
		text = kindLetters[k:k+1] + origin(s, st, anyDice)
	} else if captures {
		text = st.From().String()[:1]
	}
	if captures {
		text += "x"
	}
	text += st.To().String()
	if k := st.Promotion(); k != movegen.Pawn {
		text += "=" + kindLetters[k:k+1]
	}
	return text + checkMark(*s, st)
}

// Line returns legal steps for a person to read, a roll as its faces in brackets.
func Line(s movegen.State, steps []movegen.Step) string {
	words := make([]string, len(steps))
	for i, st := range steps {
		switch {
		case st.Type() == movegen.Roll:
			words[i] = "[" + Faces(st) + "]"
		case st.IsMove():
			words[i] = Algebraic(&s, st)
		default:
			words[i] = st.String()
		}
		s.Play(st)
	}
	return strings.Join(words, " ")
}

// Faces returns a roll's faces, such as "256".
func Faces(roll movegen.Step) string { return strings.TrimPrefix(roll.String(), "roll:") }

// origin returns as much of the square that a move leaves as tells it from the others.
func origin(s *movegen.State, move movegen.Step, anyDice bool) string {
	var rivals movegen.Bitboard
	if anyDice {
		rivals = movegen.Attacks(move.Piece(), move.To(), s.Occupied()) & s.Pieces(s.Side(), move.Piece())
	}
	for _, other := range s.AppendSteps(nil) {
		if other.IsMove() && other.Piece() == move.Piece() && other.To() == move.To() {
			rivals |= other.From().Bit()
		}
	}
	rivals &^= move.From().Bit()
	var sameFile, sameRank bool
	for rest := rivals; rest != 0; rest &= rest - 1 {
		sameFile = sameFile || rest.First().File() == move.From().File()
		sameRank = sameRank || rest.First().Rank() == move.From().Rank()
	}
	from := move.From().String()
	switch {
	case rivals == 0:
		return ""
	case !sameFile:
		return from[:1]
	case !sameRank:
		return from[1:]
	default:
		return from
	}
}

func checkMark(s movegen.State, move movegen.Step) string {
	if !s.Variant().Rules().Check { // spares playing the move
		return ""
	}
	s.Play(move)
	switch {
	case s.Ending() == movegen.Checkmate:
		return "#"
	case s.InCheck():
		return "+"
	default:
		return ""
	}
}
