package stats

import (
	"cmp"
	"slices"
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

// Points counts 1 for a win and ½ for a draw.
func (s Standing) Points() float64 { return float64(s.Wins) + float64(s.Draws)/2 }

// AllIdentical reports whether there are pairs, and each was one game played twice.
func (s Standing) AllIdentical() bool { return s.Games > 0 && 2*s.IdenticalPairs == s.Games }

// ColorStanding is how an engine has done with one colour.
type ColorStanding struct {
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Score  float64 `json:"score"`
}

// Add counts a game.
func (c *ColorStanding) Add(points float64) {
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

// Rated is an engine's entry in the rating list. It is nil until the engine has played.
type Rated struct {
	Rating float64 `json:"rating"`
	// RatingError is the longer side of the 95% interval of the engine's distance from the anchor.
	RatingError float64 `json:"rating_error"`
	// RatingGroup is 1 for the engines that games connect with the anchor. Each other group has its average at 0.
	RatingGroup int `json:"rating_group"`
	// LOSNext is the likelihood of superiority over the next in the group, if there is one.
	LOSNext *float64 `json:"los_next,omitempty"`
}

// NamedStanding is a Standing of an engine, or in a variant.
type NamedStanding struct {
	Name string `json:"name"`
	Standing
	*Rated
}

// Fault stands for all the games that an engine forfeited in one way.
type Fault struct {
	Engine      string `json:"engine"`
	Termination string `json:"termination"`
	Games       int    `json:"games"`
	// Rolls counts those games by the roll that the engine had to play.
	Rolls map[string]int `json:"rolls"`
	// The rest is of the first game. Position is the argument of a position command that leads to the fault.
	Round    string `json:"round"`
	Variant  string `json:"variant"`
	Cause    string `json:"cause"`
	Position string `json:"position"`
	Stderr   string `json:"stderr"`
}

// Moment is where a tournament stood after some games.
type Moment struct {
	Games int
	// Ratings has those of the anchor's group, by the engine's index.
	Ratings map[int]float64
	// First is the first engine against its opponents, without luck if there is a judge.
	First Strength
	LLR   float64
}

// Tournament is where a match of two engines or more stands. Its own Standing is the first engine's.
type Tournament struct {
	Standing
	Engines  []NamedStanding `json:"engines"`  // each against its opponents
	Variants []NamedStanding `json:"variants"` // the first engine's in each
	// Crosstable has a row for each engine, with its Standing against each. That is nil where they have not met.
	Crosstable [][]*Standing `json:"crosstable"`
	// Anchor is the engine whose rating is AnchorRating. If it is empty, that is the average.
	Anchor       string  `json:"anchor"`
	AnchorRating float64 `json:"anchor_rating"`
	Faults       []Fault `json:"faults,omitempty"`
	SPRT         *Test   `json:"sprt,omitempty"`
	Seed         uint64  `json:"seed"`
	// Seeds lists them all, if stored matches have several. Seed is then the first.
	Seeds []uint64 `json:"seeds,omitempty"`
	// Played counts the games of all engines, and Planned those of the whole match, if it has a limit.
	Played  int `json:"played"`
	Planned int `json:"planned,omitempty"`
	// JudgeSeconds is the time that the judge took in this run.
	JudgeSeconds float64 `json:"judge_seconds"`
	// History has evenly spaced moments, and ends with the present.
	History []Moment `json:"-"`
}

// Ranking returns the indices of the engines by group, and within it by rating. Those without games come last.
func (t *Tournament) Ranking() (ranking []int) {
	entries := make([]Rated, len(t.Engines))
	for i, e := range t.Engines {
		ranking, entries[i] = append(ranking, i), *cmp.Or(e.Rated, &Rated{RatingGroup: len(t.Engines)})
	}
	slices.SortStableFunc(ranking, func(a, b int) int {
		return cmp.Or(entries[a].RatingGroup-entries[b].RatingGroup, cmp.Compare(entries[b].Rating, entries[a].Rating))
	})
	return ranking
}
