package study

import (
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// decisiveScore is the expected score that the winner keeps once a game is decided.
const decisiveScore = 0.75

// course is how a game between equals went.
type course struct {
	White  outcome        `json:"white"`
	Ending movegen.Ending `json:"ending"` // 0 if it was broken off
	Turns  int            `json:"turns"`
	Passes int            `json:"passes"`
	Forced int            `json:"forced"`
	// Decided is how many turns were played before the winner's expected score reached
	// decisiveScore for good, and Lead is that score after each tenth of the turns. A draw has neither.
	Decided int         `json:"decided"`
	Lead    [10]float32 `json:"lead"`
}

// gameLog keeps the turns of a game.
type gameLog struct {
	judge *search.Searcher
	turns []turn
}

type turn struct {
	start      movegen.State
	luckBefore float64 // White's
	// free says that the player had a choice, and passed that the turn ended without a move.
	free, passed, acted bool
}

func (l *gameLog) watch(s movegen.State, steps []movegen.Step, luck float64) {
	if len(l.turns) == 0 || l.turns[len(l.turns)-1].start.Side() != s.Side() {
		l.turns = append(l.turns, turn{start: s, luckBefore: luck})
	}
	if t := &l.turns[len(l.turns)-1]; s.Phase() == movegen.Acting {
		t.acted, t.free, t.passed = true, t.free || !s.IsForced(), steps[len(steps)-1].Type() == movegen.Pass
	}
}

func (l *gameLog) course(end *movegen.State, white outcome) course {
	c := course{White: white, Ending: end.Ending()}
	for _, t := range l.turns {
		if !t.acted { // the last throw, which failed to bring back the king
			break
		}
		c.Turns++
		if t.passed {
			c.Passes++
		} else if !t.free {
			c.Forced++
		}
	}
	if c.White.Score == 0.5 || c.Turns == 0 {
		return c
	}
	winnerScore := func(turn int) float64 {
		s := l.turns[turn].start
		score := l.judge.Value(s, 0).Score()
		if s.Side().Win() != end.Result() {
			return 1 - score
		}
		return score
	}
	for c.Decided = c.Turns; c.Decided > 0 && winnerScore(c.Decided-1) >= decisiveScore; {
		c.Decided--
	}
	for tenth := range c.Lead {
		c.Lead[tenth] = float32(winnerScore(tenth * c.Turns / len(c.Lead)))
	}
	return c
}
