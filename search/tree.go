package search

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/dolthub/swiss"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// tree is the memory of Monte Carlo search. Its nodes are found by their key and
// never by a pointer, so that equal states share one, the next search finds those
// of this one, and any may be forgotten.
type tree struct {
	weights *eval.Weights
	room    int // bytes
	rootPly int

	mutex sync.RWMutex
	index *swiss.Map[uint64, *node]
	used  int
}

// node is a chance node, with a limb for each branch of its fan.
type node struct {
	limbs []limb
	ply   int32
	bytes int32
}

// limb is a branch in the tree.
type limb struct {
	edges []edge
	// rest is the evaluation of the best turn that has no edge, or a settled branch's value.
	rest   eval.Value
	weight float32 // its share in the node's value
	visits atomic.Uint32
}

// edge is a turn, with its value to the player who makes it.
type edge struct {
	path   path
	prior  float32
	value  atomic.Int32
	visits atomic.Uint32
	solved atomic.Bool // nothing below it is left to search
}

// indexBytes is about what a node costs in the index, when that has just grown.
const indexBytes = 48

func newTree(hashMiB int, weights *eval.Weights) *tree {
	// The collector lets garbage grow as large as the tree, and the allocator rounds up.
	return &tree{weights: weights, room: hashMiB << 20 / 5 * 2, index: swiss.NewMap[uint64, *node](1 << 10)}
}

func plyOf(s *movegen.State) int { return 2*s.MoveNumber() + int(s.Side()) }

// treeKey includes the counters, so that no state can be its own descendant.
func treeKey(s *movegen.State) uint64 {
	return s.Key() ^ (uint64(plyOf(s))<<32|uint64(s.Clock()))*0x9e3779b97f4a7c15
}

func (t *tree) find(key uint64) *node {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	n, _ := t.index.Get(key)
	return n
}

// add keeps a new node, unless another thread was first.
func (t *tree) add(key uint64, n *node, edges int) {
	n.bytes = int32(indexBytes + unsafe.Sizeof(*n) + uintptr(len(n.limbs))*unsafe.Sizeof(limb{}) + uintptr(edges)*unsafe.Sizeof(edge{}))
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.index.Has(key) {
		return
	}
	if t.used+int(n.bytes) > t.room {
		t.prune()
	}
	t.index.Put(key, n)
	t.used += int(n.bytes)
}

// prune forgets the turns that have been played and then the least visited
// nodes, until half the room is free. The edges above them keep their values.
func (t *tree) prune() {
	rank := func(n *node) int {
		if int(n.ply) < t.rootPly {
			return 0
		}
		return 1 + bits.Len32(n.visits())
	}
	var bytes [2 + 32]int
	t.index.Iter(func(_ uint64, n *node) bool {
		bytes[rank(n)] += int(n.bytes)
		return false
	})
	highest := 0
	for t.used -= bytes[0]; t.used > t.room/2; t.used -= bytes[highest] {
		highest++
	}
	kept := swiss.NewMap[uint64, *node](uint32(t.index.Count()))
	t.index.Iter(func(key uint64, n *node) bool {
		if rank(n) > highest {
			kept.Put(key, n)
		}
		return false
	})
	t.index = kept
}

func (n *node) visits() (sum uint32) {
	for i := range n.limbs {
		sum += n.limbs[i].visits.Load()
	}
	return sum
}

// value returns the best of the limb's turns, and whether no search can change it.
func (l *limb) value() (best eval.Value, solved bool) {
	best, solved = l.rest, true
	for i := range l.edges {
		best, solved = max(best, eval.Value(l.edges[i].value.Load())), solved && l.edges[i].solved.Load()
	}
	return best, solved || best == eval.Win
}

// neediest returns the index of the unsolved limb that is furthest behind its
// share of the visits, or -1. So rolls are stratified, not drawn.
func neediest(count int, limbAt func(int) *limb) (index int) {
	index, least := -1, float32(math.MaxFloat32)
	for i := range count {
		l := limbAt(i)
		if served := (float32(l.visits.Load()) + 0.5) / l.weight; served < least {
			if _, solved := l.value(); !solved {
				index, least = i, served
			}
		}
	}
	return index
}

// setEdges gives a limb its turns, which come best first.
func (l *limb) setEdges(edges []edge, turns []candidate, c *constants, isOver func(path) bool) {
	l.edges = edges
	for i, turn := range turns {
		e, behind := &edges[i], float32(turns[0].value-turn.value)/float32(c.value(priorWidth))
		// The conversion keeps a processor from fusing the two operations, and so from rounding otherwise.
		e.path, e.prior = turn.path, 1/(1+float32(behind*behind))
		e.value.Store(int32(turn.value))
		e.solved.Store(turn.value == eval.Win || turn.value == eval.Loss || (turn.value == 0 && isOver(turn.path)))
	}
}

// promising returns the unsolved edge with the best sum of value and promise
// among those worth at most a ceiling, or nil.
func (l *limb) promising(ceiling eval.Value, c *constants) (best *edge) {
	reach, highest := float32(c.value(exploration))*float32(math.Sqrt(float64(l.visits.Load()))), float32(-math.MaxFloat32)
	for i := range l.edges {
		e := &l.edges[i]
		value := eval.Value(e.value.Load())
		if score := float32(value) + reach*e.prior/float32(1+e.visits.Load()); score > highest && value <= ceiling && !e.solved.Load() {
			best, highest = e, score
		}
	}
	return best
}
