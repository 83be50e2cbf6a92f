package eval

import (
	"github.com/alea-chess/alea/movegen"
)

// raid is the part of a position that decides how the player can reach the
// king. It is far cheaper to copy and to move in than a State.
type raid struct {
	pieces     [6]movegen.Bitboard // the player's
	own, enemy movegen.Bitboard
	// The squares where en passant is possible, and the pawns that may take there.
	epTargets, epPawns movegen.Bitboard
	king               movegen.Square // the enemy's
	side               movegen.Color
}

func newRaid(s *movegen.State) raid {
	us := s.Side()
	r := raid{own: s.Army(us), enemy: s.Army(us.Other()), king: enemyKing(s), side: us}
	for k := range r.pieces {
		r.pieces[k] = s.Pieces(us, movegen.Kind(k))
	}
	r.epTargets, r.epPawns = s.EnPassant()
	return r
}

// sights holds, for each kind, the squares from which it would attack a king.
type sights [6]movegen.Bitboard

func sightsOf(king movegen.Square, owner movegen.Color, occupied movegen.Bitboard) sights {
	diagonal, straight := movegen.BishopAttacks(king, occupied), movegen.RookAttacks(king, occupied)
	return sights{
		movegen.PawnAttacks(owner, king.Bit()), movegen.Reach(movegen.Knight, king),
		diagonal, straight, diagonal | straight, movegen.Reach(movegen.King, king),
	}
}

func (r *raid) sights() sights { return sightsOf(r.king, r.side.Other(), r.own|r.enemy) }

func (r *raid) attacks(sights *sights) bool { return r.directWays(sights) != 0 }

func (r *raid) toggle(k movegen.Kind, sq movegen.Square) {
	r.pieces[k] ^= sq.Bit()
	r.own ^= sq.Bit()
}

// move moves a piece, which arrives as a kind that may be new.
func (r *raid) move(was, becomes movegen.Kind, from, to movegen.Square) {
	r.toggle(was, from)
	r.toggle(becomes, to)
	r.enemy &^= to.Bit()
	r.epPawns &^= from.Bit()
	r.epTargets &^= to.Bit().Forward(r.side)
}

// targets returns where a piece can go, but for castling and en passant.
func (r *raid) targets(k movegen.Kind, from movegen.Square) movegen.Bitboard {
	if k == movegen.Pawn {
		return r.pawnTargets(from.Bit())
	}
	return movegen.Attacks(k, from, r.own|r.enemy) &^ r.own
}

func (r *raid) pawnTargets(pawns movegen.Bitboard) movegen.Bitboard {
	empty := ^(r.own | r.enemy)
	single := pawns.Forward(r.side) & empty
	return single | (single&r.side.Rank(2)).Forward(r.side)&empty | movegen.PawnAttacks(r.side, pawns)&r.enemy
}

// rarePawnMoves calls visit with the raid after each promotion and each capture en
// passant, other than one that takes the king.
func (r *raid) rarePawnMoves(visit func(raid)) {
	for pawns := r.pieces[movegen.Pawn] & r.side.Rank(6); pawns != 0; pawns &= pawns - 1 {
		for targets := r.pawnTargets(pawns&-pawns) &^ r.king.Bit(); targets != 0; targets &= targets - 1 {
			for k := movegen.Knight; k <= movegen.Queen; k++ {
				next := *r
				next.move(movegen.Pawn, k, pawns.First(), targets.First())
				visit(next)
			}
		}
	}
	for pawns := r.epPawns; pawns != 0; pawns &= pawns - 1 {
		targets := movegen.PawnAttacks(r.side, pawns&-pawns) & r.epTargets &^ (r.own | r.enemy)
		for ; targets != 0; targets &= targets - 1 {
			next, to := *r, targets.First()
			next.move(movegen.Pawn, movegen.Pawn, pawns.First(), to)
			next.enemy ^= to.Bit().Forward(r.side.Other())
			next.epTargets ^= to.Bit()
			visit(next)
		}
	}
}

// waysAfterCastling returns the direct ways that some castling leaves.
func (r *raid) waysAfterCastling(targets movegen.Bitboard) (found ways) {
	for ; targets != 0; targets &= targets - 1 {
		next, from, to := *r, r.pieces[movegen.King].First(), targets.First()
		rookFrom, rookTo := movegen.CastlingRook(to)
		next.move(movegen.King, movegen.King, from, to)
		next.move(movegen.Rook, movegen.Rook, rookFrom, rookTo)
		sights := next.sights()
		found |= next.directWays(&sights)
	}
	return found
}

// ways is a set of ways to take the king in one or two moves. Bit k stands for
// a capture by kind k at once, and after(j) shifts that behind a move by kind j.
type ways uint64

const wayCount = 7 * 6

func (w ways) after(first movegen.Kind) ways { return w << ((first + 1) * 6 & 63) }

func (r *raid) directWays(sights *sights) (found ways) {
	for k := range sights {
		if r.pieces[k]&sights[k] != 0 {
			found |= 1 << k
		}
	}
	return found
}

// shortWays returns the ways of one or two moves, castling aside. It may leave
// out or add ways that need all the dice of another way in the set.
func (r *raid) shortWays() ways {
	sights, occupied := r.sights(), r.own|r.enemy
	found := r.directWays(&sights)

	// One piece moves twice.
	for k := movegen.Pawn; k <= movegen.King; k++ {
		if r.reaches(k, r.pieces[k], sights[k]&^r.own) {
			found |= ways(1 << k).after(k)
		}
	}

	// One piece steps out of another's line.
	queens := r.pieces[movegen.Queen]
	sliders := movegen.Reach(movegen.Bishop, r.king)&(r.pieces[movegen.Bishop]|queens) |
		movegen.Reach(movegen.Rook, r.king)&(r.pieces[movegen.Rook]|queens)
	for ; sliders != 0; sliders &= sliders - 1 {
		line := movegen.Between(sliders.First(), r.king)
		if blocker := line & occupied; blocker&(blocker-1) == 0 && blocker&r.own != 0 {
			if k := r.kindAt(blocker); r.targets(k, blocker.First())&^line != 0 {
				found |= ways(1 << r.kindAt(sliders&-sliders)).after(k)
			}
		}
	}

	if r.pieces[movegen.Pawn]&r.side.Rank(6)|r.epPawns != 0 {
		r.rarePawnMoves(func(next raid) {
			sights := next.sights()
			found |= next.directWays(&sights).after(movegen.Pawn)
		})
	}
	return found
}

// reaches reports whether a piece of a kind on any of some squares could move to a post.
func (r *raid) reaches(k movegen.Kind, squares, posts movegen.Bitboard) bool {
	if k == movegen.Pawn {
		return r.pawnTargets(squares)&posts != 0
	}
	for ; squares != 0; squares &= squares - 1 {
		if from := squares.First(); movegen.Reach(k, from)&posts != 0 && movegen.Attacks(k, from, r.own|r.enemy)&posts != 0 {
			return true
		}
	}
	return false
}

func (r *raid) kindAt(square movegen.Bitboard) movegen.Kind {
	k := movegen.Pawn
	for r.pieces[k]&square == 0 {
		k++
	}
	return k
}
