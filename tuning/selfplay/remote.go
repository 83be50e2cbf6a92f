package selfplay

import (
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/tuning/cluster"
)

// JobKind names self-play among a worker's handlers.
const JobKind = "selfplay"

// batchGames keeps the result of even the longest games within a server's usual limit of 1 MB.
const batchGames = 32

// terms are what a worker must match, to play the very games that this machine would.
type terms struct {
	storedHeader
	Bench uint64 `json:"bench"`
}

func benchCount(ctx context.Context, v movegen.Variant) (uint64, error) {
	nodes, _, err := search.Bench(ctx, eval.Builtin(v, eval.Network))
	return nodes, err
}

// gather passes on the workers' games from a number on, as a file holds them.
func gather(ctx context.Context, c *Config, header *Header, first int, take func(games [][]byte) (bool, error)) error {
	bench, err := benchCount(ctx, header.Variant)
	if err != nil {
		return err
	}
	end, replayed := math.MaxInt/batchGames, new(Game)
	if c.Games > 0 {
		end = (c.Games-1)/batchGames + 1
	}
	return cluster.Gather(ctx, c.Cluster, cluster.Job[[][]byte]{
		Attachment: c.Weights.Bytes(),
		Kind:       JobKind, Terms: terms{header.stored(), bench}, Output: c.Path, First: first / batchGames, End: end,
		Batch: func(n int) any { return n * batchGames },
		Check: func(_ int, result []byte) ([][]byte, error) { return checkGames(result, header.Variant, replayed) },
		Take:  func(n int, games [][]byte) (bool, error) { return take(games[max(0, first-n*batchGames):]) },
	})
}

func checkGames(result []byte, v movegen.Variant, replayed *Game) (games [][]byte, err error) {
	if err := json.Unmarshal(result, &games); err != nil {
		return nil, err
	}
	if len(games) != batchGames {
		return nil, fmt.Errorf("it has %d games, not %d", len(games), batchGames)
	}
	for i, data := range games {
		if len(data) > math.MaxUint16 {
			return nil, fmt.Errorf("game %d is too long for a record", i+1)
		}
		if err := replayed.decode(data, movegen.Start(v)); err != nil {
			return nil, fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	return games, nil
}

// Handler lets a worker play self-play jobs, with the built-in weights or those that a job brings.
func Handler(ctx context.Context, text []byte) (func() (cluster.Player, error), error) {
	var t terms
	if err := json.Unmarshal(text, &t); err != nil {
		return nil, err
	}
	p, err := t.newPlayer(ctx)
	if err != nil {
		return nil, err
	}
	if bench, err := benchCount(ctx, p.header.Variant); err != nil {
		return nil, err
	} else if bench != t.Bench {
		return nil, fmt.Errorf("its bench count in %v is %d, and the job expects %d", p.header.Variant, bench, t.Bench)
	}
	return func() (cluster.Player, error) { return t.newPlayer(ctx) }, nil
}

type batchPlayer struct{ *player }

func (t *terms) newPlayer(ctx context.Context) (batchPlayer, error) {
	if err := checkDepth(t.Depth); err != nil {
		return batchPlayer{}, err
	}
	header, err := t.header()
	if err != nil {
		return batchPlayer{}, err
	}
	var p *player
	weights, err := cluster.Weights(ctx, header.Variant, t.Weights)
	if err == nil {
		p, err = newPlayer(&header, weights)
	}
	return batchPlayer{p}, err
}

func (p batchPlayer) Play(ctx context.Context, batch []byte) (any, error) {
	var first int
	if err := json.Unmarshal(batch, &first); err != nil {
		return nil, err
	}
	games := make([][]byte, batchGames)
	for i := range games {
		g, err := p.play(ctx, first+i)
		if err != nil {
			return nil, err
		}
		games[i] = g.encode()
	}
	return games, nil
}
