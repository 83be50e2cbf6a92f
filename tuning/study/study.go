// Package study plays the trials of a study on this machine's threads or on a cluster's workers.
// It is public for the other packages of this module, and may change in any release.
package study

import (
	"context"
	"fmt"
	"time"

	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/study"
	"github.com/alea-chess/alea/tuning/cluster"
	"github.com/alea-chess/alea/tuning/internal/ordered"
)

// Config describes a run.
type Config struct {
	study.Design
	// The run ends after so many Games or, if that is 0, once it has played for the Time.
	Games   int
	Time    time.Duration
	Threads int
	// Cluster, unless nil, has its workers play the games in place of this machine.
	Cluster *cluster.Conn
}

// Run calls progress, unless that is nil, after each trial. The same number of games
// gives the same Result wherever they are played. After an error it is that of the games so far, or nil.
func Run(ctx context.Context, c Config, progress func(games int, played time.Duration)) (*study.Result, error) {
	switch {
	case c.Threads < 1 || c.Threads > search.MaxThreads:
		return nil, fmt.Errorf("the threads must be from 1 to %d, not %d", search.MaxThreads, c.Threads)
	case c.Games < 0 || c.Games > study.MaxTrials:
		return nil, fmt.Errorf("the games must be from 1 to %d, not %d", study.MaxTrials, c.Games)
	}
	end := c.Games
	if end == 0 {
		end = study.MaxTrials
	}
	var trials []study.Trial
	var began time.Time // at the first result, since workers may be long in coming
	take := func(batch ...study.Trial) (more bool, _ error) {
		if began.IsZero() {
			began = time.Now()
		}
		trials = append(trials, batch[:min(len(batch), end-len(trials))]...)
		if progress != nil {
			progress(len(trials), time.Since(began))
		}
		return c.Games > 0 || time.Since(began) < c.Time, nil
	}
	play := playHere
	if c.Cluster != nil {
		play = gather
	}
	err := play(ctx, &c, end, take)
	if len(trials) == 0 {
		return nil, err
	}
	return study.Summarise(c.Design, trials), err
}

func playHere(ctx context.Context, c *Config, end int, take func(...study.Trial) (bool, error)) error {
	workers := make([]ordered.Worker[study.Trial], c.Threads)
	for i := range workers {
		runner, err := study.NewRunner(c.Design)
		if err != nil {
			return err
		}
		workers[i] = runner.Play
	}
	return ordered.Run(ctx, 0, end, workers, func(_ int, t study.Trial) (bool, error) { return take(t) })
}
