package search

import (
	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// branch is a set of turns among which the player chooses, with what is known of
// the best one's value.
type branch struct {
	state  movegen.State
	weight int64
	roll   movegen.Step // names the branch's killers; for a group it may be no real roll
	turn   path         // that of the lower bound, once the branch has been probed
	probed movegen.Step // that turn, if it is one action
	likely []path       // the turns that a prior leaves
}

// formula is how the values of a fan's branches make the value of the fan.
// Each is monotone in every branch, which is all that the pruning needs.
type formula uint8

const (
	weightedMean formula = iota
	kindGroups           // the groups that can move, then the pass
	rerolled             // every roll, then the retractions
	freeFiles            // the files that can be reached; any other roll takes the best
	betterOfTwo          // every roll, of which two are thrown
	secondThrow          // the same, once the first branch has been thrown
)

// fan is a chance node spread into branches. In most games many
// rolls and re-rolls share a branch, so that each turn is searched once.
type fan struct {
	branches     []branch
	lower, upper []eval.Value
	shape        *shape
	formula      formula
	movable      uint8 // the groups that have a branch
	total        int64
	rolls        []movegen.Step
	keys         []uint64
}

// spread fills the fan for a state where a roll is due, or one with nothing but
// plain turns, as when superperm answers a check without a roll.
func (w *worker) spread(f *fan, s *movegen.State) {
	f.branches, f.lower, f.upper, f.formula, f.total = f.branches[:0], f.lower[:0], f.upper[:0], weightedMean, 0
	f.shape, f.keys = w.shape, f.keys[:0]
	w.futility.last.forget()
	switch {
	case s.Phase() == movegen.Acting:
		f.add(s, 0)
	case w.shape.Family == movegen.Cascades:
		f.spreadFiles(s)
	case w.shape.Throws > 1:
		f.spreadThrows(s)
	case w.shape.groups != nil && s.FirstRollDue() && !s.LaysDie():
		f.spreadGroups(s)
	case w.shape.Reroll && s.FirstRollDue():
		f.spreadBeforeReroll(s)
		w.spreadRetractions(f, s)
	default:
		f.spreadRolls(s)
	}
}

// add appends the branch that a roll leads to; with no roll, the state itself.
func (f *fan) add(s *movegen.State, roll movegen.Step) *branch {
	n := len(f.branches)
	if n == cap(f.branches) {
		f.branches = append(f.branches, branch{})
	}
	f.branches, f.lower, f.upper = f.branches[:n+1], append(f.lower, eval.Loss), append(f.upper, eval.Win)
	b := &f.branches[n]
	b.state, b.roll, b.probed, b.weight = *s, roll, 0, 1
	if roll != 0 {
		b.state.Keep(roll)
		b.weight = int64(roll.Ways())
	}
	f.total += b.weight
	return b
}

// isSettled reports whether a branch's value is known.
func (f *fan) isSettled(i int) bool { return f.lower[i] == f.upper[i] }

// dropLast removes the latest branch, but leaves its weight in the total.
func (f *fan) dropLast() {
	n := len(f.branches) - 1
	f.branches, f.lower, f.upper = f.branches[:n], f.lower[:n], f.upper[:n]
}

// settleLast gives the latest branch a value that needs no search.
func (f *fan) settleLast(v eval.Value) { f.lower[len(f.lower)-1], f.upper[len(f.upper)-1] = v, v }

func (f *fan) spreadRolls(s *movegen.State) {
	f.rolls = s.AppendSteps(f.rolls[:0])
	winning := s.WinningRolls()
	for i, roll := range f.rolls {
		b := f.add(s, roll)
		if winning>>i&1 != 0 {
			f.settleLast(eval.Win)
		}
		if f.shape.rollsCoincide {
			f.mergeLast(b)
		}
	}
}

// spreadThrows has a branch for each roll, not for each pair. A throw that has been made comes first, with no weight of its own.
func (f *fan) spreadThrows(s *movegen.State) {
	f.formula = betterOfTwo
	for _, first := range s.Throws() {
		b := f.add(s, first)
		f.formula, f.keys, f.total, b.weight = secondThrow, append(f.keys, b.state.Key()), 0, 0
	}
	f.spreadRolls(s)
}

func (f *fan) mergeLast(last *branch) {
	key := last.state.Key()
	for i, earlier := range f.keys {
		if earlier == key {
			f.branches[i].weight += last.weight
			f.dropLast()
			return
		}
	}
	f.keys = append(f.keys, key)
}

func (f *fan) spreadFiles(s *movegen.State) {
	f.rolls = s.AppendSteps(f.rolls[:0])
	for _, roll := range f.rolls {
		if f.add(s, roll).state.DiceBlocked() {
			f.dropLast()
			f.formula = freeFiles
		}
	}
}

func (f *fan) spreadGroups(s *movegen.State) {
	sh, kinds := f.shape, ^movegen.KindSet(0)
	if sh.asksFirst {
		kinds = s.MovableKinds()
	}
	f.formula, f.movable = kindGroups, 0
	for i, g := range sh.groups {
		switch {
		case g.kinds&kinds == 0:
		case f.addGroup(s, g).state.DiceBlocked():
			f.dropLast()
		default:
			f.movable |= 1 << i
		}
	}
	if sh.waysOfAny[f.movable&63] < sh.allWays && f.movable&sh.fallbackGroups == 0 && !s.ThrowsAgain() {
		f.addGroup(s, sh.pass)
	}
}

// addGroup goes by a real roll where there is one, which then shares the branch's hints and killers.
func (f *fan) addGroup(s *movegen.State, g group) *branch {
	b := f.add(s, g.roll)
	if g.roll == 0 {
		b.state.Allow(g.kinds)
		b.roll = movegen.Step(g.kinds)
	}
	return b
}

func (f *fan) spreadBeforeReroll(s *movegen.State) {
	f.formula = rerolled
	kingless, winning := s.Pieces(s.Side(), movegen.King) == 0, s.WinningRolls()
	for i, roll := range f.shape.rolls {
		f.add(s, roll)
		if kingless {
			f.settleLast(eval.Loss)
		} else if winning>>i&1 != 0 {
			f.settleLast(eval.Win)
		}
	}
}

func (w *worker) spreadRetractions(f *fan, s *movegen.State) {
	moves := s.Retractable()
	if moves == 0 {
		return
	}
	for _, i := range rollsWithASix {
		w.play(&f.add(s, f.shape.rolls[i]).state, movegen.Retract.Step())
	}
	if moves == 2 {
		twice := &f.add(s, f.shape.rolls[rollsWithASix[5]]).state
		w.play(twice, movegen.Retract.Step())
		w.play(twice, movegen.Retract.Step())
	}
}
