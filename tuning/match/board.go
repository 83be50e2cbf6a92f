package match

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search"
)

// board plays one pair at a time, with a player of its own for every engine.
type board struct {
	config  *Config
	players []*player
	judge   *search.Searcher
}

func newBoard(c *Config) (b *board, err error) {
	b = &board{config: c}
	for i := range c.Engines {
		b.players = append(b.players, newPlayer(c, &c.Engines[i]))
	}
	if c.Judge {
		b.judge, err = search.New(judgeHashMiB)
	}
	return b, err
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
				return nil, b.config.Engines[i].blame(err)
			}
		}
		e := &b.config.Engines[i]
		names = append(names, distinct(cmp.Or(plainText(e.Name), plainText(p.Name()), plainText(filepath.Base(e.Command.Path))), names))
	}
	return names, nil
}

// distinct numbers a name that is taken.
func distinct(own string, taken []string) string {
	name := own
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprintf("%s (%d)", own, n)
	}
	return name
}

// plainText returns what a tag keeps of a text. That cannot steer a terminal either.
func plainText(text string) string { return strings.TrimSpace(report.Inert(text)) }

// playPair fails only if the context ends or an engine cannot be started again.
func (b *board) playPair(ctx context.Context, seed uint64, p pair) (games [2]played, err error) {
	if b.judge != nil {
		b.judge.UseWeights(b.config.Weights.Given(p.opening.Start.Variant()))
	}
	for i := range games {
		g := newGame(b.config, seed, p, i)
		g.judge = b.judge
		for side, engine := range p.seats(i) {
			g.players[side] = b.players[engine]
			if err := g.players[side].newGame(ctx, p.opening.Start.Variant(), stream(seed, p.number, playerStream, movegen.Color(side))); err != nil {
				return games, b.config.Engines[engine].blame(err)
			}
			g.players[side].note(fmt.Sprintf("game %s, as %v", roundOf(p.number, i), movegen.Color(side)))
		}
		if err := g.play(ctx, p.opening.Position); err != nil {
			return games, err
		}
		for _, player := range g.players {
			player.note(fmt.Sprintf("game %s ends %v: %s", roundOf(p.number, i), g.record.Result, g.reason))
		}
		games[i] = g.played
	}
	return games, nil
}
