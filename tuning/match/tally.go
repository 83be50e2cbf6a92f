package match

import (
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/stats"
)

// tally accumulates a Standing, in memory that does not grow with the games.
type tally struct {
	counts        Standing
	raw, adjusted stats.Pairs
	lengths       lengths
}

func newTally() *tally { return &tally{adjusted: stats.Pairs{Adjusted: true}} }

// gameResult is a game from one engine's side.
type gameResult struct {
	points, luck float64
	termination  string
	color        movegen.Color
	turns        int
}

func adjustedScore(games [2]gameResult) float64 {
	return (games[0].points + games[1].points - games[0].luck - games[1].luck) / 2
}

func (t *tally) add(games [2]gameResult, identical bool) {
	for _, g := range games {
		*[]*int{&t.counts.Losses, &t.counts.Draws, &t.counts.Wins}[int(2*g.points)]++
		[2]*ColorStanding{&t.counts.AsWhite, &t.counts.AsBlack}[g.color].Add(g.points)
		t.lengths.add(g.turns)
		if g.points == 0 && isFault(g.termination) {
			t.counts.Forfeits++
			if g.termination == timeForfeit {
				t.counts.TimeLosses++
			}
		}
	}
	points := games[0].points + games[1].points
	t.counts.Games += 2
	t.counts.Pentanomial[int(2*points)]++
	t.raw.Add(points / 2)
	t.adjusted.Add(adjustedScore(games))
	if identical {
		t.counts.IdenticalPairs++
	}
}

func (t *tally) standing(judged bool) Standing {
	s := t.counts
	if s.Games > 0 {
		s.Score = s.Points() / float64(s.Games)
		s.WhiteScore, s.Turns = (s.AsWhite.Score+1-s.AsBlack.Score)/2, t.lengths.summary()
	}
	raw := t.raw.Strength()
	s.ScoreInterval, s.Elo, s.EloError, s.LOS = raw.Score.Interval(), raw.Elo, raw.EloError, raw.LOS
	if judged {
		e := t.adjusted.Strength()
		s.Adjusted = &Adjusted{
			AdjustedScore: e.Score.Value, AdjustedScoreInterval: e.Score.Interval(), AdjustedElo: e.Elo, AdjustedEloError: e.EloError, AdjustedLOS: e.LOS,
			VarianceFactor: t.raw.Variance() / t.adjusted.Variance(),
		}
	}
	return s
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
	return GameLength{
		Median: float64(l.ranked((games-1)/2)+l.ranked(games/2)) / 2, Mean: float64(sum) / float64(games), Shortest: l.ranked(0), Longest: len(l) - 1,
	}
}
