package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
	"github.com/alea-chess/alea/search/stats"
)

// Outcome is what the games of a rollout make of a choice or a position.
type Outcome struct {
	Games int     `json:"games"`
	Score float64 `json:"ev"` // with the luck taken off
	Error float64 `json:"se"` // the standard error
	// PlainScore and PlainError come from the bare results.
	PlainScore float64 `json:"plain_ev"`
	PlainError float64 `json:"plain_se"`
}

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

const (
	// strataGames share out the outcomes of each of their first stratifiedRolls evenly.
	strataGames     = 36
	stratifiedRolls = 12
	// From drawHorizon turns before the fifty-move draw, of which the evaluation knows
	// nothing, the players look as far toward it as drawNodes take them.
	drawHorizon = 6
	drawNodes   = 50_000
)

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
	var trials []*trial
	if len(a.Rolls) > 0 {
		trials = append(trials, &trial{outcome: &a.Rollout, start: a.State})
	}
	for i := range a.Choices {
		if i < r.Choices || a.Choices[i].Played {
			trials = append(trials, &trial{outcome: &a.Choices[i].Rollout, start: a.State.After(a.Choices[i].Actions...)})
		}
	}
	players := make([]*search.Searcher, max(1, min(r.Threads, strataGames)))
	for i := range players {
		player, err := search.New(1)
		if err != nil {
			return err
		}
		player.UseWeights(r.Weights)
		players[i] = player
	}
	for done := 0; done < r.Games; done += strataGames {
		if !r.playBlock(ctx, players, trials, a.State.Side(), done) {
			break
		}
		if r.Progress != nil {
			r.Progress(a)
		}
	}
	return nil
}

// trial is the games from one state.
type trial struct {
	outcome         **Outcome // where the result goes
	start           movegen.State
	plain, adjusted []float64
}

// playBlock plays the games that share their strata, and reports whether it got through them.
func (r *Rollout) playBlock(ctx context.Context, players []*search.Searcher, trials []*trial, viewer movegen.Color, done int) bool {
	games := min(strataGames, r.Games-done)
	rng, strata := rand.New(rand.NewPCG(r.Seed, uint64(done)<<32)), make([][]int, stratifiedRolls)
	for i := range strata {
		strata[i] = rng.Perm(games)
	}
	for _, t := range trials {
		t.plain, t.adjusted = append(t.plain, make([]float64, games)...), append(t.adjusted, make([]float64, games)...)
	}
	var (
		taken   atomic.Int64
		playing sync.WaitGroup
	)
	for _, player := range players {
		playing.Go(func() {
			for n := int(taken.Add(1)) - 1; n < games*len(trials) && ctx.Err() == nil; n = int(taken.Add(1)) - 1 {
				t, game := trials[n/games], n%games
				d := dice{rand.New(rand.NewPCG(r.Seed, uint64(done+game)<<32|1)), strata, game}
				result, luck := r.playOut(ctx, player, t.start, viewer, &d)
				t.plain[done+game], t.adjusted[done+game] = result, result-luck
			}
		})
	}
	playing.Wait()
	if ctx.Err() != nil {
		return false
	}
	for _, t := range trials {
		o := &Outcome{Games: len(t.plain)}
		o.Score, o.Error = stats.MeanAndError(t.adjusted)
		o.PlainScore, o.PlainError = stats.MeanAndError(t.plain)
		o.Score = max(0, min(o.Score, 1))
		*t.outcome = o
	}
	return true
}

// playOut returns the result and the luck of one game. One search before each roll
// gives the chances of the rolls, the luck of the one that comes, and the turn to play with it.
func (r *Rollout) playOut(ctx context.Context, searcher *search.Searcher, start movegen.State, viewer movegen.Color, d *dice) (result, luck float64) {
	searcher.Clear()
	var (
		throw   playout.Throw
		planned movegen.Turn // for the roll just thrown
	)
	player := func(ctx context.Context, s movegen.State) (turn movegen.Turn, _ error) {
		turn, planned = planned, nil
		if len(turn) == 0 {
			turn = searcher.Search(ctx, s, r.limits(&s), nil).Lines[0].Turn
		}
		return turn, nil
	}
	game := playout.Game{
		Players: [2]playout.Player{player, player},
		Dice: func(s movegen.State) movegen.Step {
			report := searcher.Search(ctx, s, r.limits(&s), nil)
			roll := d.throw(report.Rolls)
			throw, planned = report.Throw(roll.Roll), roll.Turn
			return roll.Roll
		},
		Judge: func(movegen.State, movegen.Step) playout.Throw { return throw },
	}
	end, luck, _ := game.Play(ctx, start) // a block that the context cuts short is dropped
	return eval.ResultValue(end.Result(), viewer).Score(), playout.LuckOf(viewer, luck)
}

func (r *Rollout) limits(s *movegen.State) search.Limits {
	depth := r.Depth
	if depth == 0 {
		depth = 1
		if family := s.Variant().Rules().Family; family == movegen.OneMove || family == movegen.Cascades { // whose turns are few
			depth = 2
		}
	}
	if left := movegen.DrawClock - s.Clock(); left <= drawHorizon && left > depth {
		return search.Limits{Depth: left, Nodes: drawNodes}
	}
	return search.Limits{Depth: depth}
}

// dice are those of one game in a block: a Latin hypercube, so that each game alone has fair dice.
type dice struct {
	rng    *rand.Rand
	strata [][]int // for each roll to come, the stratum of each game
	game   int
}

func (d *dice) throw(rolls []search.RollLine) search.RollLine {
	point := d.rng.Float64()
	if len(d.strata) > 0 {
		point, d.strata = (float64(d.strata[0][d.game])+point)/float64(len(d.strata[0])), d.strata[1:]
	}
	for _, roll := range rolls {
		point -= roll.Chance
		if point < 0 {
			return roll
		}
	}
	return rolls[len(rolls)-1]
}
