package search

import (
	"sync"
	"sync/atomic"
)

// crew is the threads of a search. The first worker keeps the time and reports;
// the helpers run until it dismisses them.
type crew struct {
	workers   []*worker
	helping   sync.WaitGroup
	dismissed atomic.Bool
	_         [64]byte // so that counting does not disturb those who read the above
	nodes     atomic.Uint64
}

func (c *crew) size() int { return len(c.workers) }

func (c *crew) resize(n int) {
	c.workers = make([]*worker, n)
	for seat := range c.workers {
		c.workers[seat] = &worker{crew: c, seat: seat}
	}
}

func (c *crew) start(work func(helper *worker)) {
	c.dismissed.Store(false)
	for _, helper := range c.workers[1:] {
		helper.stopped = false
		c.helping.Go(func() {
			work(helper)
			helper.totalNodes()
		})
	}
}

func (c *crew) dismiss() {
	c.dismissed.Store(true)
	c.helping.Wait()
}

// branchOrder returns which of a chance node's branches a worker takes nth. All
// search the same tree, but begin at different branches, and find in the table
// what the others have done. Where two meet in one branch, they part again below it.
func (w *worker) branchOrder(n, branches int) int {
	if w.seat == 0 {
		return n
	}
	i := (n + w.seat/2*2*branches/w.crew.size()) % branches
	if w.seat%2 == 1 {
		return branches - 1 - i
	}
	return i
}
