// Package learn improves a game's weights for as long as it is let: play, train,
// test, keep or drop, again. docs/training.md describes it.
// It is public for the other packages of this module, and may change in any release.
package learn

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/stats"
	"github.com/alea-chess/alea/tuning/cluster"
	"github.com/alea-chess/alea/tuning/endgames"
	"github.com/alea-chess/alea/tuning/selfplay"
	"github.com/alea-chess/alea/tuning/train"
)

// Config describes a run. One that is resumed keeps its Start and Seed; the rest may change.
type Config struct {
	Dir string
	// Start names the game and the kind of weights too.
	Start *eval.Weights
	Seed  uint64
	// Rounds, unless 0, ends the run once the folder holds so many.
	Rounds int
	// Positions are played in a round, twice as many after each that is dropped. 0 suits the game.
	Positions int
	// History is how many rounds' games are trained on.
	History int
	// Depth is the turns to look ahead, in self-play and in the test.
	Depth int
	// Training has the settings of each round's training, but for its files and weights.
	Training train.Config
	SPRT     stats.SPRT
	Threads  int
	// Cluster, unless nil, has its workers do the self-play.
	Cluster *cluster.Conn
}

// Round is how a round went. Elo is with the luck taken off, and its error is half a 95% interval.
type Round struct {
	Positions int `json:"positions"`
	// The test, against the best weights so far. As it stops when it is convinced, it flatters a winner.
	Games    int     `json:"games"`
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	Kept     bool    `json:"kept"`
	// The best weights after this round against the first, in a fixed number of other games.
	Gain      float64 `json:"gain"`
	GainError float64 `json:"gain_error"`
}

// Observer is told how a run goes. All its functions are needed.
type Observer struct {
	// Progress tells of one stage of a round. The total is 0 where it is unknown.
	Progress func(stage, unit string, done, total int)
	// Finished gets each new round, numbered from 1.
	Finished func(number int, r Round)
}

// Result is what a folder holds.
type Result struct {
	Rounds []Round
	// Weights is the file of the best weights, and Chart that of their Elo by round.
	Weights, Chart string
}

const (
	// A test that is still undecided after mostPairs drops the weights.
	mostPairs = 40_000
	gainPairs = 2000
	// mostDoublings bounds the growth of a round.
	mostDoublings = 4
)

// Run learns until the context ends or the rounds are done. Whenever it ends or is
// killed, a later one on the same folder goes on, and comes to the same weights.
func Run(ctx context.Context, c Config, observer Observer) (result Result, err error) {
	if c.Rounds < 0 || c.Positions < 0 || c.History < 1 {
		return result, errors.New("the rounds and positions cannot be negative, and the history must be at least 1")
	}
	c.Training.Kind, c.Training.Threads = c.Start.Kind(), min(c.Threads, 8)
	if err := c.Training.Check(); err != nil {
		return result, err
	}
	f, err := openFolder(&c, func() (*eval.Weights, error) { return withEndgames(ctx, c.Start, observer) })
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, f.lock.Close()) }()
	l := learner{&c, f, observer}
	err = f.publish(c.History)
	for err == nil && (c.Rounds == 0 || len(f.Rounds) < c.Rounds) {
		err = l.round(ctx, len(f.Rounds)+1)
	}
	return Result{f.Rounds, f.bestPath(), f.path(chartName)}, err
}

// withEndgames gives a house game's weights a model of its endgames, unless they have one.
func withEndgames(ctx context.Context, w *eval.Weights, observer Observer) (*eval.Weights, error) {
	if !w.LacksEndgames() {
		return w, nil
	}
	model, err := endgames.Fit(ctx, w.Variant(), new(search.Solver), func(done int) {
		observer.Progress("solving the endings", "endings", done, endgame.Kinds)
	})
	if err != nil {
		return nil, err
	}
	return w.WithEndgames(model), nil
}

type learner struct {
	*Config
	folder   *folder
	observer Observer
}

func (l *learner) round(ctx context.Context, number int) error {
	f := l.folder
	best, err := f.weights(f.bestRound())
	if err != nil {
		return err
	}
	played, err := l.play(ctx, number, best)
	if err != nil {
		return err
	}
	candidate, err := l.train(ctx, number)
	if err != nil {
		return err
	}
	r := Round{Positions: played}
	if err := l.test(ctx, number, candidate, best, &r); err != nil {
		return err
	}
	if err := l.measureGain(ctx, number, candidate, &r); err != nil {
		return err
	}
	f.Rounds = append(f.Rounds, r)
	if err := f.save(); err != nil {
		return err
	}
	l.observer.Finished(number, r)
	return f.publish(l.History)
}

