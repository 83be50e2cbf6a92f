package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/tuning/cluster"
)

// JobKind names matches among a worker's handlers.
const JobKind = "match"

// terms are the parts of a Config that a worker needs.
type terms struct {
	Engines    []remoteEngine `json:"engines"`
	Variants   []string       `json:"variants"` // as Specs
	Seed       uint64         `json:"seed"`
	MaxTurns   int            `json:"max_turns"`
	Judge      bool           `json:"judge"`
	Timeout    time.Duration  `json:"timeout"`
	TimeMargin time.Duration  `json:"time_margin"`
	// Weights has the size of each variant's weights in the job's attachment, and 0 for the built-in ones.
	Weights []int `json:"weights,omitempty"`
	// Match keeps matches with other openings or pairings from sharing their results.
	Match string `json:"match"`
}

// remotePair is a batch.
type remotePair struct {
	Number  int    `json:"number"`
	Engines [2]int `json:"engines"`
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	Steps   string `json:"steps,omitempty"`
}

func (m *match) gather(ctx context.Context, take func(n int, games [2]played) (bool, error)) error {
	t := terms{Seed: m.seed, MaxTurns: m.MaxTurns, Judge: m.Judge, Timeout: m.Timeout, TimeMargin: m.TimeMargin, Match: m.identity}
	var attachment []byte
	for _, v := range m.Variants {
		var data []byte
		if w := m.Weights.Given(v); w != nil {
			data = w.Bytes()
		}
		t.Variants, t.Weights, attachment = append(t.Variants, v.Spec()), append(t.Weights, len(data)), append(attachment, data...)
	}
	in := newInspector(m.Variants)
	for i := range m.Engines {
		described, _, err := in.describe(ctx, &m.Engines[i], nil)
		if err != nil {
			return m.Engines[i].blame(err)
		}
		t.Engines = append(t.Engines, described)
	}
	return cluster.Gather(ctx, m.Cluster, cluster.Job[[2]played]{
		Kind: JobKind, Terms: t, Attachment: attachment, Output: m.PGN, First: m.standings.pairs, End: m.length(),
		Batch: func(n int) any {
			p := m.pair(n)
			return remotePair{n, p.engines, p.opening.Start.Variant().Spec(), p.opening.Start.FEN(), movegen.Tokens(p.opening.Steps, " ")}
		},
		Check: func(n int, result []byte) ([2]played, error) { return replayPair(m.Config, m.seed, m.pair(n), result) },
		Take:  take,
	})
}

// Handler lets a worker play matches between its own engines and the built-in players.
func Handler(own []Engine) cluster.Handler {
	return func(ctx context.Context, text []byte) (func() (cluster.Player, error), error) {
		var t terms
		if err := json.Unmarshal(text, &t); err != nil {
			return nil, err
		}
		c, err := t.config(ctx, own)
		if err != nil {
			return nil, err
		}
		return func() (cluster.Player, error) {
			b, err := newBoard(c)
			if err != nil {
				return nil, err
			}
			return remoteBoard{b, &t}, nil
		}, nil
	}
}

func (t *terms) config(ctx context.Context, own []Engine) (*Config, error) {
	if len(t.Engines) > maxEngines || len(t.Variants) > maxVariants {
		return nil, errors.New("it has too many engines or variants")
	}
	c := &Config{Pairs: 1, Concurrency: 1, MaxTurns: t.MaxTurns, Judge: t.Judge, Timeout: t.Timeout, TimeMargin: t.TimeMargin}
	for _, spec := range t.Variants {
		v, err := movegen.ParseVariant(spec)
		if err != nil {
			return nil, err
		}
		c.Variants = append(c.Variants, v)
	}
	in := newInspector(c.Variants)
	for i := range t.Engines {
		e, err := in.cast(ctx, &t.Engines[i], own)
		if err != nil {
			return nil, err
		}
		c.Engines = append(c.Engines, e)
	}
	var err error
	if c.Weights, err = t.fetchWeights(ctx, c.Variants); err != nil {
		return nil, err
	}
	return c, c.check()
}

func (t *terms) fetchWeights(ctx context.Context, variants []movegen.Variant) (*engine.Weights, error) {
	attachment, err := cluster.Attachment(ctx)
	if err != nil {
		return nil, err
	}
	weights := engine.NewWeights()
	for i, size := range t.Weights {
		if i >= len(t.Variants) || size < 0 || size > len(attachment) {
			return nil, errors.New("its weights are not as it describes them")
		} else if size == 0 {
			continue
		}
		v := variants[i]
		w, err := eval.Parse(attachment[:size], v)
		if err != nil {
			return nil, fmt.Errorf("its weights of %v: %w", v, err)
		}
		weights.Set(v, w)
		attachment = attachment[size:]
	}
	return weights, nil
}

type remoteBoard struct {
	*board
	terms *terms
}

func (b remoteBoard) Close() { b.close() }

func (b remoteBoard) Play(ctx context.Context, batch []byte) (any, error) {
	var r remotePair
	if err := json.Unmarshal(batch, &r); err != nil {
		return nil, err
	}
	if min(r.Engines[0], r.Engines[1]) < 0 || max(r.Engines[0], r.Engines[1]) >= len(b.players) {
		return nil, fmt.Errorf("the job has no engines %v", r.Engines)
	}
	i := slices.Index(b.terms.Variants, r.Variant)
	if i < 0 {
		return nil, fmt.Errorf("the job has no variant %.80q", r.Variant)
	}
	opening, err := pgn.ParsePosition(b.config.Variants[i], r.FEN+" moves "+r.Steps)
	if err != nil {
		return nil, err
	}
	games, err := b.playPair(ctx, b.terms.Seed, pair{r.Number, r.Engines, Opening{Position: opening}})
	return [2]account{accountOf(&games[0]), accountOf(&games[1])}, err
}
