// Levels measures the error rate of the engine's skill levels in each built-in
// game, as a review would find it, and writes the table that a summary reads.
//
// The levels play one another. In each position several of them choose, and one
// search rates all their choices, which costs a fraction of reviewing each level's own games.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/interp"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

const (
	levels = search.MaxSkill + 1
	// playNodes limits the levels that have no limit of their own.
	playNodes = 10_000
	// judgeNodes limits the search for the best choice, and twice as many the one that rates all.
	judgeNodes = 10_000
	// stride is the distance between the levels that are measured. The others lie between.
	stride = 4
	// leastRate stands for a rate of zero, which has no logarithm in a summary.
	leastRate = 1e-5
)

func main() {
	decisions := flag.Int("decisions", 1200, "the `number` of decisions to rate in each game")
	only := flag.String("variant", "", "the one game to measure, while the others keep their lines (default all)")
	flag.Parse()
	if flag.NArg() != 1 || *decisions < 1 {
		log.Fatal("usage: levels [-decisions N] [-variant ID] FILE")
	}
	var stored map[string][]float64
	if *only != "" {
		text, err := os.ReadFile(flag.Arg(0))
		_, unknown := movegen.ParseVariant(*only)
		if err := cmp.Or(unknown, err, json.Unmarshal(text, &stored)); err != nil {
			log.Fatal(err)
		}
	}
	games := movegen.Variants()
	lines := make([]string, len(games))
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for i, v := range games {
		running.Go(func() error {
			rates, figures := stored[v.String()], []string{}
			if rates == nil || strings.EqualFold(v.String(), *only) {
				measured := smooth(measure(v, *decisions))
				rates = measured[:]
			}
			for _, rate := range rates {
				figures = append(figures, fmt.Sprintf("%.5f", rate))
			}
			lines[i] = fmt.Sprintf("  %q: [%s]", v, strings.Join(figures, ", "))
			log.Println(lines[i])
			return nil
		})
	}
	_ = running.Wait()
	if err := os.WriteFile(flag.Arg(0), []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}

type table struct {
	player, judge *search.Searcher
	rng           *rand.Rand
}

func newSearcher() *search.Searcher {
	s, err := search.New(search.DefaultHash)
	if err != nil {
		log.Fatal(err)
	}
	return s
}

// measure returns the rate of every stride-th level.
func measure(v movegen.Variant, decisions int) []float64 {
	t := table{newSearcher(), newSearcher(), rand.New(rand.NewPCG(1, v.Fingerprint()))}
	rates := make([]float64, search.MaxSkill/stride+1)
	for done, game := 0, 0; done < decisions; game++ {
		player := func(_ context.Context, s movegen.State) (movegen.Turn, error) {
			played := t.choose(s, game%len(rates)*stride)
			// One turn in five, by chance, so that the decisions come from more games.
			if done < decisions && t.rng.IntN(5) == 0 && !s.IsForced() {
				var choices []movegen.Turn
				for i := range rates {
					choices = append(choices, t.choose(s, i*stride))
				}
				for i, cost := range t.costs(s, choices) {
					rates[i] += cost / float64(decisions)
				}
				done++
			}
			return played, nil
		}
		g := playout.Game{Players: [2]playout.Player{player, player}, Dice: playout.FairDice(t.rng, t.rng)}
		_, _, _ = g.Play(context.Background(), movegen.Start(v)) // nothing here can fail
	}
	return rates
}

func (t *table) choose(s movegen.State, level int) movegen.Turn {
	limits := search.Limits{Nodes: playNodes, Handicap: search.MaxSkill - level, Seed: t.rng.Uint64()}
	return t.player.Search(context.Background(), s, limits, nil).Lines[0].Turn
}

// costs values some choices beside the best.
func (t *table) costs(s movegen.State, choices []movegen.Turn) []float64 {
	best := t.judge.Search(context.Background(), s, search.Limits{Nodes: judgeNodes}, nil)
	only := append(slices.Clone(choices), best.Lines[0].Turn)
	rated := t.judge.Search(context.Background(), s, search.Limits{Nodes: 2 * judgeNodes, Only: only, MultiPV: len(only)}, nil)
	scores := map[uint64]float64{}
	for _, line := range rated.Lines {
		end := s.After(line.Turn...)
		scores[end.Key()] = line.Value.Score()
	}
	costs := make([]float64, len(choices))
	for i, choice := range choices {
		end := s.After(choice...)
		costs[i] = rated.Lines[0].Value.Score() - scores[end.Key()]
	}
	return costs
}

// smooth pools neighbours until no rate rises, and fills in the levels between.
func smooth(measured []float64) (rates [levels]float64) {
	type pool struct{ sum, size float64 }
	var pools []pool
	for _, rate := range measured {
		p := pool{max(rate, leastRate), 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].size < p.sum/p.size; last-- {
			p, pools = pool{p.sum + pools[last].sum, p.size + pools[last].size}, pools[:last]
		}
		pools = append(pools, p)
	}
	// Each pool stands at its middle level, so that the rates fall all the way.
	var at, means []float64
	first := 0.0
	for _, p := range pools {
		at, means, first = append(at, stride*(first+(p.size-1)/2)), append(means, p.sum/p.size), first+p.size
	}
	var curve interp.PiecewiseLinear
	if err := curve.Fit(at, means); err != nil {
		log.Fatal(err)
	}
	for level := range rates {
		rates[level] = curve.Predict(float64(level))
	}
	return rates
}
