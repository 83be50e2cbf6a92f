package search

import (
	"sync"
	"sync/atomic"
)

// threads are the workers of a search. The first worker keeps the time and reports;
// the helpers run until it dismisses them.
type threads struct {
	workers   []*worker
	helping   sync.WaitGroup
	dismissed atomic.Bool
	_         [64]byte // so that counting does not disturb those who read the above
	nodes     atomic.Uint64
}

func (t *threads) size() int { return len(t.workers) }

func (t *threads) resize(n int) {
	t.workers = make([]*worker, n)
	for id := range t.workers {
		t.workers[id] = &worker{threads: t, id: id}
	}
}

func (t *threads) start(work func(helper *worker)) {
	t.dismissed.Store(false)
	for _, helper := range t.workers[1:] {
		helper.stopped = false
		t.helping.Go(func() {
			work(helper)
			helper.totalNodes()
		})
	}
}

func (t *threads) dismiss() {
	t.dismissed.Store(true)
	t.helping.Wait()
}

// branchOrder returns which of a chance node's branches a worker takes nth. All
// search the same tree, but begin at different branches, and find in the table
// what the others have done. Where two meet in one branch, they part again below it.
func (w *worker) branchOrder(n, branches int) int {
	if w.id == 0 || w.playsOut {
		return n
	}
	i := (n + w.id/2*2*branches/w.threads.size()) % branches
	if w.id%2 == 1 {
		return branches - 1 - i
	}
	return i
}
