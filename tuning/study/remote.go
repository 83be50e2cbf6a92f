package study

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/study"
	"github.com/alea-chess/alea/tuning/cluster"
)

// JobKind names studies among a worker's handlers.
const JobKind = "study"

const (
	// termsVersion changes with the trials: with their games, or with how they are written.
	termsVersion = 1
	batchTrials  = 16
)

// terms are what a worker must match, to play the very games that this machine would.
// The job's attachment holds the weights.
type terms struct {
	Version int    `json:"version"`
	Variant string `json:"variant"` // its Spec
	Seed    uint64 `json:"seed"`
	Depth   int    `json:"depth"`
	Weights uint32 `json:"weights"`
	Bench   uint64 `json:"bench"` // with those weights
}

func termsOf(ctx context.Context, d study.Design) (terms, error) {
	bench, _, err := search.Bench(ctx, d.Weights)
	return terms{termsVersion, d.Weights.Variant().Spec(), d.Seed, d.Depth, d.Weights.Checksum(), bench}, err
}

func gather(ctx context.Context, c *Config, end int, take func(...study.Trial) (bool, error)) error {
	t, err := termsOf(ctx, c.Design)
	if err != nil {
		return err
	}
	return cluster.Gather(ctx, c.Cluster, cluster.Job[[]study.Trial]{
		Kind: JobKind, Terms: t, Attachment: c.Weights.Bytes(), End: (end-1)/batchTrials + 1,
		Batch: func(n int) any { return n * batchTrials },
		Check: func(_ int, result []byte) ([]study.Trial, error) { return checkTrials(result) },
		Take:  func(_ int, trials []study.Trial) (bool, error) { return take(trials...) },
	})
}

func checkTrials(result []byte) (trials []study.Trial, err error) {
	if err := json.Unmarshal(result, &trials); err != nil {
		return nil, err
	}
	if len(trials) != batchTrials {
		return nil, fmt.Errorf("it has %d trials, not %d", len(trials), batchTrials)
	}
	for i := range trials {
		if err := trials[i].Check(); err != nil {
			return nil, fmt.Errorf("trial %d: %w", i+1, err)
		}
	}
	return trials, nil
}

// Handler lets a worker play the trials of studies.
func Handler(ctx context.Context, text []byte) (func() (cluster.Player, error), error) {
	var wanted terms
	if err := json.Unmarshal(text, &wanted); err != nil {
		return nil, err
	}
	p, err := wanted.newPlayer(ctx)
	if err != nil {
		return nil, err
	}
	own, err := termsOf(ctx, p.design)
	if err != nil {
		return nil, err
	}
	if own != wanted {
		return nil, fmt.Errorf("it would play other games: its version is %d and its bench count %d, and the job expects %d and %d", own.Version, own.Bench, wanted.Version, wanted.Bench)
	}
	return func() (cluster.Player, error) { return wanted.newPlayer(ctx) }, nil
}

type batchPlayer struct {
	design study.Design
	runner *study.Runner
}

func (t *terms) newPlayer(ctx context.Context) (p batchPlayer, err error) {
	v, err := movegen.ParseVariant(t.Variant)
	if err != nil {
		return p, err
	}
	p.design = study.Design{Seed: t.Seed, Depth: t.Depth}
	p.design.Weights, err = cluster.Weights(ctx, v, t.Weights)
	if err == nil {
		p.runner, err = study.NewRunner(p.design)
	}
	return p, err
}

func (p batchPlayer) Play(ctx context.Context, batch []byte) (_ any, err error) {
	var first int
	if err := json.Unmarshal(batch, &first); err != nil {
		return nil, err
	}
	if first < 0 || first >= study.MaxTrials {
		return nil, fmt.Errorf("there is no trial %d", first)
	}
	trials := make([]study.Trial, batchTrials)
	for i := 0; i < len(trials) && err == nil; i++ {
		trials[i], err = p.runner.Play(ctx, first+i)
	}
	return trials, err
}
