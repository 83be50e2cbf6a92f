package movegen

import (
	"fmt"
	"slices"
	"strings"
)

// Describe returns the game's rules in words, a paragraph to a line.
func (v Variant) Describe() string {
	g := v.game
	var paragraphs []string
	switch g.Family {
	case OneMove:
		paragraphs = []string{g.describeDice(), g.describeOneMove(), g.describeSixes(), g.describeSpecialMoves()}
	case Spending:
		paragraphs = []string{g.describeDice(), spendingInWords, g.describeSixes(), g.describeSpecialMoves()}
	case Anomalies:
		paragraphs = []string{anomaliesInWords, either(g.LastingAnomalies,
			"What an anomaly changes on the board stays.",
			"After the turn a summoned piece leaves, changed pieces get their old kind back, and cursed pawns step back. A shadow's victim stays taken.",
		), "Pawns become queens. There is no castling or en passant."}
	case Cascades:
		paragraphs = []string{cascadesInWords, either(g.CheckStopsCascade,
			"A cascade stops as soon as the enemy king is attacked.", "A cascade goes on to an empty square or the edge, whatever it attacks.",
		), "There is no castling or en passant."}
	}
	paragraphs = append(paragraphs, g.describeEnd(), either(g.Start != chessStart, "The game begins from "+g.Start+".", ""))
	paragraphs = append(paragraphs, either(v == g.base, "This is ", "These are house rules for ")+g.base.Name()+", "+g.credit+".")
	return sentences("\n", paragraphs...)
}

const (
	spendingInWords = "Each die buys one move by a piece that it names, in any order, and a piece may move more than once. " +
		"Spend as many dice as you can, unless you take the king. If none can be spent, pass."
	anomaliesInWords = "Throw one die, resolve its anomaly, then move any piece.\nPawn's Curse: on a 1 your pawns advance a square and the enemy's retreat.\n" +
		"Call of Darkness: on a 2 your knights and bishops trade places, on a 3 your bishops and rooks, on a 4 your rooks and knights: all if they are equally many, otherwise one of each; " +
		"if you lack a kind, one appears where the last move began.\nPhantom: on a 5 bishops, rooks and queens may slide through pieces to an empty square.\n" +
		"King's Shadow: on a 6 your king's shadow falls in the direction of the last move, and removes an enemy piece in it."
	cascadesInWords = "Throw a die of eight faces, which names a file, counted from your left. Your move must land on it; if none can, move freely. " +
		"Only kings capture, and a king may change places with one of its own pieces other than a pawn. " +
		"A piece that lands just behind others cascades forward through them. In check there is no roll, cascade or exchange."
)

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// sentences joins those that are not empty.
func sentences(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func (g *game) describeDice() string {
	faces := make([]string, len(g.Faces))
	for i := range faces {
		faces[i] = fmt.Sprint(i+1, " ", g.kindsOf(die(i+1)).faceName())
	}
	return fmt.Sprintf("Throw %s. The faces are %s.", [...]string{1: "one die", 2: "two dice", 3: "three dice"}[g.Dice], strings.Join(faces, ", "))
}

func (g *game) describeOneMove() string {
	return sentences(" ",
		either(g.Dice == 1, "Move a piece that the die names.", "Move one piece that any of the dice names."),
		either(g.FreeDoubles, "When all the dice show the same face"+either(slices.Contains(g.Faces[:], ""), ", and it is not blank,", ",")+" any piece may move.", ""),
		either(g.ThrowAgain, "A roll that allows no move is thrown again; if no roll allows one, the game is over.", "If the roll allows no move, pass."),
	)
}

func (g *game) describeSixes() string {
	return sentences(" ",
		either(g.Reroll, either(g.Dice == 1, "After a 6 you may throw once more.", "With a 6 in your first throw you may throw once more: all the sixes, or all the other dice."), ""),
		either(g.Retract, "Such a 6 can instead undo the opponent's latest move, even one that took your king.", ""),
	)
}

func (g *game) describeSpecialMoves() string {
	castling := [...]string{
		NoCastling:          "There is no castling.",
		CastlingKing:        "Castling is a king's move.",
		CastlingKingOrRook:  "Castling takes a die for the king or for the rook.",
		CastlingKingAndRook: "Castling spends a die for the king and one for the rook.",
	}[g.Castling]
	safety := either(g.safeCastling, "The king may not castle out of, through or into an attack.", "Attacks do not hinder it.")
	enPassant := "En passant is as in chess."
	switch {
	case !g.EnPassant:
		enPassant = "There is no en passant."
	case g.CountsMoves:
		enPassant = "Every double step can be taken en passant at any point of the next turn, by a pawn that has not yet moved in it."
	case g.Family == Spending:
		enPassant = "En passant must be the turn's first move, and answer the opponent's last."
	}
	return sentences(" ", castling, either(g.Castling != NoCastling, safety, ""), enPassant,
		either(g.PromoteByFace, "A pawn may also promote to a piece that the roll names.", ""))
}

func (g *game) describeEnd() string {
	win := "There is no check: take the king to win."
	switch {
	case g.Family == Cascades:
		win = "Check, checkmate and stalemate are as in chess."
	case g.Check && g.ThrowAgain:
		win = "No move may leave your king attacked. Checkmate wins, and stalemate draws."
	case g.Check:
		win = "No move may leave your king attacked, unless it takes the other king. Checkmate wins, and stalemate draws. " +
			"A player in check whose roll allows no answer passes, and the opponent may then take the king and win."
	}
	return fmt.Sprintf("%s After %d %s without a capture or a pawn move the game is drawn.", win, DrawClock, either(g.CountsMoves, "moves", "turns"))
}
