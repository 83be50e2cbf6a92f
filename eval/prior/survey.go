package prior

import "github.com/alea-chess/alea/movegen"

// Survey is what the features of one state's moves have in common. The zero value is ready.
type Survey struct {
	// safety tells who attacks a square, and kingLines how it lies to either king. Their bits are listed where they are filled.
	safety, kingLines squareBits
	victims           squareBits // an enemy piece's kind plus one
	// shadows has, for a move in each direction, the dearest piece in the shadow that would follow: 1 for a pawn, to 4 for the king.
	shadows         [movegen.Headings]uint8
	us              movegen.Color
	king, enemyKing movegen.Square
	takesKing       bool
	danger          uint8 // 2 if the player's king is attacked, 1 if it could be after an anomaly, and else 0
	room, enemyRoom uint8 // the safe squares beside each king, up to three
	officers        uint8 // a bit each for whether the player has a knight, a bishop and a rook
	phase           uint
	// These are the rows of placeTable and offsetTable for the player, and for either king.
	placeOf, offsetOf, enemyOffsetOf [64]uint8

	features Features // of the move last scored
}

// army is one side's pieces.
type army struct{ pawns, knights, bishops, rooks, queens movegen.Bitboard }

func armyOf(s *movegen.State, c movegen.Color) army {
	return army{s.Pieces(c, movegen.Pawn), s.Pieces(c, movegen.Knight), s.Pieces(c, movegen.Bishop), s.Pieces(c, movegen.Rook), s.Pieces(c, movegen.Queen)}
}

// lines are what a knight, a bishop and a rook would attack.
type lines struct{ jumps, diagonal, straight movegen.Bitboard }

func linesFrom(sq movegen.Square, occupied movegen.Bitboard) lines {
	return lines{movegen.Reach(movegen.Knight, sq), movegen.BishopAttacks(sq, occupied), movegen.RookAttacks(sq, occupied)}
}

// ofKindsIn returns the lines of the kinds that an army has, which are all that a Call of Darkness can give its pieces.
func (l lines) ofKindsIn(a *army) movegen.Bitboard {
	return ifAny(a.knights, l.jumps) | ifAny(a.bishops, l.diagonal) | ifAny(a.rooks, l.straight)
}

// cover is the squares that a side attacks.
type cover struct{ once, twice movegen.Bitboard }

func (c cover) with(attacks movegen.Bitboard) cover {
	return cover{c.once | attacks, c.twice | c.once&attacks}
}

// read surveys a state in which a move is due.
func (v *Survey) read(s *movegen.State) {
	us, them, occupied := s.Side(), s.Side().Other(), s.Occupied()
	own, enemy := armyOf(s, us), armyOf(s, them)
	v.us, v.king, v.enemyKing = us, s.Pieces(us, movegen.King).First(), s.Pieces(them, movegen.King).First()
	v.officers = nonEmpty(own.knights) | nonEmpty(own.bishops)<<1 | nonEmpty(own.rooks)<<2
	v.phase = uint(min(phases-1, occupied.Count()/menInPhase))
	v.placeOf, v.offsetOf, v.enemyOffsetOf = placeTable[us&1], offsetTable[us&1][v.king&63], offsetTable[us&1][v.enemyKing&63]
	v.victims.fill(enemy.pawns|enemy.bishops|enemy.queens, enemy.knights|enemy.bishops, enemy.rooks|enemy.queens, 0, 0, 0, 0, 0)

	ours := v.ownCover(&own, occupied)
	attacked := v.readSafety(&enemy, ours, occupied)
	v.takesKing = ours.once.Has(v.enemyKing)
	v.room = uint8(min(3, (movegen.Reach(movegen.King, v.king) &^ s.Army(us) &^ attacked).Count()))
	v.enemyRoom = uint8(min(3, (movegen.Reach(movegen.King, v.enemyKing) &^ s.Army(them) &^ ours.once).Count()))
	v.readKingLines(&enemy, occupied)

	for h := range movegen.Heading(movegen.Headings) {
		shaded := h.Ray(v.enemyKing) & s.Army(us)
		v.shadows[h] = nonEmpty(shaded) + nonEmpty(shaded&^own.pawns) + nonEmpty(shaded&(own.queens|v.king.Bit())) + nonEmpty(shaded&v.king.Bit())
	}
}

