package stats

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

var simulatedTournaments = flag.Int("tournaments", 100, "how many tournaments to simulate for each case")

// field is some players with their true ratings, and who meets whom.
type field struct {
	name  string
	elos  []float64
	meets func(a, b int) bool
	// styles, unless nil, are what each player gains in one game of two, and loses in the other.
	styles []float64
}

func everyone(_, _ int) bool { return true }

var fields = []field{
	{"round robin of 4", []float64{0, 30, -40, 100}, everyone, nil},
	{"round robin of 10", []float64{0, 50, 100, 150, 200, -50, -100, -150, -200, 20}, everyone, nil},
	{"gauntlet of 5", []float64{0, 30, -40, 100, -200}, func(a, _ int) bool { return a == 0 }, nil},
	{"chain of 5", []float64{0, 80, 160, 240, 320}, func(a, b int) bool { return b == a+1 }, nil},
	{"one far behind", []float64{0, 20, 50, -30, -450}, everyone, nil},
	{"two games", []float64{0, 30, -40, 100}, everyone, []float64{0, 60, -40, 20}},
}

// play returns a tournament in which a function makes a pair's score from its expectation.
func (f field) play(pairs int, adjusted bool, score func(mean float64) float64) *Ratings {
	var pairings []Pairing
	for b := range f.elos {
		for a := range b {
			if !f.meets(a, b) {
				continue
			}
			p := Pairing{[2]int{a, b}, &Pairs{Adjusted: adjusted}}
			for n := range pairs {
				difference := f.elos[a] - f.elos[b]
				if f.styles != nil {
					difference += (f.styles[a] - f.styles[b]) * float64(1-n%2*2)
				}
				p.Add(score(expectedScore(difference)))
			}
			pairings = append(pairings, p)
		}
	}
	return Rate(len(f.elos), pairings)
}

// The noise of adjusted scores is that of two recorded matches: the more lopsided a pairing, the more often the lopsided one's.
func recordedNoise(t *testing.T) func(rng *rand.Rand, mean float64) float64 {
	near, _ := recordedPairs(t, "close-adjusted")
	far, _ := recordedPairs(t, "lopsided-adjusted")
	nearMean, farMean := stat.Mean(near, nil), stat.Mean(far, nil)
	return func(rng *rand.Rand, mean float64) float64 {
		noise := near[rng.IntN(len(near))] - nearMean
		if lead := (mean - 0.5) / (farMean - 0.5); rng.Float64() < lead*lead {
			noise = far[rng.IntN(len(far))] - farMean
		}
		return mean + math.Copysign(1, mean-0.5)*noise
	}
}

func TestRatingIntervalsHold(t *testing.T) {
	for kind, draw := range []func(*rand.Rand, float64) float64{pairScores["raw"], recordedNoise(t)} {
		for _, f := range fields {
			truth := f.play(1000, false, func(mean float64) float64 { return mean })
			for _, pairs := range []int{1, 2, 5, 10, 50, 200} {
				if pairs%2 == 1 && f.styles != nil { // since each of the games needs as many
					continue
				}
				rng, held, margins := rand.New(rand.NewPCG(5, 6)), make([]float64, 2*len(f.elos)-1), 0.0
				for range *simulatedTournaments {
					r := f.play(pairs, kind == 1, func(mean float64) float64 { return draw(rng, mean) })
					for i := range held { // each player against the average, then against the first
						player, anchor := i, Average
						if i >= len(f.elos) {
							player, anchor = i-len(f.elos)+1, 0
						}
						margin, _ := r.Margin(player, anchor)
						margins += margin / float64(*simulatedTournaments*len(held))
						if math.Abs(r.Elo(player, anchor)-truth.Elo(player, anchor)) <= margin {
							held[i] += 1 / float64(*simulatedTournaments)
						}
					}
				}
				mean, worst := stat.Mean(held, nil), slices.Min(held)
				t.Logf("judge %d, %s, %d pairs: %.1f%% held, at worst %.1f%%, ±%.0f", kind, f.name, pairs, 100*mean, 100*worst, margins)
				promised := 0.95
				if f.name == "one far behind" && pairs <= 10 { // whose rare wins a few pairs can miss
					promised = 0.93
				}
				// The allowance is in standard errors of the simulation, for the worst of 800 intervals. One that always holds is too wide.
				if allowance := 3.5 * math.Sqrt(promised*(1-promised)/float64(*simulatedTournaments)); worst < promised-allowance || (pairs == 200 && mean > 0.995) {
					t.Errorf("judge %d, %s, %d pairs: %.3f held", kind, f.name, pairs, held)
				}
			}
		}
	}
}

