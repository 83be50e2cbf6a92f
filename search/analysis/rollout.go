package analysis

import (
	"context"
	"errors"
	"fmt"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Rollout says how to play choices out.
type Rollout struct {
	Games   int // for each choice
	Choices int // how many of the best; one that was played is added
	Depth   int // turns that the players look ahead; 0 for what suits the variant
	Seed    uint64
	Threads int
	Weights *eval.Weights // nil for the built-in ones
	// Progress, unless nil, is called whenever the outcomes have been updated.
	Progress func(*Analysis)
}

// MaxRolloutGames bounds Rollout.Games.
const MaxRolloutGames = 1_000_000

// Run gives an Outcome to the best choices of an analysis or, before the roll, to the
// analysis itself. All are played on the same dice, and the result is the same for any number
// of threads. If the context ends, the outcomes are those of the games that every choice has finished.
func (r Rollout) Run(ctx context.Context, a *Analysis) error {
	if len(a.Choices) == 0 && len(a.Rolls) == 0 {
		return errors.New("the game is over, so there is nothing to roll out")
	}
	if r.Games < 2 || r.Games > MaxRolloutGames {
		return fmt.Errorf("a rollout has 2 to %d games, not %d", MaxRolloutGames, r.Games)
	}
	var (
		choices []movegen.Turn
		places  []**search.Outcome
	)
	if len(a.Rolls) > 0 {
		choices, places = append(choices, nil), append(places, &a.Rollout)
	}
	for i := range a.Choices {
		if c := &a.Choices[i]; i < r.Choices || c.Played {
			choices, places = append(choices, c.Actions), append(places, &c.Rollout)
		}
	}
	searcher, err := search.New(1)
	if err != nil {
		return err
	}
	searcher.SetThreads(r.Threads)
	searcher.UseWeights(r.Weights)
	searcher.RollOut(ctx, a.State, choices, search.Rollout{Games: r.Games, Depth: r.Depth, Seed: r.Seed}, func(outcomes []search.Outcome) {
		for i, place := range places {
			*place = &outcomes[i]
		}
		if r.Progress != nil {
			r.Progress(a)
		}
	})
	return nil
}
