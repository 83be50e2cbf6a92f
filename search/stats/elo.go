package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Elo returns the difference in rating at which a score is expected. It is infinite for 0 and 1.
func Elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func expectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// FiniteElo counts a clean sweep of some games as if a quarter of a point had been dropped.
func FiniteElo(score float64, games int) float64 { return Elo(shortOfASweep(score, games)) }

func shortOfASweep(score float64, games int) float64 {
	least := 1 / (4 * float64(games))
	return max(least, min(score, 1-least))
}

// longestExactMatch is the length from which the normal curve stands in for a match's score.
const longestExactMatch = 1000

// GamesToShow returns the length of the shortest match in which a player with a
// score and a share of draws gets more than half the points 19 times in 20.
func GamesToShow(score, draws float64) float64 {
	const confidence = 0.95
	if score <= 0.5 {
		return math.Inf(1)
	}
	draws = min(draws, 2*(1-score))
	wins, losses := score-draws/2, 1-score-draws/2
	chances := []float64{1} // of each number of half points
	for games := 1; games <= longestExactMatch; games++ {
		next, ahead := make([]float64, len(chances)+2), 0.0
		for halves, chance := range chances {
			next[halves] += chance * losses
			next[halves+1] += chance * draws
			next[halves+2] += chance * wins
		}
		for _, chance := range next[games+1:] {
			ahead += chance
		}
		if ahead >= confidence {
			return float64(games)
		}
		chances = next
	}
	z, lead := distuv.UnitNormal.Quantile(confidence), wins-losses
	return max(longestExactMatch+1, math.Ceil(z*z*(wins+losses-lead*lead)/(lead*lead)))
}
