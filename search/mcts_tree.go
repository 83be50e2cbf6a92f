package search

import (
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// tree is the memory of Monte Carlo search: records one after another in the
// table's pages, out of the collector's sight. A record is found by its key and
// never by a pointer, so that equal states share one, the next search finds those
// of this one, and any may be forgotten.
type tree struct {
	weights *eval.Weights
	rootPly int32
	// table is a small one for the first pass, which values re-rolls by expectiminimax.
	table *table

	index   []atomic.Uint32 // open addressing; a record's offset in words, or 0
	words   []uint64
	used    atomic.Int64 // of the words
	records atomic.Int64
	full    atomic.Bool // until it is compacted, between two passes
}

// record is the head of a chance node, followed by its branches, or of a decision, followed by its edges.
type record struct {
	key    uint64
	ply    atomic.Int32 // 0 once a wider decision has replaced it
	words  uint32       // its size, head and all
	visits atomic.Uint32
	count  uint32    // of branches or edges
	rest   turnsLeft // of a decision
}

const (
	indexShare = 16
	tableBytes = 32 << 10
	// keptPercent of the words, and of the index, survive when either is full.
	keptPercent = 70
)

func newTree(whole *table, weights *eval.Weights) *tree {
	small, memory := tableIn(whole.memory[:tableBytes]), whole.memory[tableBytes:]
	small.clear()
	size := int(min(uint64(len(memory)), 8*math.MaxUint32))
	indexBytes := size / indexShare &^ 7
	t := &tree{
		weights: weights,
		table:   small,
		index:   unsafe.Slice((*atomic.Uint32)(unsafe.Pointer(&memory[0])), indexBytes/4),
		words:   unsafe.Slice((*uint64)(unsafe.Pointer(&memory[indexBytes])), (size-indexBytes)/8),
	}
	clear(t.index)
	t.used.Store(1) // offset 0 stands for none
	return t
}

func plyOf(s *movegen.State) int32 { return int32(2*s.MoveNumber() + int(s.Side())) }

// treeKey includes the counters, so that no state can be its own descendant.
func treeKey(s *movegen.State) uint64 {
	return s.Key() ^ (uint64(plyOf(s))<<32|uint64(s.Clock()))*spreadBits
}

// decisionKey differs from treeKey, since a turn without a roll is both a node and its one decision.
func decisionKey(s *movegen.State) uint64 { return ^treeKey(s) }

func (t *tree) at(offset uint32) *record { return (*record)(unsafe.Pointer(&t.words[offset])) }

// slot returns the place of a key in the index, and the offset that it holds.
func (t *tree) slot(key uint64) (*atomic.Uint32, uint32) {
	i, _ := bits.Mul64(key, uint64(len(t.index)))
	for {
		if offset := t.index[i].Load(); offset == 0 || t.at(offset).key == key {
			return &t.index[i], offset
		}
		i++
		if i == uint64(len(t.index)) {
			i = 0
		}
	}
}

func (t *tree) find(key uint64) *record {
	if _, offset := t.slot(key); offset != 0 {
		return t.at(offset)
	}
	return nil
}

func (t *tree) mostRecords() int64 { return int64(len(t.index)) * 3 / 4 }

// allocate returns an empty record that nobody can find yet, or nil if the tree is full.
func (t *tree) allocate(key uint64, ply int32, count int, bytes uintptr) *record {
	words := int64(bytes+7) / 8
	for {
		start := t.used.Load()
		if start+words > int64(len(t.words)) || t.records.Load() >= t.mostRecords() {
			return nil
		}
		if t.used.CompareAndSwap(start, start+words) {
			t.records.Add(1)
			clear(t.words[start : start+words])
			r := t.at(uint32(start))
			r.key, r.words, r.count = key, uint32(words), uint32(count)
			r.ply.Store(ply)
			return r
		}
	}
}

// publish lets a record be found, in place of any with its key.
func (t *tree) publish(r *record) {
	offset := uint32((uintptr(unsafe.Pointer(r)) - uintptr(unsafe.Pointer(&t.words[0]))) / 8)
	for {
		if slot, old := t.slot(r.key); slot.CompareAndSwap(old, offset) {
			return
		}
	}
}

// compact forgets the turns that have been played and then the least visited
// records, the oldest first. No thread may be in the tree. If it is told to stop
// it forgets all that it has not come to, which takes no time.
func (t *tree) compact(stopped func() bool) {
	const pollRecords = 1 << 17 // a few milliseconds' worth
	rank := func(r *record) int {
		if r.ply.Load() < t.rootPly {
			return 0
		}
		return 1 + bits.Len32(r.visits.Load())
	}
	end := uint32(t.used.Load())
	var ofRank [2 + 32]int64
	for offset, n := uint32(1), 1; offset < end; offset, n = offset+t.at(offset).words, n+1 {
		if n%pollRecords == 0 && stopped() {
			break
		}
		ofRank[rank(t.at(offset))] += int64(t.at(offset).words)
	}
	// From here on ofRank holds the words of each rank that are to go.
	excess := int64(end) * (100 - keptPercent) / 100
	excess -= ofRank[0]
	for i := 1; i < len(ofRank); i++ {
		ofRank[i] = max(0, min(ofRank[i], excess))
		excess -= ofRank[i]
	}
	clear(t.index)
	kept, records := uint32(1), int64(0)
	for offset, n := uint32(1), 1; offset < end && (n%pollRecords != 0 || !stopped()); n++ {
		words, going := t.at(offset).words, &ofRank[rank(t.at(offset))]
		if *going > 0 {
			*going -= int64(words)
		} else {
			copy(t.words[kept:], t.words[offset:offset+words])
			t.publish(t.at(kept))
			kept, records = kept+words, records+1
		}
		offset += words
	}
	t.used.Store(int64(kept))
	t.records.Store(records)
}
