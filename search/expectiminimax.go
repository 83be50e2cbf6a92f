package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// This file is the whole of expectiminimax below the root. Two kinds of node take turns:
//
//   - At a chance node dice are to be thrown. Its rolls are gathered into a fan of branches,
//     and its value is a formula of theirs, at its simplest their weighted mean.
//   - At a decision node the player picks the best turn of one branch.
//
// So the calls go round: afterTurn, chanceNode, narrow, searchBranch, then decisionNode or
// lastTurn, and afterTurn again.
//
// All of them search in a window, as alpha-beta does. A result at or below alpha is only an upper
// bound, and one at or above beta only a lower bound. Depth counts turns, the present one included.
// Each takes a frame, which is memory that it may use. Once w.stopped is set, results mean nothing.

// afterTurn returns the value, to the mover, of the state that a choice has led to.
func (w *worker) afterTurn(f *stackFrame, s *movegen.State, mover movegen.Color, depth int, alpha, beta eval.Value) eval.Value {
	switch {
	case s.Phase() == movegen.Over:
		return eval.ResultValue(s.Result(), mover)
	case s.Side() == mover: // the choice was a re-roll or a retraction, and the turn goes on
		return w.chanceNode(f, s, depth, alpha, beta)
	case depth > 1:
		return -w.chanceNode(f, s, depth-1, -beta, -alpha)
	case w.drawAtHorizon:
		return 0
	case w.tablebase != nil:
		return -w.tablebase.value(s)
	default:
		return -w.evaluator.AtLeast(s, -alpha)
	}
}

// chanceNode returns the value of a state to the player who is to roll.
func (w *worker) chanceNode(f *stackFrame, s *movegen.State, depth int, alpha, beta eval.Value) eval.Value {
	// Step 1. Give up if the time or the nodes are spent.
	if w.halted() {
		return 0
	}

	// Step 2. Just before a horizon only the king's fall matters, and its chance is counted without a search.
	if w.drawAtHorizon && depth == 1 && s.FirstRollDue() && !w.shape.Check {
		return w.turnBeforeHorizon(s)
	}

	// Step 3. Ask the table. Its two bounds settle the node if they meet, or lie outside the window.
	key := w.boundsKey(s, depth)
	lower, upper := w.table.bounds(key)
	if lower < beta && upper > alpha && lower < upper {
		// Step 4. Gather the rolls into branches, so that a turn which many rolls allow is searched once.
		w.spread(&f.fan, s)

		// Steps 5 and 6. Search the branches until the bounds settle the node.
		foundLower, foundUpper := w.narrow(f, s, depth, alpha, beta)
		if w.stopped {
			return 0
		}

		// Step 7. Keep the tighter of the old and the new bounds. Should a filter have made them disagree, the new prevail.
		lower = min(max(lower, foundLower), foundUpper)
		upper = max(min(upper, foundUpper), foundLower)
		w.table.storeBounds(key, depth, lower, upper)
	}
	if upper <= alpha {
		return upper
	}
	return lower
}

// narrow tightens the bounds of the frame's fan until they meet or leave the window. Each branch
// begins anywhere between a loss and a win. The formula never falls when a branch rises, so it
// turns the branches' lower bounds into one of the fan, and their upper bounds likewise.
func (w *worker) narrow(f *stackFrame, s *movegen.State, depth int, alpha, beta eval.Value) (lower, upper eval.Value) {
	fan, next, mover := &f.fan, f.next(), s.Side()
	if depth == 1 && w.trustsPrior(s) {
		return w.narrowByPrior(fan, next, mover, beta)
	}
	if depth == 1 && fan.formula == weightedMean {
		return w.narrowLastMean(fan, next, mover, alpha, beta)
	}

	// Step 5 (Star2). Probe one turn of each branch. The best turn is worth no less, and these
	// cheap lower bounds alone often reach beta.
	for n := 0; n < len(fan.branches) && beta < eval.Win; n++ {
		i := w.branchOrder(n, len(fan.branches))
		b := &fan.branches[i]
		switch {
		case fan.isSettled(i) || !b.state.IsToAct(mover):
		case depth == 1:
			fan.lower[i] = w.probeLastTurn(next, b)
		default:
			fan.lower[i] = w.decisionNode(next, &b.state, depth, eval.Loss, fan.betaOfBranch(i, beta), firstTurnOnly)
			if w.stopped || fan.value(fan.lower) >= beta {
				return fan.value(fan.lower), eval.Win
			}
		}
	}

	// Step 6 (Star1). Search each branch in the window that the others leave it: beyond that
	// window, the fan is beyond its own whatever the rest turn out to be.
	lower, upper = fan.value(fan.lower), fan.value(fan.upper)
	for n := 0; lower < beta && upper > alpha && lower < upper && !w.stopped; n++ {
		i := w.branchOrder(n, len(fan.branches))
		if fan.isSettled(i) {
			continue
		}
		branchAlpha, branchBeta := fan.lower[i], fan.upper[i]
		if depth > 1 { // just above the leaves, the bisection that finds the window costs more than it saves
			branchAlpha, branchBeta = fan.alphaOfBranch(i, alpha), fan.betaOfBranch(i, beta)
		}
		found := w.searchBranch(next, &fan.branches[i], mover, depth, branchAlpha, branchBeta)
		found = max(found, fan.lower[i]) // the turn that was probed may have been left out
		if found > branchAlpha {
			fan.lower[i] = found
			lower = fan.value(fan.lower)
		}
		if found < branchBeta {
			fan.upper[i] = found
			upper = fan.value(fan.upper)
		}
	}
	return lower, upper
}