// seed gives each use in each round its own dice.
func (l *learner) seed(round, use int) uint64 { return l.folder.Seed + uint64(round) + uint64(use)<<48 }

// usualPositions take a core about half a minute.
func usualPositions(rules movegen.Rules) int {
	switch rules.Family {
	case movegen.Spending:
		return 100_000
	case movegen.Anomalies:
		return 400_000
	default:
		return 1_500_000
	}
}

func (l *learner) play(ctx context.Context, round int, best *eval.Weights) (played int, err error) {
	wanted := l.Positions
	if wanted == 0 {
		wanted = usualPositions(best.Variant().Rules())
	}
	dropped := 0
	for _, r := range l.folder.Rounds {
		if !r.Kept {
			dropped++
		}
	}
	wanted <<= min(dropped, mostDoublings)
	totals, err := selfplay.Run(ctx, selfplay.Config{
		Weights: best, Seed: l.seed(round, 0), Depth: l.Depth, Positions: wanted, Threads: l.Threads, Cluster: l.Cluster,
		Path: l.folder.gamesPath(round), Resume: true,
	}, func(t selfplay.Totals) {
		l.observer.Progress(fmt.Sprintf("round %d, playing", round), "positions", min(t.Positions, wanted), wanted)
	})
	return totals.Positions, err
}

// train goes on from the last round's weights, kept or not, so that gains too small for one test add up.
func (l *learner) train(ctx context.Context, round int) (_ *eval.Weights, err error) {
	f, c := l.folder, l.Training
	if _, err := os.Stat(f.weightsPath(round)); err == nil {
		return f.weights(round)
	}
	if c.Start, err = f.weights(round - 1); err != nil {
		return nil, err
	}
	c.Seed, c.Out, c.Data = l.seed(round, 1), f.path("training"), nil
	for r := round; r > max(0, round-l.History); r-- {
		if _, err := os.Stat(f.gamesPath(r)); err == nil { // a shorter history may have removed it
			c.Data = append(c.Data, f.gamesPath(r))
		}
	}
	progress := func(done, total int) {
		l.observer.Progress(fmt.Sprintf("round %d, training", round), "batches", done, total)
	}
	if _, err := train.Run(ctx, c, train.Observer{Progress: progress, Note: func(string) {}}); err != nil {
		return nil, err
	}
	if err := os.Rename(c.Out, f.weightsPath(round)); err != nil {
		return nil, err
	}
	return f.weights(round)
}

func (l *learner) test(ctx context.Context, round int, candidate, best *eval.Weights, r *Round) error {
	s, err := duel{candidate, best, l.Depth, l.Threads, l.seed(round, 2)}.run(ctx, func(s *stats.Pairs) bool {
		l.observer.Progress(fmt.Sprintf("round %d, testing", round), "games", 2*s.Count(), 0)
		return s.Count() == mostPairs || s.Test(l.SPRT).Decision != ""
	})
	if err == nil {
		r.Games, r.Kept = 2*s.Count(), s.Test(l.SPRT).Decision == "H1"
		r.Elo, r.EloError = s.Strength().Elo, s.Strength().EloError
	}
	return err
}

func (l *learner) measureGain(ctx context.Context, round int, candidate *eval.Weights, r *Round) error {
	if !r.Kept {
		if round > 1 {
			r.Gain, r.GainError = l.folder.Rounds[round-2].Gain, l.folder.Rounds[round-2].GainError
		}
		return nil
	}
	first, err := l.folder.weights(0)
	if err != nil {
		return err
	}
	s, err := duel{candidate, first, l.Depth, l.Threads, l.seed(round, 3)}.run(ctx, func(s *stats.Pairs) bool {
		l.observer.Progress(fmt.Sprintf("round %d, measuring", round), "games", 2*s.Count(), 2*gainPairs)
		return s.Count() == gainPairs
	})
	if err == nil {
		r.Gain, r.GainError = s.Strength().Elo, s.Strength().EloError
	}
	return err
}
