// Package spsa tunes an engine's numeric options by simultaneous perturbation:
// it perturbs them all at once, plays the two opposite settings against each other,
// and moves toward the winner.
// It is public for the other packages of this module, and may change in any release.
package spsa

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/tuning/match"
)

// Parameter is an option that takes whole numbers, and where its tuning stands.
type Parameter struct {
	Name            string
	Value, Min, Max float64
}

// ParseParameter reads "NAME=START,MIN,MAX".
func ParseParameter(text string) (Parameter, error) {
	name, numbers, _ := strings.Cut(text, "=")
	p, parts := Parameter{Name: strings.TrimSpace(name)}, strings.Split(numbers, ",")
	valid := p.Name != "" && len(parts) == 3
	for i := 0; valid && i < len(parts); i++ {
		n, err := strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
		*[]*float64{&p.Value, &p.Min, &p.Max}[i], valid = n, err == nil && math.Abs(n) <= math.MaxInt32
	}
	if !valid || p.Min >= p.Max || p.Value < p.Min || p.Value > p.Max {
		return Parameter{}, fmt.Errorf("a parameter is NAME=START,MIN,MAX with START in that range, not %q", text)
	}
	return p, nil
}

// String returns the parameter as ParseParameter reads it.
func (p Parameter) String() string {
	return fmt.Sprintf("%s=%.2f,%g,%g", p.Name, p.Value, p.Min, p.Max)
}

// Config describes a run.
type Config struct {
	// Match is what each iteration plays, but with one engine: the one to tune.
	Match      match.Config
	Parameters []Parameter
	Iterations int
	Seed       uint64
	// Note, unless nil, is told of forfeits, and if the options seem to change nothing.
	Note func(message string)
}

// Run tunes, and calls progress before the first iteration and after each. It
// returns the parameters as they stand, also beside an error.
func Run(ctx context.Context, c Config, progress func(done int, now []Parameter)) ([]Parameter, error) {
	if len(c.Match.Engines) != 1 || len(c.Parameters) == 0 || c.Iterations < 1 {
		return c.Parameters, errors.New("tuning needs one engine, a parameter and an iteration")
	}
	note, alike := c.Note, true
	if note == nil {
		note = func(string) {}
	}
	played := 0
	return climb(c, progress, func(seed uint64, sides [2][]match.Option) (float64, error) {
		m, engine := c.Match, c.Match.Engines[0]
		m.Seed, m.Judge, m.Engines = &seed, true, []match.Engine{engine, engine}
		for i := range sides {
			m.Engines[i].Options = slices.Concat(engine.Options, sides[i])
		}
		result, err := match.Run(ctx, m, match.Observer{Forfeit: note})
		if err != nil {
			return 0, err
		}
		played, alike = played+1, alike && result.AllIdentical()
		if alike && (played == c.Iterations || played == alikeIterations) {
			note("the two games of every pair have been the same game: at this limit the options change nothing, and cannot be tuned")
		}
		return result.AdjustedScore, nil
	})
}

const (
	// alikeIterations with no difference in play are worth a warning.
	alikeIterations = 3
	// A perturbation begins at this part of a parameter's range.
	firstPerturbation = 0.2
	// Winning every game of the first iteration would move a parameter by this many perturbations.
	firstGain = 4
	// The usual exponents, by which the perturbations and the gain shrink.
	perturbationDecay, gainDecay = 0.101, 0.602
)

// climb is the method itself. The duel returns the score of the first side.
func climb(c Config, progress func(int, []Parameter), duel func(seed uint64, sides [2][]match.Option) (float64, error)) ([]Parameter, error) {
	now, rng := slices.Clone(c.Parameters), rand.New(rand.NewPCG(c.Seed, 0))
	perturbations, stability := make([]float64, len(now)), float64(c.Iterations)/10+1
	progress(0, now)
	for k := range c.Iterations {
		var sides [2][]match.Option
		for i, p := range now {
			perturbations[i] = max(0.5, firstPerturbation*(p.Max-p.Min)/math.Pow(float64(k+1), perturbationDecay)) * float64(2*rng.IntN(2)-1)
			for side, sign := range []float64{1, -1} {
				value := max(math.Ceil(p.Min), min(math.Round(p.Value+sign*perturbations[i]), math.Floor(p.Max)))
				sides[side] = append(sides[side], match.Option{Name: p.Name, Value: strconv.Itoa(int(value))})
			}
		}
		score, err := duel(rng.Uint64(), sides)
		if err != nil {
			return now, err
		}
		gain := firstGain * math.Pow(stability/(stability+float64(k)), gainDecay)
		for i := range now {
			p := &now[i]
			p.Value = max(p.Min, min(p.Value+gain*2*(score-0.5)*perturbations[i], p.Max))
		}
		progress(k+1, now)
	}
	return now, nil
}
