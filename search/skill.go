package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// skill makes the errors of a weaker player. Such a player looks less far ahead,
// misjudges each choice a little, and at the lowest levels sees what a move takes
// but not what it leaves open. No one overlooks a win in hand.
type skill struct {
	state movegen.State
	level int
	seed  uint64
	lines int // that the caller asked for
}

const (
	levelsPerTurn = 7 // of looking ahead
	sightedLevel  = 8 // from which threats count in full
	// skillLines is how many choices a player who looks ahead considers.
	skillLines = 6
	// mostMisjudgement bounds the error in a value at level 0.
	mostMisjudgement = eval.Win / 5
	// naivePawn is what the lowest levels take a pawn to be worth.
	naivePawn = eval.Win / 16
)

// newSkill adapts the limits to a handicap, and returns nil if there is none.
func newSkill(s *movegen.State, limits *Limits) *skill {
	if limits.Handicap <= 0 || limits.Exact || s.Phase() != movegen.Acting {
		return nil
	}
	p := &skill{state: *s, level: max(0, MaxSkill-limits.Handicap), seed: limits.Seed, lines: limits.MultiPV}
	limits.Depth, limits.MultiPV = min(limits.Depth, 1+p.level/levelsPerTurn), max(limits.MultiPV, skillLines)
	if p.level < levelsPerTurn {
		limits.MultiPV = MaxMultiPV
	}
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
		opinions[i] = opinion{line, p.worth(line)}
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
	sight := int64(min(p.level, sightedLevel))
	naive := max(int64(eval.Loss), min(lead*int64(naivePawn), int64(eval.Win)))
	worth := (sight*int64(line.Value) + (sightedLevel-sight)*naive) / sightedLevel

	// The error belongs to the position reached, so that it is the same in every pass.
	rng, handicap := rand.New(rand.NewPCG(p.seed, treeKey(&end))), int64(MaxSkill-p.level)
	size := int64(mostMisjudgement) * handicap * handicap / (MaxSkill * MaxSkill)
	return worth + rng.Int64N(size) - rng.Int64N(size)
}
