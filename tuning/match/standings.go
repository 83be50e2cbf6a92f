package match

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search/stats"
)

// Standing is how an engine has done.
type Standing struct {
	Games  int     `json:"games"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Score  float64 `json:"score"` // from 0 to 1
	// ScoreInterval holds the true score 19 times in 20.
	ScoreInterval [2]float64 `json:"score_interval"`
	Elo           float64    `json:"elo"`
	// EloError is the longer side of that interval.
	EloError float64 `json:"elo_error"`
	// LOS is the likelihood of superiority.
	LOS float64 `json:"los"`
	// Pentanomial counts the pairs that scored 0, ½, 1, 1½ and 2 points.
	Pentanomial [5]int `json:"pentanomial"`
	// IdenticalPairs counts those whose two games were the same game. If all are,
	// the engines played alike, and the intervals mean nothing.
	IdenticalPairs int `json:"identical_pairs"`
	// Forfeits counts the losses by a fault; TimeLosses, those of them on the clock.
	Forfeits   int `json:"forfeits"`
	TimeLosses int `json:"time_losses"`
	// AsWhite and AsBlack split the games by the engine's colour.
	AsWhite ColorStanding `json:"as_white"`
	AsBlack ColorStanding `json:"as_black"`
	// WhiteScore is that of whichever engine had White.
	WhiteScore float64    `json:"white_score"`
	Turns      GameLength `json:"turns"`
	*Adjusted
}

// AllIdentical reports whether there are pairs, and each was one game played twice.
func (s Standing) AllIdentical() bool { return s.Games > 0 && 2*s.IdenticalPairs == s.Games }

// Adjusted is a Standing with the luck taken off. It is nil without a judge.
type Adjusted struct {
	AdjustedScore         float64    `json:"adjusted_score"`
	AdjustedScoreInterval [2]float64 `json:"adjusted_score_interval"`
	AdjustedElo           float64    `json:"adjusted_elo"`
	AdjustedEloError      float64    `json:"adjusted_elo_error"`
	AdjustedLOS           float64    `json:"adjusted_los"`
	// VarianceFactor is the raw variance over the adjusted one: what a game is now worth in games.
	VarianceFactor float64 `json:"variance_factor"`
}

// NamedStanding is a Standing of an engine, or in a variant.
type NamedStanding struct {
	Name string `json:"name"`
	Standing
}

// Result is where a match stands. Its own Standing is the first engine's.
type Result struct {
	Standing
	Engines  []NamedStanding `json:"engines"`  // each against its opponents
	Variants []NamedStanding `json:"variants"` // the first engine's in each
	SPRT     *stats.Test     `json:"sprt,omitempty"`
	Seed     uint64          `json:"seed"`
	// Played counts the games of all engines, and Planned those of the whole match, if it has a limit.
	Played  int `json:"played"`
	Planned int `json:"planned,omitempty"`
	// JudgeSeconds is the time that the judge took in this run.
	JudgeSeconds float64 `json:"judge_seconds"`
}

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
		[2]*ColorStanding{&t.counts.AsWhite, &t.counts.AsBlack}[g.color].add(g.points)
		t.lengths.add(g.turns)
		if g.points == 0 && g.termination != normalEnd {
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
		s.Score = (float64(s.Wins) + float64(s.Draws)/2) / float64(s.Games)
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

type standings struct {
	config   *Config
	pairs    int
	engines  []*tally
	variants map[movegen.Variant]*tally
}

func newStandings(c *Config) *standings {
	s := &standings{config: c, variants: map[movegen.Variant]*tally{}}
	for range c.Engines {
		s.engines = append(s.engines, newTally())
	}
	for _, v := range c.Variants {
		s.variants[v] = newTally()
	}
	return s
}

func (s *standings) add(p pair, games [2]*pgn.Game) error {
	var scores [2][2]gameResult // by the pair's engine, then by game
	for i, g := range games {
		luck, err := s.luckOf(g)
		if err != nil {
			return err
		}
		points, turns := eval.ResultValue(g.Result, movegen.White).Score(), turnsOf(g)
		scores[i][i] = gameResult{points, luck, g.Tag("Termination"), movegen.White, turns}
		scores[1-i][i] = gameResult{1 - points, -luck, g.Tag("Termination"), movegen.Black, turns}
	}
	identical := games[0].Result == games[1].Result && slices.Equal(games[0].Steps(), games[1].Steps())
	for seat, engine := range p.engines {
		s.engines[engine].add(scores[seat], identical)
	}
	if p.engines[0] == 0 {
		s.variants[p.opening.Start.Variant()].add(scores[0], identical)
	}
	s.pairs++
	return nil
}

func (s *standings) luckOf(g *pgn.Game) (float64, error) {
	if !s.config.Judge {
		return 0, nil
	}
	luck, err := strconv.ParseFloat(g.Tag(luckTag), 64)
	if err != nil || math.IsNaN(luck) || math.Abs(luck) > float64(len(g.Entries)) {
		return 0, fmt.Errorf("the %s tag %.20q is no number that its rolls could bring", luckTag, g.Tag(luckTag))
	}
	return luck, nil
}

// test takes the first engine's pairs, without their luck if there is a judge.
func (s *standings) test() stats.Test {
	if s.config.Judge {
		return s.engines[0].adjusted.Test(*s.config.SPRT)
	}
	return s.engines[0].raw.Test(*s.config.SPRT)
}

func (m *match) result() Result {
	s := m.standings
	r := Result{Seed: m.seed, Played: 2 * s.pairs, JudgeSeconds: m.judgeTime.Seconds()}
	for i, name := range m.names {
		r.Engines = append(r.Engines, NamedStanding{name, s.engines[i].standing(m.Judge)})
	}
	r.Standing = r.Engines[0].Standing
	for _, v := range m.Variants {
		r.Variants = append(r.Variants, NamedStanding{v.String(), s.variants[v].standing(m.Judge)})
	}
	if m.Pairs > 0 {
		r.Planned = 2 * m.length()
	}
	if m.SPRT != nil {
		test := s.test()
		r.SPRT = &test
	}
	return r
}
