package match

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// outcome is all that the standings need of a pair. It is always taken from the games as they
// are written, so that a match, its resumption and a report of its file count the very same figures.
type outcome struct {
	engines   [2]int // the first has White in the first game
	variant   movegen.Variant
	results   [2][2]gameResult // by the pair's engine, then by game
	identical bool
	forfeits  []*forfeit
}

func outcomeOf(engines [2]int, games [2]*pgn.Game, judged bool) (*outcome, error) {
	o := &outcome{engines: engines, variant: games[0].Start.Variant()}
	o.identical = games[0].Result == games[1].Result && slices.Equal(games[0].Steps(), games[1].Steps())
	for i, g := range games {
		luck, err := strconv.ParseFloat(strings.TrimSpace(g.Tag(luckTag)), 64)
		if !judged {
			luck = 0
		} else if err != nil || math.IsNaN(luck) || math.Abs(luck) > float64(len(g.Entries)) {
			return nil, fmt.Errorf("the %s tag %.20q is no number that its rolls could bring", luckTag, g.Tag(luckTag))
		}
		points, turns, termination := eval.ResultValue(g.Result, movegen.White).Score(), turnsOf(g), terminationOf(g)
		o.results[i][i] = gameResult{points, luck, termination, movegen.White, turns}
		o.results[1-i][i] = gameResult{1 - points, -luck, termination, movegen.Black, turns}
		if isFault(termination) {
			o.forfeits = append(o.forfeits, forfeitIn(g, i))
		}
	}
	return o, nil
}

// terminationOf returns "" for a value that no match writes.
func terminationOf(g *pgn.Game) string {
	for _, known := range []string{normalEnd, adjudication, timeForfeit, infraction, abandoned} {
		if strings.EqualFold(strings.TrimSpace(g.Tag(terminationTag)), known) {
			return known
		}
	}
	return ""
}

func isFault(termination string) bool {
	return termination == timeForfeit || termination == infraction || termination == abandoned
}

// turnsOf counts the turns in which a player acted.
func turnsOf(g *pgn.Game) (turns int) {
	s, counted := g.Start, false
	for _, entry := range g.Entries {
		mover := s.Side()
		if !counted && entry.Step.Type() != movegen.Roll {
			turns, counted = turns+1, true
		}
		s.Play(entry.Step)
		counted = counted && s.Side() == mover
	}
	return turns
}
