package study

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyTrialsGiveSoundJSON(t *testing.T) {
	anyOutcome := rapid.Custom(func(t *rapid.T) outcome {
		return outcome{rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "score"), float64(rapid.IntRange(-20, 20).Draw(t, "luck")) / 10}
	})
	anyTrial := rapid.Custom(func(t *rapid.T) (trial Trial) {
		trial.White, trial.Weaker, trial.Turns = anyOutcome.Draw(t, "white"), anyOutcome.Draw(t, "weaker"), rapid.IntRange(0, 9).Draw(t, "turns")
		if rapid.Bool().Draw(t, "odds") {
			trial.Odds = &odds{anyOutcome.Draw(t, "with"), anyOutcome.Draw(t, "without")}
		}
		return trial
	})
	rapid.Check(t, func(t *rapid.T) {
		r := Summarise(design(t, "dice"), rapid.SliceOfN(anyTrial, 1, 80).Draw(t, "trials"))
		if _, err := json.Marshal(r); err != nil {
			t.Fatal(err)
		}
		within := func(value Number, i Interval) {
			if !(i[0] <= value && value <= i[1]) {
				t.Fatalf("%v is not within %v", value, i)
			}
		}
		within(r.WhiteScore, r.WhiteScoreInterval)
		within(r.Turns.Median, r.Turns.MedianInterval)
		for _, s := range r.Skill {
			within(s.Elo, s.EloInterval)
		}
		for _, w := range r.Pieces {
			within(w.Elo, w.EloInterval)
		}
	})
}
