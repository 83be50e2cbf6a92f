package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// skill makes the errors of a weaker player. Such a player looks less far ahead, and
// is careless in a share of the turns that grows evenly with the handicap. So do the
// points lost, in any game. No one overlooks a win in hand.
type skill struct {
	state movegen.State
	seed  uint64
	lines int // that the caller asked for
}

const (
	levelsPerTurn = 7 // of looking ahead
	// A careless player misjudges each choice by less than mostMisjudgement, and counts only
	// the pieces, a pawn as naivePawn: so sees what a move takes but not what it leaves open.
	mostMisjudgement = eval.Win / 5
	naivePawn        = eval.Win / 16
)

// newSkill adapts the limits to a handicap, and returns nil unless this choice is a careless one.
func newSkill(s *movegen.State, limits *Limits) *skill {
	if limits.Handicap <= 0 || limits.Horizon || s.Phase() != movegen.Acting {
		return nil
	}
	level := max(0, MaxSkill-limits.Handicap)
	limits.Depth = min(limits.Depth, 1+level/levelsPerTurn)
	if rand.New(rand.NewPCG(limits.Seed, treeKey(s))).IntN(MaxSkill) < level {
		return nil
	}
	p := &skill{state: *s, seed: limits.Seed, lines: limits.MultiPV}
	limits.Depth, limits.MultiPV = 1, MaxMultiPV
	return p
}

// prefer puts the lines in the player's order. Their values stay the true ones.
func (p *skill) prefer(lines []Line) []Line {
	if p == nil {
		return lines
	}
	type opinion struct {
		Line
		worth int64
	}
	opinions := make([]opinion, len(lines))
	for i, line := range lines {
		opinions[i] = opinion{Line: line, worth: p.worth(line)}
	}
	slices.SortStableFunc(opinions, func(a, b opinion) int { return cmp.Compare(b.worth, a.worth) })
	preferred := make([]Line, min(p.lines, len(lines)))
	for i := range preferred {
		preferred[i] = opinions[i].Line
	}
	return preferred
}

func (p *skill) worth(line Line) int64 {
	end, mover := p.state, p.state.Side()
	for _, action := range line.Turn {
		end.Play(action)
	}
	if end.Result() == mover.Win() || end.Pieces(mover.Other(), movegen.King) == 0 {
		return 4*int64(eval.Win) + int64(line.Value)
	}
	var lead int64
	for k, pawns := range [...]int{1, 3, 3, 5, 9} {
		lead += int64(pawns * (end.Pieces(mover, movegen.Kind(k)).Count() - end.Pieces(mover.Other(), movegen.Kind(k)).Count()))
	}
	naive := max(int64(eval.Loss), min(lead*int64(naivePawn), int64(eval.Win)))

	// The error belongs to the position reached, so that it is the same in every report.
	rng := rand.New(rand.NewPCG(p.seed, treeKey(&end)))
	return naive + rng.Int64N(int64(mostMisjudgement)) - rng.Int64N(int64(mostMisjudgement))
}
