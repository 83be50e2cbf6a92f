package match

import (
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// ColorStanding is how an engine has done with one colour.
type ColorStanding struct {
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Score  float64 `json:"score"`
}

func (c *ColorStanding) add(points float64) {
	*[]*int{&c.Losses, &c.Draws, &c.Wins}[int(2*points)]++
	c.Score = (float64(c.Wins) + float64(c.Draws)/2) / float64(c.Wins+c.Draws+c.Losses)
}

// GameLength counts the turns of both players, those of the opening too.
type GameLength struct {
	Median   float64 `json:"median"`
	Mean     float64 `json:"mean"`
	Shortest int     `json:"shortest"`
	Longest  int     `json:"longest"`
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

// lengths holds the number of games of each length.
type lengths []int

func (l *lengths) add(turns int) {
	for len(*l) <= turns {
		*l = append(*l, 0)
	}
	(*l)[turns]++
}

// ranked returns the length of a game, counting from 0 for the shortest.
func (l lengths) ranked(rank int) (turns int) {
	for ; rank >= l[turns]; turns++ {
		rank -= l[turns]
	}
	return turns
}

// summary needs a game at least.
func (l lengths) summary() GameLength {
	games, sum := 0, 0
	for turns, count := range l {
		games, sum = games+count, sum+turns*count
	}
	return GameLength{float64(l.ranked((games-1)/2)+l.ranked(games/2)) / 2, float64(sum) / float64(games), l.ranked(0), len(l) - 1}
}
