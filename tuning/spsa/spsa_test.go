package spsa

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/alea-chess/alea/tuning/match"
)

func TestClimbsANoisyHill(t *testing.T) {
	best, rng := []float64{30, 8}, rand.New(rand.NewPCG(1, 1))
	c := Config{Parameters: []Parameter{{"A", 80, 0, 100}, {"B", 2, 0, 10}}, Iterations: 1000}
	got, err := climb(c, func(int, []Parameter) {}, func(_ uint64, sides [2][]match.Option) (float64, error) {
		score := 0.5 + 0.02*rng.NormFloat64()
		for side, sign := range []float64{1, -1} {
			for i, option := range sides[side] {
				value, _ := strconv.ParseFloat(option.Value, 64)
				if value < c.Parameters[i].Min || value > c.Parameters[i].Max {
					t.Fatalf("%v is out of range", option)
				}
				miss := (value - best[i]) / c.Parameters[i].Max
				score -= sign * 0.2 * miss * miss
			}
		}
		return score, nil
	})
	if err != nil || math.Abs(got[0].Value-best[0]) > 8 || math.Abs(got[1].Value-best[1]) > 1 {
		t.Errorf("%v, %v; the top is at %v", got, err, best)
	}
}

func FuzzParseParameter(f *testing.F) {
	for _, text := range []string{"Move Overhead = 10, 0, 50", "A=1,2", "A=5,0,1", "A=NaN,0,1", "=1,0,2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ParseParameter(text); err == nil && (p.Name == "" || p.Value < p.Min || p.Value > p.Max || math.IsNaN(p.Value+p.Min+p.Max)) {
			t.Fatalf("%q gave %v", text, p)
		}
	})
}
