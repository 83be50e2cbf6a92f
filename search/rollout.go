package search

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/stats"
)

// Rollout says how to play choices out to the end of the game.
type Rollout struct {
	Games int // for each choice; at least 2
	// Depth is the turns that the players look ahead. With 0 it is RolloutDepth,
	// and in a game with anomalies they save time by looking only at the likeliest moves.
	Depth int
	Seed  uint64
}

// RolloutDepth returns the depth that suits a game's rollouts.
func RolloutDepth(v movegen.Variant) int {
	if v.Rules().Family == movegen.Spending { // whose turns are many
		return 1
	}
	return 2
}

// Outcome is what the games of a rollout make of a choice.
type Outcome struct {
	Games int     `json:"games"`
	Score float64 `json:"ev"` // with the luck taken off
	Error float64 `json:"se"` // the standard error
	// PlainScore and PlainError come from the bare results.
	PlainScore float64 `json:"plain_ev"`
	PlainError float64 `json:"plain_se"`
	// Loss is the distance to the best of the choices. They share their dice, so its
	// standard error comes from the differences game by game. Both are 0 for the best.
	Loss      float64 `json:"loss"`
	LossError float64 `json:"loss_se"`
}

// RollOut returns an Outcome for each of some choices in a state; an empty choice stands for the state itself.
// All are played on the same dice, and the outcomes are the same for any number of threads. It calls progress,
// unless that is nil, after each block of games. If the context ends, the outcomes are those of the blocks that
// were finished, and nil if there are none.
func (s *Searcher) RollOut(ctx context.Context, state movegen.State, choices []movegen.Turn, how Rollout, progress func([]Outcome)) (outcomes []Outcome) {
	defer runtime.KeepAlive(s.table)
	s.prepare(&state, Limits{}, newBudget(ctx, &state, Limits{}), expectiminimax)
	r := s.newRollout(&state, choices, how.Depth)
	r.seed, r.batchGames = how.Seed, 1
	for r.games < how.Games && r.playRound(min(blockGames, how.Games-r.games), 0) {
		if progress != nil {
			progress(r.outcomes())
		}
	}
	if r.games == 0 {
		return nil
	}
	return r.outcomes()
}

// rollout is the games that follow some choices.
type rollout struct {
	threads *threads
	chooser movegen.Color
	trials  []*trial // of the choices that are still played
	games   int      // that each of them has

	seed  uint64
	turns int // after which a game is broken off; 0 for never
	// batchGames are played on one thread, and share its table. They divide blockGames.
	batchGames int
}

// trial is the games that follow one choice.
type trial struct {
	start           movegen.State
	plain, adjusted []float64 // the results, and the same less their luck
}

// newRollout turns the workers, which must have been prepared, into players.
func (s *Searcher) newRollout(state *movegen.State, choices []movegen.Turn, depth int) *rollout {
	early, late := usualCare, usualCare
	usesPrior := depth == 0 && s.shape.Family == movegen.Anomalies
	if usesPrior {
		early, late = earlyCare, lateCare
	}
	for _, w := range s.threads.workers {
		if w.player == nil {
			w.player = newRolloutPlayer(w)
		}
		w.budget = s.threads.workers[0].budget
		w.playsOut, w.treeWidth, w.futility.on = true, 0, s.shape.hasFutility() && !usesPrior
		w.player.depth, w.player.early, w.player.late = cmp.Or(depth, RolloutDepth(state.Variant())), early, late
	}
	r := &rollout{threads: &s.threads, chooser: state.Side()}
	for _, choice := range choices {
		r.trials = append(r.trials, &trial{start: state.After(choice...)})
	}
	return r
}

// playRound adds games to every trial, within so many nodes unless that is 0. It reports whether it got
// through them; if not, it keeps the blocks that all trials have finished. Which thread takes a batch
// changes neither its games nor its nodes.
func (r *rollout) playRound(games int, nodes uint64) bool {
	batches := (games + r.batchGames - 1) / r.batchGames * len(r.trials)
	for _, t := range r.trials {
		t.resize(r.games + games)
	}
	var taken atomic.Int64
	finished := make([]bool, batches)
	work := func(w *worker) {
		w.budget.nodes = (nodes + uint64(batches) - 1) / uint64(batches) // each batch gets an equal part
		for n := int(taken.Add(1)) - 1; n < batches; n = int(taken.Add(1)) - 1 {
			finished[n] = r.playBatch(w.player, r.trials[n%len(r.trials)], r.games+n/len(r.trials)*r.batchGames, r.games+games)
		}
	}
	r.threads.start(work)
	work(r.threads.workers[0])
	r.threads.dismiss()

	unfinished := slices.Index(finished, false)
	if unfinished >= 0 {
		games = unfinished / len(r.trials) * r.batchGames / blockGames * blockGames
	}
	r.games += games
	for _, t := range r.trials {
		t.resize(r.games)
	}
	return unfinished < 0
}

func (t *trial) resize(games int) {
	more := max(0, games-len(t.plain))
	t.plain, t.adjusted = slices.Grow(t.plain, more)[:games], slices.Grow(t.adjusted, more)[:games]
}

// playBatch plays the games from first on, but none from end on, and reports whether it was not stopped.
func (r *rollout) playBatch(p *rolloutPlayer, t *trial, first, end int) bool {
	w := p.w
	w.totalNodes()
	w.nodes, w.counted = 0, 0
	if w.poll(); w.stopped {
		return false
	}
	p.forget()
	block := first / blockGames * blockGames
	p.dice.beginBlock(r.seed, block, min(blockGames, end-block))
	for game := first; game < min(first+r.batchGames, end) && !w.stopped; game++ {
		result, luck := p.play(&t.start, r.chooser, game-block, r.turns)
		t.plain[game], t.adjusted[game] = result, result-luck
	}
	return !w.stopped
}

func (t *trial) sum() float64 { return floats.Sum(t.adjusted) }

// lead returns by how much a trial is ahead of another in the games that both have, and the standard error of that.
func (t *trial) lead(other *trial) (lead, standardError float64) {
	differences := make([]float64, min(len(t.adjusted), len(other.adjusted)))
	for game := range differences {
		differences[game] = t.adjusted[game] - other.adjusted[game]
	}
	return stats.MeanAndError(differences)
}

func (r *rollout) outcomes() []Outcome {
	outcomes, best := make([]Outcome, len(r.trials)), 0
	for i, t := range r.trials {
		o := &outcomes[i]
		o.Games = r.games
		o.Score, o.Error = stats.MeanAndError(t.adjusted)
		o.PlainScore, o.PlainError = stats.MeanAndError(t.plain)
		o.Score = max(0, min(o.Score, 1))
		if o.Score > outcomes[best].Score {
			best = i
		}
	}
	for i, t := range r.trials {
		outcomes[i].Loss = outcomes[best].Score - outcomes[i].Score
		_, outcomes[i].LossError = r.trials[best].lead(t)
	}
	return outcomes
}
