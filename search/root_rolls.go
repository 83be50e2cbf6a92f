package search

import (
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// maxChoicesPerRoll bounds the memory of each roll's list.
const maxChoicesPerRoll = 1 << 12

// rollRoot is a root at which a roll is due. Every roll gets an exact value.
type rollRoot struct {
	w     *worker
	rolls []movegen.Step
	after []*choiceRoot // nil where the roll loses the game
}

func (w *worker) newRollRoot(s *movegen.State) *rollRoot {
	r := &rollRoot{w: w, rolls: s.AppendSteps(nil)}
	r.after = make([]*choiceRoot, len(r.rolls))
	for i, roll := range r.rolls {
		rolled := *s
		rolled.Play(roll)
		if rolled.Phase() == movegen.Acting {
			r.after[i] = w.newChoiceRoot(&rolled, 1, nil, maxChoicesPerRoll/w.threads.size())
		}
	}
	return r
}

func (r *rollRoot) search(p pass) bool {
	for n := range r.after {
		if after := r.after[r.w.branchOrder(n, len(r.after))]; after != nil && (!after.search(p) || r.w.stopped) {
			return false
		}
	}
	return true
}

func (r *rollRoot) report(p pass) Report {
	var total, sum int64
	for _, roll := range r.rolls {
		total += int64(roll.Ways())
	}
	report := Report{Depth: p.depth}
	for i, roll := range r.rolls {
		line := Line{Value: eval.Loss}
		if r.after[i] != nil {
			line = r.after[i].report(p).Lines[0]
		}
		sum += int64(roll.Ways()) * int64(line.Value)
		report.Rolls = append(report.Rolls, RollLine{Roll: roll, Chance: float64(roll.Ways()) / float64(total), Line: line})
	}
	followed := report.Rolls[lineRollIndex(r.rolls, func(i int) eval.Value { return report.Rolls[i].Value })]
	report.Lines = []Line{{Value: eval.Value(sum / total), PV: append([]movegen.Step{followed.Roll}, followed.PV...)}}
	return report
}

func (r *rollRoot) decided() bool {
	return !slices.ContainsFunc(r.after, func(after *choiceRoot) bool { return after != nil && !after.decided() })
}

func (r *rollRoot) narrowed() bool {
	return slices.ContainsFunc(r.after, func(after *choiceRoot) bool { return after != nil && after.narrowed() })
}

func (r *rollRoot) forced() bool { return false }

func (r *rollRoot) choiceRoots() (roots []*choiceRoot, weights []int) {
	for i, after := range r.after {
		if after != nil {
			roots, weights = append(roots, after), append(weights, r.rolls[i].Ways())
		}
	}
	return roots, weights
}
