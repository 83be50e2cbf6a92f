package match

import (
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// judgeDepths are as deep as each game allows at about a millisecond a roll.
var judgeDepths = map[movegen.Variant]int{
	movegen.Dice: 3, movegen.Bad3: 2, movegen.Bad2: 1, movegen.Bad2Retract: 1,
	movegen.Paranormal: 2, movegen.Superperm: 2, movegen.Triple: 1,
}

const judgeHashMiB = 2

// luck returns how much a roll raised White's expected score: its value less the
// mean over all rolls. The values depend on the position alone, so however wrong
// they are, luck has a mean of zero.
func luck(judge *search.Searcher, s *movegen.State, roll movegen.Step) float64 {
	rolled, depth := *s, judgeDepths[s.Variant()]
	rolled.Play(roll)
	gain := judge.Value(rolled, depth).Score() - judge.Value(*s, depth).Score()
	if s.Side() == movegen.Black {
		return -gain
	}
	return gain
}
