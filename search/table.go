package search

import (
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/search/internal/pages"
)

// table is the transposition table. It holds both bounds of chance nodes, and
// hints for the choices below them.
type table struct {
	buckets    []bucket
	memory     []byte
	cleanup    runtime.Cleanup
	generation uint8
}

// bucket fills one cache line.
type bucket [4]entry

// entry's tag holds 48 bits of the key, the generation and the depth. Those bits
// of the key are XORed with a hash of the data, so a torn entry matches no key.
type entry struct{ tag, data atomic.Uint64 }

func check(key, data uint64) uint64 { return (key<<16 ^ data*spreadBits) >> 16 }

func newTable(mib int) (*table, error) {
	if mib < 1 || mib > math.MaxInt>>20 {
		return nil, fmt.Errorf("a table cannot have %d MiB", mib)
	}
	memory, err := pages.Allocate(mib << 20)
	if err != nil {
		return nil, fmt.Errorf("cannot have a table of %d MiB: %w", mib, err)
	}
	t := tableIn(memory)
	t.cleanup = runtime.AddCleanup(t, pages.Free, memory)
	return t, nil
}

func tableIn(memory []byte) *table {
	return &table{memory: memory, buckets: unsafe.Slice((*bucket)(unsafe.Pointer(&memory[0])), len(memory)/int(unsafe.Sizeof(bucket{})))}
}

func (t *table) release() {
	t.cleanup.Stop()
	pages.Free(t.memory)
	*t = table{}
}

// clear also brings a new table's pages in, which would otherwise cost a search its time.
func (t *table) clear() {
	clear(t.memory)
	t.generation = 0
}

// age begins a search, whose entries may replace those of earlier ones.
func (t *table) age() { t.generation++ }

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) prefetch(key uint64) { pages.Prefetch(unsafe.Pointer(t.bucket(key))) }

func (t *table) load(key uint64) (data uint64, ok bool) {
	b := t.bucket(key)
	for i := range b {
		if data := b[i].data.Load(); b[i].tag.Load()>>16 == check(key, data) {
			return data, true
		}
	}
	return 0, false
}

func (t *table) store(key uint64, depth int, data uint64) {
	b := t.bucket(key)
	victim, least := &b[0], math.MaxInt
	for i := range b {
		tag := b[i].tag.Load()
		if tag>>16 == check(key, b[i].data.Load()) {
			victim = &b[i]
			break
		}
		if worth := int(uint8(tag)) - 2*int(t.generation-uint8(tag>>8)); worth < least {
			victim, least = &b[i], worth
		}
	}
	victim.data.Store(data)
	victim.tag.Store(check(key, data)<<16 | uint64(t.generation)<<8 | uint64(depth))
}

// bounds returns what is known of a chance node's value.
func (t *table) bounds(key uint64) (lower, upper eval.Value) {
	if data, ok := t.load(key); ok {
		return eval.Value(data), eval.Value(data >> 32)
	}
	return eval.Loss, eval.Win
}

func (t *table) storeBounds(key uint64, depth int, lower, upper eval.Value) {
	t.store(key, depth, uint64(uint32(lower))|uint64(upper)<<32)
}

// hint returns the best turn found for a state, or 0.
func (t *table) hint(key uint64) hint {
	data, _ := t.load(key)
	return hint(data)
}

func (t *table) storeHint(key uint64, depth int, h hint) { t.store(key, depth, uint64(h)) }