func TestRatingsFindTheTruthWhereScoresAreAsExpected(t *testing.T) {
	for _, f := range fields[:5] {
		r := f.play(100, true, func(mean float64) float64 { return mean })
		for player, elo := range f.elos {
			if math.Abs(r.Elo(player, 0)-elo) > 1e-6 || math.Abs(r.Elo(player, Average)-elo+stat.Mean(f.elos, nil)) > 1e-6 {
				t.Errorf("%s: %v, want %v", f.name, r.Elo(player, 0), elo)
			}
		}
	}
}

func TestALopsidedPairingDoesNotBlurACloseOne(t *testing.T) {
	rng, draw := rand.New(rand.NewPCG(7, 8)), recordedNoise(t)
	r := field{elos: []float64{0, 10, -450}, meets: everyone}.play(500, true, func(mean float64) float64 { return draw(rng, mean) })
	if margin, _ := r.Margin(0, 1); margin > 1.02*r.links[0].Strength().EloError {
		t.Errorf("±%.1f, and head to head ±%.1f", margin, r.links[0].Strength().EloError)
	}
}

func drawPairs(t *rapid.T, adjusted bool) *Pairs {
	scores := rapid.SampledFrom([]float64{1, 0, 0.5, 0.75, 0.25})
	if adjusted {
		scores = rapid.OneOf(scores, rapid.Float64Range(-1, 2))
	}
	p := &Pairs{Adjusted: adjusted}
	for _, score := range rapid.SliceOfN(scores, 1, 6).Draw(t, "scores") {
		for range rapid.SampledFrom([]int{1, 1, 1, 1000}).Draw(t, "times") {
			p.Add(score)
		}
	}
	return p
}

func TestAGauntletsRatingsAreThoseOfItsMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		adjusted := rapid.Bool().Draw(t, "adjusted")
		var pairings []Pairing
		for i := range rapid.IntRange(1, 4).Draw(t, "opponents") {
			pairings = append(pairings, Pairing{[2]int{0, i + 1}, drawPairs(t, adjusted)})
		}
		r := Rate(len(pairings)+1, pairings)
		for i, p := range pairings {
			margin, _ := r.Margin(i+1, 0)
			if want := p.Strength(); math.Abs(r.Elo(0, i+1)-want.Elo) > 1e-4 || math.Abs(margin-want.EloError) > 1e-4 {
				t.Fatalf("%v ±%v, want %+v", r.Elo(0, i+1), margin, want)
			}
		}
	})
}

func TestAnyResultsGiveFiniteRatings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players, adjusted := rapid.IntRange(2, 9).Draw(t, "players"), rapid.Bool().Draw(t, "adjusted")
		var pairings []Pairing
		for b := range players {
			for a := range b {
				if rapid.IntRange(0, 2).Draw(t, "meet") == 0 {
					pairings = append(pairings, Pairing{[2]int{a, b}, drawPairs(t, adjusted)})
				}
			}
		}
		r, surplus := Rate(players, pairings), make([]float64, players)
		for _, l := range r.links {
			a, b := l.Players[0], l.Players[1]
			ahead := l.weight * float64(l.count) * (l.target - expectedScore(r.Elo(a, b)))
			surplus[a], surplus[b] = surplus[a]+ahead, surplus[b]-ahead
			for _, other := range []int{b, Average} {
				margin, los := r.Margin(a, other)
				if elo := r.Elo(a, other); r.Groups[a] != r.Groups[b] || !(math.Abs(elo) < 2e4 && margin > 0 && margin < 1e5 && (los-0.5)*elo >= -1e-9) {
					t.Fatalf("%v ±%v, LOS %v, in groups %v", elo, margin, los, r.Groups)
				}
			}
		}
		if max(slices.Max(surplus), -slices.Min(surplus)) > 1e-6 {
			t.Fatalf("the fit has not settled: %v", surplus)
		}
	})
}

func TestACleanSweepDropsAQuarterPointInAll(t *testing.T) {
	r := field{elos: []float64{1e4, 0, 0, 0}, meets: everyone}.play(10, false, func(mean float64) float64 { return mean })
	if margin, los := r.Margin(0, 1); math.Abs(r.Elo(0, 1)-Elo(59.75/60)) > 1e-6 || margin > 1000 || los < 0.999 {
		t.Errorf("%v ±%v, LOS %v", r.Elo(0, 1), margin, los)
	}
}
