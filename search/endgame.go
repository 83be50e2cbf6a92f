package search

import (
	"slices"
	"sync"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// bareKings stands for the third man's kind where there is none.
const bareKings = movegen.King

// endgame holds the exact values of two kings and one more man, for the player
// at the start of a turn. The man's owner counts as White.
type endgame struct {
	kind movegen.Kind
	// turnable is whether the board can be turned as well as mirrored.
	turnable bool
	layers   [][]eval.Value // by the clock, then by index
	// exits holds the endgames that a turn can lead to, as far as it can reach into them.
	exits [bareKings + 1]*endgame
}

// thirdMan returns the kind and the owner of the one man beside the kings.
func thirdMan(s *movegen.State) (kind movegen.Kind, owner movegen.Color, sq movegen.Square) {
	for c := movegen.White; c <= movegen.Black; c++ {
		if man := s.Army(c) &^ s.Pieces(c, movegen.King); man != 0 {
			return s.KindAt(man.First()), c, man.First()
		}
	}
	return bareKings, s.Side(), 0
}

// The lone king is brought onto the left half of the board, and if that can be turned, into the triangle a1-d1-d4.
var (
	triangle        = []movegen.Square{0, 1, 2, 3, 9, 10, 11, 18, 19, 27}
	indexInTriangle = [28]int{1: 1, 2: 2, 3: 3, 9: 4, 10: 5, 11: 6, 18: 7, 19: 8, 27: 9}
)

func (e *endgame) loneKingSquares() int {
	if e.turnable {
		return len(triangle)
	}
	return 32
}

func (e *endgame) manSquares() int {
	if e.kind == bareKings {
		return 1
	}
	return 64
}

func (e *endgame) size() int { return 2 * e.loneKingSquares() * 64 * e.manSquares() }

func (e *endgame) index(s *movegen.State, owner movegen.Color, man movegen.Square) int {
	lone, king := s.Pieces(owner.Other(), movegen.King).First(), s.Pieces(owner, movegen.King).First()
	flip := movegen.Square(0).Relative(owner)
	if lone.File() >= 4 {
		flip ^= 7
	}
	if e.turnable && (lone^flip).Rank() >= 4 {
		flip ^= 56
	}
	lone, king, man = lone^flip, king^flip, man^flip
	place := lone.Rank()*4 + lone.File()
	if e.turnable {
		if lone.Rank() > lone.File() {
			lone, king, man = transposed(lone), transposed(king), transposed(man)
		}
		place = indexInTriangle[lone]
	}
	return ((int(s.Side()^owner)*e.loneKingSquares()+place)*64+int(king))*e.manSquares() + int(man)%e.manSquares()
}

func transposed(sq movegen.Square) movegen.Square { return sq>>3 | sq&7<<3 }

// squares is the inverse of index.
func (e *endgame) squares(index int) (side movegen.Color, lone, king, man movegen.Square) {
	man, index = movegen.Square(index%e.manSquares()), index/e.manSquares()
	king, index = movegen.Square(index%64), index/64
	place := index % e.loneKingSquares()
	lone = movegen.Square(place/4*8 + place%4)
	if e.turnable {
		lone = triangle[place]
	}
	return movegen.Color(index / e.loneKingSquares()), lone, king, man
}

// value returns that of a state which a turn in this endgame has led to, and in which the game goes on.
func (e *endgame) value(s *movegen.State) eval.Value {
	kind, owner, man := thirdMan(s)
	exit := e.exits[kind]
	return exit.layers[s.Clock()][exit.index(s, owner, man)]
}

// hasEndgame reports whether a state has three men or two, in a game where no piece can be added.
func hasEndgame(s *movegen.State, rules *movegen.Rules) bool {
	return s.Occupied().Count() <= 3 && s.Phase() != movegen.Over && s.Symmetric() && rules.Family != movegen.Anomalies && !rules.Retract
}

// endgames holds those that were last asked for, for all Searchers.
var endgames struct {
	sync.Mutex
	recent []*endgameOrder // oldest first
	// solving lets one be solved at a time, to bound the memory and the processors that it takes.
	solving sync.Mutex
}

const mostEndgameBytes = 256 << 20

// endgameOrder is an endgame that is solved, or will be when done is closed.
type endgameOrder struct {
	fingerprint uint64
	*endgame
	done chan struct{}
}

func (o *endgameOrder) solved() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

// orderEndgame returns an endgame, and begins to solve it in the background if that has not been begun.
func orderEndgame(v movegen.Variant, kind movegen.Kind) *endgameOrder {
	endgames.Lock()
	defer endgames.Unlock()
	o := &endgameOrder{fingerprint: v.Fingerprint()}
	if i := slices.IndexFunc(endgames.recent, func(old *endgameOrder) bool { return old.fingerprint == o.fingerprint && old.kind == kind }); i >= 0 {
		o = endgames.recent[i]
	} else {
		o.endgame, o.done = &endgame{kind: kind, turnable: kind != movegen.Pawn && v.Rules().Family != movegen.Cascades}, make(chan struct{})
		held, _ := movegen.ParseVariant(v.Spec()) // the caller holds it now, but may not for long
		go func() {
			defer close(o.done)
			defer held.Release()
			o.solve(held)
			endgames.Lock()
			defer endgames.Unlock()
			endgames.recent = withNewest(endgames.recent, o)
		}()
	}
	endgames.recent = withNewest(endgames.recent, o)
	return o
}

// withNewest puts an order last, and drops the oldest that do not fit. One that is
// unsolved stays, or the endgames that it waits for would push it out and it would be begun again.
func withNewest(recent []*endgameOrder, newest *endgameOrder) []*endgameOrder {
	recent = append(slices.DeleteFunc(recent, func(o *endgameOrder) bool { return o == newest }), newest)
	bytes := 0
	for i, o := range slices.Backward(recent) {
		bytes += o.size() * movegen.DrawClock * 4
		if bytes > mostEndgameBytes && o.solved() {
			recent = slices.Delete(recent, i, i+1)
		}
	}
	return recent
}

// UseEndgames lets a search of three men or two, with no limit on its depth and no
// handicap, give exact values. They are worked out when first needed, in some
// seconds, and a search waits for them as long as its limits leave time.
func (s *Searcher) UseEndgames(use bool) { s.endgames = use }

// awaitEndgame returns the state's endgame, or nil if the search has to do without.
func awaitEndgame(s *movegen.State, b *budget) *endgame {
	kind, _, _ := thirdMan(s)
	order := orderEndgame(s.Variant(), kind)
	for poll := time.NewTicker(time.Millisecond); ; {
		if order.solved() {
			return order.endgame
		}
		if b.halfSpent() {
			return nil
		}
		select {
		case <-order.done:
		case <-poll.C:
		}
	}
}
