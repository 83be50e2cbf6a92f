package main

import (
	"context"
	"math"
	"runtime"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

const (
	// gameSeed is used for no other games, which keeps the decisions out of all training.
	gameSeed = 0xbe9c4
	// playNodes limit the players of those games, and rankNodes the search that finds the plausible choices.
	playNodes, rankNodes = 1000, 50_000
	// A choice is plausible if it is among the best few, and within a margin of the best.
	mostChoices, margin = 4, 0.05
	// decided is a score beyond which no choice matters much.
	decided = 0.95
)

// roll saves after each decision.
func (b *benchmark) roll(ctx context.Context, count, games int) error {
	searcher, err := search.New(search.DefaultHash)
	if err != nil {
		return err
	}
	for i := 0; i < count || (count == 0 && i < len(b.decisions)); i++ {
		if i == len(b.decisions) {
			searcher.SetThreads(1) // so that the same decisions are found again
			b.decisions = append(b.decisions, b.next(ctx, searcher))
			searcher.SetThreads(runtime.GOMAXPROCS(0))
		}
		if d := &b.decisions[i]; games-d.Games >= 2 {
			if err := d.addGames(ctx, searcher, b.variant, games-d.Games); err != nil {
				return err
			}
			if err := b.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

// next plays games until one has a real decision at a random turn. A game gives at most one, so that they are independent.
func (b *benchmark) next(ctx context.Context, searcher *search.Searcher) (d decision) {
	if len(b.decisions) > 0 {
		d.Game = b.decisions[len(b.decisions)-1].Game
	}
	for len(d.Choices) < 2 {
		d = decision{Game: d.Game + 1}
		game, rng := playout.Seeded(gameSeed, d.Game, nil)
		player := searcher.Player(search.Limits{Nodes: playNodes}, rng)
		position, due := movegen.Position{Start: movegen.Start(b.variant)}, []movegen.Position{}
		game.Players = [2]playout.Player{player, player}
		game.Watch = func(s movegen.State, steps []movegen.Step, _ float64) {
			if s.Phase() == movegen.Acting {
				due = append(due, position)
			}
			position = position.Then(steps...).Shorten()
		}
		searcher.Clear()
		_, _, _ = game.Play(ctx, position.Start) // its players cannot fail

		position = due[rng.IntN(len(due))]
		d.FEN, d.Steps = position.Start.FEN(), movegen.Tokens(position.Steps, " ")
		lines := searcher.Search(ctx, position.State(), search.Limits{Nodes: rankNodes, MultiPV: mostChoices}, nil).Lines
		for _, line := range lines {
			if best := lines[0].Value.Score(); best-line.Value.Score() <= margin && max(best, 1-best) < decided {
				d.Choices = append(d.Choices, choice{Turn: movegen.Tokens(line.Turn, " ")})
			}
		}
	}
	return d
}

func (d *decision) addGames(ctx context.Context, searcher *search.Searcher, v movegen.Variant, games int) error {
	position, turns, err := d.replay(v)
	if err != nil {
		return err
	}
	share := float64(games) / float64(d.Games+games)
	for half := range 2 {
		seed := d.Game<<32 | uint64(d.Games)<<1 | uint64(half)
		how := search.Rollout{Games: games, Depth: search.RolloutDepth(v), Seed: seed} // a depth rules out the prior, whose errors are to show
		for i, outcome := range searcher.RollOut(ctx, position.State(), turns, how, nil) {
			score := &d.Choices[i].Halves[half]
			*score = math.Round((*score+share*(outcome.Score-*score))*1e5) / 1e5
		}
	}
	d.Games += games
	return nil
}
