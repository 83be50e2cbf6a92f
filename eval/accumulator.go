package eval

import (
	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// accumulator holds the sums over the pieces, threats and terms of the board that it last followed. It follows
// a board by its difference from the last, so that no kind of step needs code here.
type accumulator struct {
	boards [8]movegen.Bitboard // of the kinds, then the colours
	// contests tell all threats: the pieces that each kind attacks, and those that are defended. The assembly has an order of its own.
	contests [8]movegen.Bitboard
	victims  movegen.Bitboard // the pieces that are attacked
	sums     [][2]layer.Row   // by bank and role
	// threatSum is that of classical.threats, and placement what the player's pieces are worth where they stand, less the opponent's.
	threatSum int64
	placement int32
	view      view
	// A piece's square, XORed with these, indexes squareRows for each layer.
	squareViews [2]uint16
	// targets has, by the top four bits of a threat, what its square is XORed with to give its row among rowTargets.
	targets [threatCount >> attackerShift]uint16
	terms   [2 * sideTerms]layer.Pair
	kinds   [64]uint8 // on each occupied square
	pieces  [64]pieceRows
	threats [64]threatRows
}

// view is what the rows of a board depend on, beside the board.
type view struct {
	king, enemyKing movegen.Square
	player          movegen.Color
}

// whitePieces and blackPieces follow the kinds in accumulator.boards.
const whitePieces, blackPieces = 6, 7

// pieceRows holds a piece's row, and that of its offset from the king.
type pieceRows struct{ placed, nearKing layer.Pair }

// threatRows holds a threat's merged row and that of its target, and its entry in classical.threats.
type threatRows struct {
	merged, target layer.Pair
	weight         int64
}

// accumulators has one for each player and place of the kings, as far as those lie close together. A king's
// move changes every piece's offset, but a search has mostly just met a like board with the king there.
type accumulators [2 * 16 * 16]*accumulator

// accumulatorFor returns the accumulator that is to follow a state.
func (e *Evaluator) accumulatorFor(s *movegen.State) *accumulator {
	v := view{player: s.Side()}
	if e.seesKings {
		v = viewOf(s)
	}
	slot := &e.accumulators[int(v.player&1)<<8|int(kingPlaces[v.king])<<4|int(kingPlaces[v.enemyKing])]
	if a := *slot; a != nil && a.view == v {
		return a
	}
	if *slot == nil {
		*slot = new(accumulator)
	}
	(*slot).empty(e.network, v)
	return *slot
}

// kingPlaces differ for all squares of a rank, so for both castlings, and for any that are up to two steps apart.
var kingPlaces = func() (places [64]uint8) {
	for sq := range movegen.Square(64) {
		places[sq] = uint8(sq.File()+5*sq.Rank()) % 16
	}
	return places
}()

func viewOf(s *movegen.State) view {
	us := s.Side()
	return view{lowest(s.Pieces(us, movegen.King)), lowest(s.Pieces(us^1, movegen.King)), us}
}

// empty takes all pieces off, and has those to come seen in a view.
func (a *accumulator) empty(n *network, v view) {
	*a = accumulator{view: v, sums: a.sums[:0]}
	for i := range a.terms {
		a.terms[i] = layer.Pair{rowNothing, rowNothing}
	}
	kings := [2]movegen.Square{player: v.king, opponent: v.enemyKing}
	for role, king := range kings {
		c := v.player ^ movegen.Color(role)
		a.squareViews[role] = uint16(king.Relative(c))<<6 | uint16(movegen.Square(0).Relative(c))
	}
	for i := range a.targets {
		t := threat(i << attackerShift)
		a.targets[i] = uint16(t.targetRow(edgeMirror(kings[t.attacker()^1]).Relative(v.player)) - rowTargets)
	}
	if n == nil {
		return
	}
	for _, b := range n.banks {
		a.sums = append(a.sums, [2]layer.Row{b.rows[rowBias], b.rows[rowBias]})
	}
}

// followPieces lists the rows by which a board's pieces differ from the last, and returns their squares.
func (a *accumulator) followPieces(e *classical, s *movegen.State, into *picks) movegen.Bitboard {
	white, black := s.Army(movegen.White), s.Army(movegen.Black)
	changed, was := black^a.boards[blackPieces], a.boards[whitePieces]|a.boards[blackPieces]
	for k := movegen.Pawn; k <= movegen.King; k++ {
		pieces := s.Pieces(movegen.White, k) | s.Pieces(movegen.Black, k)
		changed, a.boards[k] = changed|(pieces^a.boards[k]), pieces
	}
	a.boards[whitePieces], a.boards[blackPieces] = white, black
	into.Added.Count, into.Removed.Count = 0, 0
	for left := changed & was; left != 0; left &= left - 1 {
		a.placement -= a.pieces[lowest(left)].list(e, &into.Removed)
	}
	for came := changed & (white | black); came != 0; came &= came - 1 {
		sq := lowest(came)
		k, piece := s.KindAt(sq), &a.pieces[sq]
		for role, view := range a.squareViews {
			// Each layer's own side counts as White.
			c, seen := movegen.Color(black>>sq&1)^a.view.player^movegen.Color(role), view^uint16(sq)
			piece.placed[role] = pieceRow(c, k, movegen.Square(seen%64))
			piece.nearKing[role] = firstNearKingRow(c, k) + uint16(offsetsFromKing[seen/64%64][seen%64])
		}
		a.kinds[sq] = uint8(k)
		a.placement += piece.list(e, &into.Added)
	}
	return changed
}

// list adds a piece's rows to a list, and returns what the piece is worth to the player.
func (p *pieceRows) list(e *classical, l *layer.List) int32 {
	l.Add(p.placed)
	l.Add(p.nearKing)
	return e.pieces[p.placed[player]%pieceRowSpace]
}

// followThreats lists the rows by which a board's threats differ from the last. Most outlast a move.
// It takes the squares on which the pieces have changed.
func (a *accumulator) followThreats(e *classical, info *evalInfo, changed movegen.Bitboard) {
	ours, theirs, victims := &info.sides[player], &info.sides[opponent], info.victims()
	for k := range ours.attacks {
		attacked := ours.attacks[k]&theirs.own | theirs.attacks[k]&ours.own
		changed, a.contests[k] = changed|(attacked^a.contests[k]), attacked
	}
	defended := ours.all&ours.own | theirs.all&theirs.own
	changed, a.contests[len(ours.attacks)] = changed|(defended^a.contests[len(ours.attacks)]), defended
	for gone := changed & a.victims; gone != 0; gone &= gone - 1 {
		a.threatSum -= a.threats[lowest(gone)].list(&info.picks.Removed)
	}
	for came := changed & victims; came != 0; came &= came - 1 {
		sq := lowest(came)
		t, rows := info.threatOn(a, sq), &a.threats[sq]
		target := rowTargets + (a.targets[t>>attackerShift] ^ uint16(sq))
		*rows = threatRows{layer.Pair{t.mergedRow(player), t.mergedRow(opponent)}, layer.Pair{target, rowNothing}, e.threats[t]}
		a.threatSum += rows.list(&info.picks.Added)
	}
	a.victims = victims
}

// list adds a threat's rows to a list, and returns its weight.
func (t *threatRows) list(l *layer.List) int64 {
	l.Add(t.merged)
	l.Add(t.target)
	return t.weight
}

// followTerm lists the rows of one of a side's terms, if that has changed.
func (a *accumulator) followTerm(role, place, term int, into *picks) {
	if was, now := &a.terms[role*sideTerms+place], termRows(role, term); *was != now {
		into.Removed.Add(*was)
		into.Added.Add(now)
		*was = now
	}
}
