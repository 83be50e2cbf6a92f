package match

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// board plays one pair at a time, with a player of its own for every engine.
type board struct {
	config  *Config
	players []player
	judge   *search.Searcher
}

func newBoard(c *Config) (b *board, err error) {
	b = &board{config: c, players: make([]player, len(c.Engines))}
	for i := range b.players {
		if b.players[i], err = newPlayer(&c.Engines[i]); err != nil {
			return nil, b.blame(i, err)
		}
	}
	if c.Judge {
		b.judge, err = search.New(judgeHashMiB)
	}
	return b, err
}

func (b *board) blame(engine int, err error) error {
	return fmt.Errorf("engine %s: %w", b.config.Engines[engine].label(), err)
}

func (b *board) close() {
	for _, p := range b.players {
		p.close()
	}
}

// introduce checks that every engine starts, takes its options and plays every
// variant, and returns a distinct name for each.
func (b *board) introduce(ctx context.Context) (names []string, err error) {
	for i, p := range b.players {
		for _, v := range b.config.Variants {
			if err := p.newGame(ctx, v, nil); err != nil {
				return nil, b.blame(i, err)
			}
		}
		e := &b.config.Engines[i]
		own := cmp.Or(e.Name, p.name(), filepath.Base(e.Command.Path))
		name := own
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%s (%d)", own, n)
		}
		names = append(names, name)
	}
	return names, nil
}

// playPair fails only if the context ends or an engine cannot be started again.
func (b *board) playPair(ctx context.Context, seed uint64, p pair) (games [2]played, err error) {
	for i := range games {
		seats := [2]int{p.engines[i], p.engines[1-i]}
		g := game{config: b.config, judge: b.judge, clocks: newClocks(&b.config.Engines[seats[0]].Limit, &b.config.Engines[seats[1]].Limit)}
		for side, engine := range seats {
			rng := func(purpose int) *rand.Rand { return stream(seed, p.number, purpose, movegen.Color(side)) }
			g.players[side], g.dice[side] = b.players[engine], rng(diceStream)
			if err := g.players[side].newGame(ctx, p.opening.Start.Variant(), rng(playerStream)); err != nil {
				return games, b.blame(engine, err)
			}
		}
		if err := g.play(ctx, p.opening); err != nil {
			return games, err
		}
		games[i] = g.played
	}
	return games, nil
}