// narrowLastMean is steps 5 and 6 for the commonest node of all: a weighted mean, just above the leaves.
// It keeps running sums in place of the formula. These, and the window, are multiplied by the fan's total weight.
func (w *worker) narrowLastMean(fan *fan, f *stackFrame, mover movegen.Color, alpha, beta eval.Value) (lower, upper eval.Value) {
	if w.shape.wide && beta < eval.Win {
		w.probeWide(fan, f, mover, beta)
	}
	for i := 0; i < len(fan.branches) && beta < eval.Win && !w.shape.wide; i++ {
		if b := &fan.branches[i]; !fan.isSettled(i) && b.state.IsToAct(mover) {
			fan.lower[i] = w.probeLastTurn(f, b)
		}
	}
	lowerSum, upperSum := fan.weightedSum(fan.lower), fan.weightedSum(fan.upper)
	alphaSum, betaSum := int64(alpha)*fan.total, int64(beta)*fan.total
	for n := 0; lowerSum < betaSum && upperSum > alphaSum && lowerSum < upperSum && !w.stopped; n++ {
		i := w.branchOrder(n, len(fan.branches))
		b, branchLower, branchUpper := &fan.branches[i], int64(fan.lower[i]), int64(fan.upper[i])
		if branchLower == branchUpper {
			continue
		}
		branchAlpha := max(branchUpper-divideUp(upperSum-alphaSum, b.weight), branchLower)
		branchBeta := min(branchLower+divideUp(betaSum-lowerSum, b.weight), branchUpper)
		found := int64(w.searchBranch(f, b, mover, 1, eval.Value(branchAlpha), eval.Value(branchBeta)))
		found = max(found, branchLower)
		if found > branchAlpha {
			lowerSum += b.weight * (found - branchLower)
		}
		if found < branchBeta {
			upperSum -= b.weight * (branchUpper - found)
		}
	}
	return eval.Value(lowerSum / fan.total), eval.Value(upperSum / fan.total)
}

// searchBranch returns the value of a branch's best turn.
func (w *worker) searchBranch(f *stackFrame, b *branch, mover movegen.Color, depth int, alpha, beta eval.Value) eval.Value {
	switch {
	case !b.state.IsToAct(mover): // the roll has ended the game, or retractions the turn
		return w.afterTurn(f, &b.state, mover, depth, alpha, beta)
	case depth > 1:
		return w.decisionNode(f, &b.state, depth, alpha, beta, everyTurn)
	default:
		return w.beginLastTurn(f, &b.state, w.killers.of(mover, b.roll), b.probed, alpha, beta)
	}
}

func (w *worker) beginLastTurn(f *stackFrame, s *movegen.State, killers []movegen.Step, probed movegen.Step, alpha, beta eval.Value) eval.Value {
	w.seen.reset()
	w.futility.middle.forget()
	return w.lastTurn(f, s, nil, killers, probed, alpha, beta)
}

// extent is how much of a decision node is searched.
type extent bool

const (
	everyTurn     extent = false
	firstTurnOnly extent = true // a probe, which finds a lower bound
)

// rankedTurns is how many of a branch's turns are put in order. Any more are
// searched as they come, which keeps memory bounded.
const rankedTurns = 48

