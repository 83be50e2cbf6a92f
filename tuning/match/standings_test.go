package match

import (
	"testing"

	"pgregory.net/rapid"
)

func TestScoresAndTheirIntervalsLieFrom0To1(t *testing.T) {
	game := rapid.Custom(func(t *rapid.T) gameResult {
		return gameResult{points: float64(rapid.IntRange(0, 2).Draw(t, "halves")) / 2, luck: rapid.Float64Range(-5, 5).Draw(t, "luck")}
	})
	rapid.Check(t, func(t *rapid.T) {
		all := newTally()
		for range rapid.IntRange(0, 30).Draw(t, "pairs") {
			all.add([2]gameResult{game.Draw(t, "first"), game.Draw(t, "second")}, false)
		}
		s := all.standing(true)
		for _, e := range [][3]float64{
			{s.ScoreInterval[0], s.Score, s.ScoreInterval[1]}, {s.AdjustedScoreInterval[0], s.AdjustedScore, s.AdjustedScoreInterval[1]},
		} {
			if !(0 <= e[0] && e[0] <= e[1] && e[1] <= e[2] && e[2] <= 1 && e[0] < e[2]) {
				t.Fatalf("%v", e)
			}
		}
	})
}
