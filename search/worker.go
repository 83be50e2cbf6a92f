package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/prior"
	"github.com/alea-chess/alea/movegen"
)

// worker is one thread's part of a search.
type worker struct {
	table         *table
	tree          *tree // nil in expectiminimax
	threads       *threads
	id            int // among the threads; 0 for the one that reports
	weights       *eval.Weights
	evaluator     *eval.Evaluator
	shape         *shape
	drawAtHorizon bool       // leaves are draws, as in Limits.Horizon
	tablebase     *Tablebase // unless nil, it values the leaves
	constants     constants
	maxDepth      int
	treeWidth     int
	player        *rolloutPlayer // nil until it is needed
	playsOut      bool           // it plays games of a rollout, within a budget of its own
	likelyMoves   int            // unless 0, it evaluates only so many of the last turn's moves, by a prior

	top      stackFrame
	line     stackFrame // for the principal variation
	killers  killers
	futility futility
	survey   prior.Survey
	choices  []path // those that the prior leaves a player
	seen     keySet
	addSeen  func(key uint64) bool // seen.add, made once since that allocates

	budget   budget
	nodes    uint64
	counted  uint64 // of nodes, those that the other threads know of
	nextPoll uint64
	mayStop  bool // the first pass is done
	stopped  bool // values found from now on mean nothing
}

// stackFrame is the memory of one level of the recursion. A state kept in a local
// variable would escape to the heap.
type stackFrame struct {
	state    movegen.State
	steps    []movegen.Step
	ranked   []candidate
	deeper   *stackFrame
	fan      fan
	followed followedMoves
	pruner   pruner
}

func (f *stackFrame) next() *stackFrame {
	if f.deeper == nil {
		f.deeper = new(stackFrame)
	}
	return f.deeper
}

const (
	pollInterval = 256
	// firstPassNodes lets all but huge first passes finish whatever the limits,
	// so that even a search with no time plays sensibly.
	firstPassNodes = 2048
)

func (w *worker) prepare(t *table, weights *eval.Weights, limits Limits, b budget) {
	if w.weights != weights {
		w.weights, w.evaluator, w.addSeen = weights, eval.New(weights), w.seen.add
	}
	w.table, w.budget = t, b
	w.drawAtHorizon, w.maxDepth, w.treeWidth = limits.Horizon, limits.Depth, 0
	w.nodes, w.counted, w.nextPoll = 0, 0, 0
	w.mayStop, w.stopped, w.playsOut, w.likelyMoves = false, false, false, 0
}

// halted reports whether the search must unwind.
func (w *worker) halted() bool {
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	return w.stopped
}

func (w *worker) poll() {
	Yield()
	w.nextPoll = w.nodes + pollInterval
	total := w.nodes
	if !w.playsOut {
		total = w.totalNodes()
	}
	if w.budget.nodes > total {
		w.nextPoll = min(w.nextPoll, w.nodes+w.budget.nodes-total)
	}
	switch {
	case w.playsOut:
		w.stopped = w.budget.spent(total)
	case w.id != 0:
		w.stopped = w.threads.dismissed.Load()
	case (w.mayStop || w.nodes >= firstPassNodes) && w.budget.spent(total):
		w.stopped = true
	}
}

// totalNodes adds this worker's latest nodes to the threads', and returns the sum.
func (w *worker) totalNodes() uint64 {
	total := w.threads.nodes.Add(w.nodes - w.counted)
	w.counted = w.nodes
	return total
}

// play plays an action, which is what counts as a node.
func (w *worker) play(s *movegen.State, action movegen.Step) {
	w.nodes++
	s.Play(action)
}