// decisionNode returns the value of the best turn, above the last turn of the search.
// It leaves re-rolls and retractions to the fan.
func (w *worker) decisionNode(f *stackFrame, s *movegen.State, depth int, alpha, beta eval.Value, how extent) eval.Value {
	key, mover := s.Key(), s.Side()
	best := candidate{value: eval.Loss}
	try := func(f *stackFrame, end *movegen.State, c candidate) (goOn bool) {
		c.value = w.afterTurn(f, end, mover, depth, max(alpha, best.value), beta)
		if c.value > best.value {
			best = c
		}
		return best.value < beta && how == everyTurn && !w.stopped
	}

	// Step 8. Try the turn that the table remembers as the best here.
	hinted, hasHint := w.followHint(f, s, w.table.hint(key))
	goOn := !hasHint || try(f.next(), &f.state, hinted)

	// Step 9. Rank the other turns by their evaluation, and try the best of them in that order.
	hasUnranked := false
	if goOn {
		width := rankedTurns
		if how == firstTurnOnly {
			width = 1
		} else if w.treeWidth != 0 {
			width = w.treeWidth
		}
		hasUnranked = w.rank(f, s, depth, width)
		for i := 0; i < len(f.ranked) && goOn; i++ {
			if c := f.ranked[i]; c.key != hinted.key {
				end := w.follow(f, s, c.path)
				goOn = try(f.next(), end, c)
			}
		}
	}

	// Step 10. Try the rest as they come, unless this pass filters them out.
	filtered := hasUnranked && w.treeWidth != 0 && how == everyTurn
	if goOn && hasUnranked && w.treeWidth == 0 {
		w.walk(f.next(), s, nil, path{}, &turnWalk{visit: func(free *stackFrame, end *movegen.State, c candidate) bool {
			return holds(f.ranked, c.key) || try(free, end, c)
		}})
	}

	// Step 11. Remember the best turn for the next visit.
	if best.value > alpha && best.key != hinted.key && !w.stopped {
		w.table.storeHint(key, depth, hintOf(best.path))
	}
	if filtered {
		return max(best.value, nearlyLost) // a turn that was left out might have saved the game
	}
	return best.value
}

// nearlyLost keeps what a filter found from passing for a certain loss.
const nearlyLost = eval.Loss + eval.Win/1000

// lastTurn is decisionNode just above the leaves, where most nodes lie. Ranking its turns would
// cost as much as searching them, so it plays an action at a time, and calls itself for the rest of the turn.
// It leaves out the action probed, unless that is 0. Killers begins with that for this action of the turn.
func (w *worker) lastTurn(f *stackFrame, s *movegen.State, earlier *followedMoves, killers []movegen.Step, probed movegen.Step, alpha, beta eval.Value) eval.Value {
	if w.halted() {
		return eval.Loss
	}

	// Step 12. Put the likeliest action first: a good capture, or the killer, which was best after the same roll elsewhere.
	f.steps = s.AppendPlainActions(f.steps[:0])
	actions, mover, next, best := f.steps, s.Side(), &f.state, eval.Loss
	if probed == 0 {
		first := likeliest(s, actions, killers[0])
		actions[0], actions[first] = actions[first], actions[0]
	}

	f.followed.begin(earlier)
	pruner := w.newPruner(f, s, mostPlainActions-len(killers))
	for _, action := range actions {
		// Step 13. Skip what is known: the probe, and the same moves in another order.
		if action == probed || f.followed.repeats(action) {
			continue
		}

		// Step 14 (futility pruning, in play only). Skip a quiet move that has never gained enough to reach alpha.
		if pruner != nil {
			if ceiling := w.ceiling(pruner, action); ceiling < alpha {
				best = max(best, ceiling)
				continue
			}
		}

		// Step 15. Play the action. Then finish the turn, or evaluate the leaf.
		*next = *s
		w.play(next, action)
		var value eval.Value
		if next.IsToAct(mover) {
			f.followed.add(s, action)
			if w.shape.transposes && !w.seen.add(next.Key()) {
				continue
			}
			if earlier == nil {
				w.futility.beginTurn(action)
			}
			value = w.lastTurn(f.next(), next, &f.followed, killers[1:], 0, alpha, beta)
		} else {
			value = w.afterTurn(nil, next, mover, 1, alpha, beta)
		}
		if pruner != nil {
			w.noteGain(pruner, action, next, value)
		}

		// Step 16. An action that raises alpha becomes the killer, and one that reaches beta ends the node.
		best = max(best, value)
		if value > alpha {
			alpha, killers[0] = value, action
			if value >= beta {
				break
			}
		}
	}
	return best
}

// anyNode is chanceNode for any state in a game that goes on, one with offers too.
func (w *worker) anyNode(f *stackFrame, s *movegen.State, depth int) eval.Value {
	if s.Phase() == movegen.Rolling || !s.HasOffers() {
		return w.chanceNode(f, s, depth, eval.Loss, eval.Win)
	}
	best := eval.Loss
	w.walk(f, s, nil, path{}, &turnWalk{offers: true, visit: func(f *stackFrame, end *movegen.State, _ candidate) bool {
		best = max(best, w.afterTurn(f, end, s.Side(), depth, best, eval.Win))
		return best < eval.Win
	}})
	return best
}

// turnBeforeHorizon returns the value of a turn after which the game is called a draw, in a game without checkmate.
func (w *worker) turnBeforeHorizon(s *movegen.State) eval.Value {
	switch {
	case !w.shape.Retract:
		return eval.KingChance(s)
	case s.Pieces(s.Side(), movegen.King) == 0:
		return -eval.LastThrowLost
	default:
		return 0 // the throw after a king is taken would be another turn
	}
}