func (v *Survey) ownCover(own *army, occupied movegen.Bitboard) cover {
	c := cover{once: movegen.PawnAttacks(v.us, own.pawns)}.with(movegen.Reach(movegen.King, v.king))
	for b := own.knights; b != 0; b &= b - 1 {
		c = c.with(movegen.Reach(movegen.Knight, b.First()))
	}
	for b := own.bishops | own.queens; b != 0; b &= b - 1 {
		c = c.with(movegen.BishopAttacks(b.First(), occupied))
	}
	for b := own.rooks | own.queens; b != 0; b &= b - 1 {
		c = c.with(movegen.RookAttacks(b.First(), occupied))
	}
	return c
}

// readSafety also finds the danger, and returns the squares that the enemy attacks.
func (v *Survey) readSafety(enemy *army, ours cover, occupied movegen.Bitboard) movegen.Bitboard {
	them, blockers := v.us.Other(), occupied&^v.king.Bit() // a king cannot hide behind itself
	byPawns := movegen.PawnAttacks(them, enemy.pawns)
	theirs := cover{once: byPawns}.with(movegen.Reach(movegen.King, v.enemyKing))
	var (
		byMinors, byRooks movegen.Bitboard
		called            lines
	)
	for b := enemy.knights | enemy.bishops | enemy.rooks; b != 0; b &= b - 1 {
		l, piece := linesFrom(b.First(), blockers), b&-b
		minor, rook := ifAny(enemy.knights&piece, l.jumps)|ifAny(enemy.bishops&piece, l.diagonal), ifAny(enemy.rooks&piece, l.straight)
		theirs, byMinors, byRooks = theirs.with(minor|rook), byMinors|minor, byRooks|rook
		called = lines{called.jumps | l.jumps, called.diagonal | l.diagonal, called.straight | l.straight}
	}
	for b := enemy.queens; b != 0; b &= b - 1 {
		theirs = theirs.with(movegen.Attacks(movegen.Queen, b.First(), blockers))
	}
	afterAnomaly := called.ofKindsIn(enemy) | movegen.PawnAttacks(them, enemy.pawns.Forward(them)&^occupied)
	v.safety.fill(ours.twice, theirs.once, afterAnomaly, byPawns, byMinors, byRooks, theirs.twice, ours.once)
	v.danger = max(2*nonEmpty(theirs.once&v.king.Bit()), nonEmpty(afterAnomaly&v.king.Bit()))
	return theirs.once
}

// readKingLines needs the danger. Parries are against the worst kind of it.
func (v *Survey) readKingLines(enemy *army, occupied movegen.Bitboard) {
	seen, checks := linesFrom(v.king, occupied), linesFrom(v.enemyKing, occupied)
	parries, pinned := v.blocks(occupied, enemy.bishops|enemy.queens, enemy.rooks|enemy.queens)
	callParries, callPinned := v.blocks(occupied, ifAny(enemy.bishops, enemy.knights|enemy.rooks), ifAny(enemy.rooks, enemy.knights|enemy.bishops))
	if v.danger == 2 {
		parries |= seen.jumps&enemy.knights | movegen.PawnAttacks(v.us, v.king.Bit())&enemy.pawns
	} else {
		parries = callParries | seen.jumps&ifAny(enemy.knights, enemy.bishops|enemy.rooks)
	}
	// A kind that the enemy lacks can appear where the move began.
	summons := (seen.jumps | seen.diagonal | seen.straight) &^ seen.ofKindsIn(enemy)
	pawnChecks := movegen.PawnAttacks(v.us.Other(), v.enemyKing.Bit())
	v.kingLines.fill(checks.jumps, checks.diagonal, checks.straight, pawnChecks|pawnChecks.Forward(v.us.Other()), parries, pinned, callPinned, summons)
}

// blocks returns the squares on which an attack of some sliders on the player's king can be stopped, and the pieces that now stop one.
func (v *Survey) blocks(occupied, diagonal, straight movegen.Bitboard) (parries, pinned movegen.Bitboard) {
	for b := movegen.Reach(movegen.Bishop, v.king)&diagonal | movegen.Reach(movegen.Rook, v.king)&straight; b != 0; b &= b - 1 {
		between := movegen.Between(v.king, b.First())
		if blockers := between & occupied; blockers == 0 {
			parries |= between | b&-b
		} else if blockers&(blockers-1) == 0 {
			pinned |= blockers
		}
	}
	return parries, pinned
}

func ifAny(pieces, squares movegen.Bitboard) movegen.Bitboard {
	if pieces == 0 {
		return 0
	}
	return squares
}

func nonEmpty(b movegen.Bitboard) uint8 { return uint8(ifAny(b, 1)) }
