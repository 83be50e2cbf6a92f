package search

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/alea-chess/alea/eval"
)

// outcome is a value with whether it is solved: exact, whatever a search might
// add. The two share a word, so that no thread pairs an estimate with a proof.
type outcome struct{ word atomic.Int32 }

func (o *outcome) load() (value eval.Value, solved bool) {
	word := o.word.Load()
	return eval.Value(word >> 1), word&1 != 0
}

// The two kinds of value that are stored.
const proven, estimated = true, false

// store never replaces a proof. A certain win or loss is one.
func (o *outcome) store(value eval.Value, solved bool) {
	word := int32(value) << 1
	if solved || value == eval.Win || value == eval.Loss {
		word |= 1
	}
	for old := o.word.Load(); old&1 == 0 && !o.word.CompareAndSwap(old, word); {
		old = o.word.Load()
	}
}

// link is what a node knows of a record below it, which may since have been forgotten.
type link struct {
	outcome
	visits atomic.Uint32
}

// learn takes the value of the record below. One that was forgotten and made
// again knows less than the link, until it has had as many visits again.
func (l *link) learn(below *record, value eval.Value, solved bool) {
	if solved || value == eval.Win || value == eval.Loss || 2*(below.visits.Load()+1) > l.visits.Load() {
		l.store(value, solved)
	}
}

// chanceEdge is a branch of a chance node, with the value of its best turn. Its turns
// are listed in a decision only once a simulation goes there, as few ever do.
type chanceEdge struct {
	link
	weight float32 // its share in the node's value
}

// turnEdge is a turn, with its value to the player who makes it.
type turnEdge struct {
	link
	path  path
	prior float32
}

// turnsLeft stands for a decision's turns that have no edge, by the one that
// evaluates best. Its prior is 0 if there is none.
type turnsLeft struct {
	value eval.Value
	prior float32
}

const chanceEdgeBytes, turnEdgeBytes = unsafe.Sizeof(chanceEdge{}), unsafe.Sizeof(turnEdge{})

func recordBytes(count int, each uintptr) uintptr {
	return unsafe.Sizeof(record{}) + uintptr(count)*each
}

func (r *record) chanceEdges() []chanceEdge {
	return unsafe.Slice((*chanceEdge)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r))), r.count)
}

func (r *record) turnEdges() []turnEdge {
	return unsafe.Slice((*turnEdge)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r))), r.count)
}

// leastVisited returns the index of the unsolved branch that is furthest behind its
// share of the visits, or -1. So rolls are stratified, not drawn.
func leastVisited(branches []chanceEdge) (index int) {
	index, least := -1, float32(math.MaxFloat32)
	for i := range branches {
		a := &branches[i]
		if served := (float32(a.visits.Load()) + 0.5) / a.weight; served < least {
			if _, solved := a.load(); !solved {
				index, least = i, served
			}
		}
	}
	return index
}

// bestOf returns the value of a decision. It is solved only if no turn is left out.
func bestOf(edges []turnEdge, rest turnsLeft) (best eval.Value, solved bool) {
	best, solved = eval.Loss, rest.prior == 0
	if !solved {
		best = rest.value
	}
	for i := range edges {
		value, done := edges[i].load()
		best, solved = max(best, value), solved && done
	}
	return best, solved
}

// priorOf falls from 1 as a turn evaluates further below the best.
func (c *constants) priorOf(value, best eval.Value) float32 {
	behind := float32(best-value) / float32(c.value(priorWidth))
	// The conversion keeps a processor from fusing the two operations, and so from rounding otherwise.
	return 1 / (1 + float32(behind*behind))
}

// selectTurn returns the unsolved edge with the best sum of value and promise
// among those worth at most a ceiling. It returns nil if there is none, or if the
// turns that are left promise more.
func (c *constants) selectTurn(edges []turnEdge, rest turnsLeft, visits uint32, ceiling eval.Value) (best *turnEdge) {
	reach, highest := float32(c.value(exploration))*float32(math.Sqrt(float64(visits))), float32(-math.MaxFloat32)
	for i := range edges {
		e := &edges[i]
		value, solved := e.load()
		if score := float32(value) + reach*e.prior/float32(1+e.visits.Load()); score > highest && value <= ceiling && !solved {
			best, highest = e, score
		}
	}
	if rest.prior != 0 && float32(rest.value)+float32(reach*rest.prior) > highest {
		return nil
	}
	return best
}
