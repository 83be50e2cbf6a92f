package coach

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/alea-chess/alea/search/analysis"
	"github.com/alea-chess/alea/search/stats"
)

// Summary sums up many games of a player. Its intervals hold the true value 19 times in 20.
type Summary struct {
	Player string `json:"player,omitempty"`
	Rate
	Kinds  map[analysis.ErrorKind]KindTotal `json:"kinds"`
	Phases []Part                           `json:"phases"`
	// Periods cuts the games, in the order of their dates and times or else as they were given, into equal parts.
	Periods []Part `json:"periods"`

	// Luck is the player's own less the opponent's, in the mean of the games.
	Luck         float64 `json:"luck"`
	UnknownRolls int     `json:"unknown_rolls,omitempty"` // which add no luck
	// Result is nil if no game has one.
	Result *Result `json:"result"`

	// Level is the skill level that errs as much. It is nil if there was no decision.
	Level         *int   `json:"level"`
	LevelInterval [2]int `json:"level_interval"`
	// LevelBorrowed says that a house game was measured by the levels of its base.
	LevelBorrowed bool `json:"level_borrowed,omitempty"`
}

// Rate is the cost for each decision that was not forced.
type Rate struct {
	Games     int        `json:"games"`
	Decisions int        `json:"decisions"`
	ErrorRate float64    `json:"error_rate"`
	Interval  [2]float64 `json:"error_rate_interval"`
}

// Part is the Rate in a phase or a period.
type Part struct {
	Name string `json:"name"`
	Rate
}

// KindTotal is what one kind of error has cost.
type KindTotal struct {
	Errors    int     `json:"errors"` // inaccuracies and worse
	Cost      float64 `json:"cost"`   // of lesser slips too
	ErrorRate float64 `json:"error_rate"`
	Share     float64 `json:"share"` // of all cost
}

// Result is the mean score in the games that have a result.
type Result struct {
	Wins        int        `json:"wins"`
	Draws       int        `json:"draws"`
	Losses      int        `json:"losses"`
	Score       float64    `json:"score"`
	WithoutLuck float64    `json:"without_luck"`
	Interval    [2]float64 `json:"without_luck_interval"`
}

// Summarise sums up the records of a player's games.
func Summarise(player string, records []Record) *Summary {
	s := &Summary{Player: player, Rate: rateOf(records, ""), Phases: []Part{}, Periods: periods(records)}
	for _, phase := range []string{opening, middlegame, endgame} {
		if rate := rateOf(records, phase); rate.Decisions > 0 {
			s.Phases = append(s.Phases, Part{phase, rate})
		}
	}
	s.sumKinds(records)
	s.sumResults(records)
	s.findLevel(records)
	return s
}

// rateOf returns the rate in a phase, or with none in all.
func rateOf(records []Record, phase string) (r Rate) {
	var games, turns []Cost
	total := 0.0
	for _, record := range records {
		var game Cost
		for _, side := range record.Sides {
			for _, t := range side.Turns {
				if phase == "" || t.Phase == phase {
					turns, game.Cost, game.Decisions = append(turns, t), game.Cost+t.Cost, game.Decisions+t.Decisions
				}
			}
		}
		if phase == "" || game.Decisions > 0 {
			games, total, r.Decisions = append(games, game), total+game.Cost, r.Decisions+game.Decisions
		}
	}
	r.Games, r.ErrorRate = len(games), total/float64(max(r.Decisions, 1))
	switch {
	case len(turns) < 2:
		r.Interval = [2]float64{0, 1}
	case total <= 0: // by the rule of three, blunders could still come this often
		const blunder = 0.08
		r.Interval = [2]float64{0, 3 * blunder / float64(r.Decisions)}
	default: // a few blunders make most of a rate, so its error is skewed: it is a factor, not a sum
		// A game's turns may be good or bad together, which only the games can show. The wider of the two counts,
		// and with the turns to fall back on, two or three games need not have the vast margin that they would alone.
		margin := max(stats.Student95(len(turns)-1)*rateError(turns), stats.Student95(len(games)+1)*rateError(games))
		factor := math.Exp(margin / r.ErrorRate)
		r.Interval = [2]float64{r.ErrorRate / factor, min(r.ErrorRate*factor, r.ErrorRate+mostSkew*margin, 1)}
	}
	return r
}

// mostSkew keeps the factor from running away where one blunder is all that is known.
const mostSkew = 3

// rateError returns the standard error of a rate, if its parts are independent.
func rateError(parts []Cost) float64 {
	var costs, decisions []float64
	for _, part := range parts {
		costs, decisions = append(costs, part.Cost), append(decisions, float64(part.Decisions))
	}
	return stats.RatioError(costs, decisions)
}

const mostPeriods, leastPeriodGames = 6, 3

func periods(records []Record) []Part {
	records = inOrder(records)
	parts := make([]Part, min(len(records), max(2, min(mostPeriods, len(records)/leastPeriodGames))))
	for i := range parts {
		from, to := i*len(records)/len(parts), (i+1)*len(records)/len(parts)
		parts[i] = Part{periodName(records, from, to), rateOf(records[from:to], "")}
	}
	return parts
}

func (s *Summary) sumKinds(records []Record) {
	s.Kinds = map[analysis.ErrorKind]KindTotal{}
	for _, kind := range []analysis.ErrorKind{analysis.KingLeftOpen, analysis.KingNotTaken, analysis.PieceLeftOpen, analysis.CaptureMissed, analysis.WrongOption, analysis.Positional} {
		s.Kinds[kind] = KindTotal{}
	}
	for _, record := range records {
		for _, side := range record.Sides {
			for _, t := range side.Turns {
				if t.Cost <= 0 || s.ErrorRate <= 0 {
					continue
				}
				kind := cmp.Or(t.Kind, analysis.Positional) // a cost too small to explain
				total := s.Kinds[kind]
				if t.Error {
					total.Errors++
				}
				total.Cost += t.Cost
				total.ErrorRate = total.Cost / float64(s.Decisions)
				total.Share = total.ErrorRate / s.ErrorRate
				s.Kinds[kind] = total
			}
		}
	}
}

func (s *Summary) sumResults(records []Record) {
	var (
		result         Result
		luck, adjusted []float64
	)
	for _, record := range records {
		for i, side := range record.Sides {
			luck = append(luck, side.Luck)
			if i == 0 {
				s.UnknownRolls += side.UnknownRolls
			}
			switch {
			case side.Score == nil:
				continue
			case *side.Score > 0.5:
				result.Wins++
			case *side.Score < 0.5:
				result.Losses++
			default:
				result.Draws++
			}
			adjusted = append(adjusted, *side.Score-side.Luck)
		}
	}
	if len(luck) > 0 {
		s.Luck = stat.Mean(luck, nil)
	}
	n := len(adjusted)
	if n == 0 {
		return
	}
	mean := stats.MeanScore(adjusted)
	result.Score = (float64(result.Wins) + float64(result.Draws)/2) / float64(n)
	result.WithoutLuck, result.Interval = mean.Value, mean.Interval()
	s.Result = &result
}
