package pgn

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// In chess a variation replaces the move before it. Here it may replace any step
// of that turn, the roll included, and takes the likeliest place from which it can be played.

// place is an entry that a variation may replace, and the state before it.
type place struct {
	entry *Entry
	state movegen.State
	next  *Entry // in the same line, or nil
}

func (p *place) isRoll() bool { return p.entry.Step.Type() == movegen.Roll }

// placeBranches reads the variations of a line that has been played. The turn holds the
// steps of its first turn that come before it.
func (r *replay) placeBranches(turn []place) {
	var (
		s, done = r.start, 0
		latest  *placed // of the variations that follow the same step
	)
	for _, b := range r.branches {
		if done < b.after {
			r.closeVariation(latest, done)
			latest = nil
		}
		for ; done < b.after; done++ {
			if len(turn) > 0 && turn[0].state.Side() != s.Side() {
				turn = nil
			}
			p := place{entry: &r.entries[done], state: s}
			if done+1 < len(r.entries) {
				p.next = &r.entries[done+1]
			}
			turn = append(slices.Clip(turn), p)
			s.Play(p.entry.Step)
		}
		if next := r.placeBranch(b, turn); next != nil {
			r.closeVariation(latest, done)
			latest, next.firstWord = next, len(r.remarks[done])
		} else if len(b.inner) > 0 { // the game stands without it, so it is kept as a comment
			r.remarks[done] = append(r.remarks[done], strings.Fields(b.asText())...)
		}
		r.remarks[done] = append(r.remarks[done], b.remarks...)
	}
	r.closeVariation(latest, done)
}

// placed is a variation that has found its entry.
type placed struct {
	entry     *Entry
	index     int
	inPlace   bool // it will be written where it stood, and not after an earlier move of the turn
	firstWord int  // of the comments that follow it, among those on the step before it
}

// closeVariation gives a variation the comments that have come since.
func (r *replay) closeVariation(p *placed, after int) {
	if p != nil && p.inPlace {
		p.entry.Variations[p.index].After = strings.Join(r.remarks[after][p.firstWord:], " ")
	}
}

// placeBranch returns nil for what cannot be played.
func (r *replay) placeBranch(b branch, turn []place) *placed {
	first := slices.IndexFunc(b.inner, func(t token) bool { return t.kind == rollToken || t.kind == wordToken })
	if first < 0 || (b.inner[first].kind == wordToken && !looksLikeStep(b.inner[first].text)) { // an aside in words
		return nil
	}
	var furthest *replay
	refusal := faultAt(b.line, "no step stands before it")
	if b.after == 0 {
		turn = nil
	}
	for _, try := range attempts(b.inner, first, turn) {
		variation := newReplay(turn[try.place].state, try.tokens)
		variation.slip, variation.habits = r.slip, r.habits
		fault := variation.run()
		if fault == nil && len(variation.entries) > 0 {
			return r.attach(variation, turn, try.place, b.number)
		}
		if fault != nil && (furthest == nil || len(variation.tokens)-variation.at < len(furthest.tokens)-furthest.at) {
			furthest, refusal = variation, fault
		}
	}
	r.warnings = append(r.warnings, faultAt(refusal.Line, "a variation is kept as a comment: %w", refusal.Err))
	return nil
}

type attempt struct {
	place  int
	tokens []token
}

// attempts lists the places of a turn for a variation, the likeliest first.
func attempts(tokens []token, firstStep int, turn []place) (list []attempt) {
	var rolls, actions []attempt // the latest first
	for i := len(turn) - 1; i >= 0; i-- {
		if turn[i].isRoll() {
			rolls = append(rolls, attempt{i, tokens})
		} else {
			actions = append(actions, attempt{i, tokens})
		}
	}
	opensTurn := slices.ContainsFunc(tokens[:firstStep], func(t token) bool { return t.kind == numberToken })
	if opensTurn {
		slices.Reverse(rolls)
		slices.Reverse(actions)
	}
	rollUnknown := len(turn) > 0 && turn[0].entry.RollUnknown
	switch {
	case tokens[firstStep].kind == rollToken:
		return rolls
	case rollUnknown && (opensTurn || len(actions) < 2):
		return slices.Concat(rolls, actions)
	case rollUnknown:
		// Another last move may need other dice, and so the whole turn again.
		var again []token
		for _, p := range turn[1 : len(turn)-1] {
			again = append(again, token{kind: wordToken, text: p.entry.Step.String(), line: tokens[0].line})
		}
		return slices.Concat(actions[:1], []attempt{{0, append(again, tokens...)}}, actions[1:], rolls)
	default:
		return slices.Concat(actions, rolls)
	}
}

// attach makes a line that has been played a variation at a place in a turn.
func (r *replay) attach(variation *replay, turn []place, at, order int) *placed {
	entry, before := turn[at].entry, turn[:at]
	if turn[at].next != nil && variation.onlyRepeatsRoll(entry) {
		variation.dropFirstEntry()
		entry, before = turn[at].next, turn[:at+1]
	}
	if t := variation.result; t != nil && t.text != "*" {
		variation.remark(t.text)
	}
	index := len(entry.Variations)
	entry.Variations = append(entry.Variations, Variation{})
	variation.placeBranches(before)
	line := variation.line()
	line.order = order
	entry.Variations[index] = line
	r.warnings = append(r.warnings, variation.warnings...)
	later := len(turn) - 1 - len(before) // steps between the entry and the variation's text
	return &placed{entry: entry, index: index, inPlace: later <= 0 || (later == 1 && entry.Step.Type() == movegen.Roll)}
}

// onlyRepeatsRoll reports whether a line begins with the very roll that it would replace, and says nothing of it.
func (r *replay) onlyRepeatsRoll(roll *Entry) bool {
	return roll.Step.Type() == movegen.Roll && len(r.entries) > 1 && reflect.DeepEqual(r.entries[0], Entry{Step: roll.Step, RollUnknown: roll.RollUnknown}) &&
		len(r.remarks[1]) == 0 && (len(r.branches) == 0 || r.branches[0].after > 1)
}

func (r *replay) dropFirstEntry() {
	r.start.Play(r.entries[0].Step)
	r.entries = r.entries[1:]
	remarks := map[int][]string{}
	for after, words := range r.remarks {
		remarks[max(0, after-1)] = append(remarks[max(0, after-1)], words...)
	}
	r.remarks = remarks
	for i := range r.branches {
		r.branches[i].after--
	}
}
