package match

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/internal/ordered"
)

// Observer is told how a match goes. Its functions may be nil; all are called from the goroutine of Run.
type Observer struct {
	// Progress gets the standing before the first pair and after each.
	Progress func(Result)
	// Sparing leaves out calls of Progress, where they would take more than a twentieth of the time.
	Sparing bool
	// Forfeit gets a line about each game that an engine lost by a fault, and below it any
	// standard error that is new. Of stored games it gets only the first with each kind of fault.
	Forfeit func(message string)
	// Note gets anything else that bears on the result.
	Note func(message string)
}

// complete returns one whose Forfeit and Note may be called.
func (o Observer) complete() Observer {
	for _, f := range []*func(string){&o.Forfeit, &o.Note} {
		if *f == nil {
			*f = func(string) {}
		}
	}
	return o
}

// Run plays a match. Pairs are counted and written in the order of their
// numbers, so neither the file nor the SPRT depends on which ends first. If the
// context ends, Run returns its error beside the result so far.
func Run(ctx context.Context, c Config, observer Observer) (result Result, err error) {
	if err := c.check(); err != nil {
		return Result{}, err
	}
	if c.Resume && slices.Equal(c.Variants, movegen.Variants()) {
		c.Variants = allAsStored(c.PGN)
	}
	first, err := newBoard(&c)
	if err != nil {
		return Result{}, err
	}
	defer first.close()
	names, err := first.introduce(ctx)
	if err != nil {
		return Result{}, err
	}
	m := &match{schedule: newSchedule(&c), observer: observer.complete(), identity: c.fingerprint(), began: time.Now()}
	m.setSeed(*cmp.Or(c.Seed, new(uint64(rand.Uint32()))))
	for i := range c.Engines {
		m.settings = append(m.settings, c.settingsOf(&c.Engines[i]))
	}
	m.standings, err = newStandings(names, c.Variants, c.Judge, c.SPRT, c.Anchor)
	if err != nil {
		return Result{}, err
	}
	if c.PGN != "" {
		m.programs, err = first.checksums()
		if err != nil {
			return Result{}, err
		}
		if err := m.openJournal(); err != nil {
			return Result{}, err
		}
		defer func() { err = errors.Join(err, m.journal.Close()) }()
	}
	m.report()
	err = m.play(ctx, first)
	return m.result(), err
}

func (m *match) play(ctx context.Context, first *board) error {
	if m.finished() {
		return nil
	}
	if m.Cluster != nil {
		first.close()
		return m.gather(ctx, m.take)
	}
	var workers []ordered.Worker[[2]played]
	for i := range min(m.Concurrency, m.length()-m.standings.pairs) {
		b := first
		if i > 0 {
			var err error
			b, err = newBoard(m.Config)
			if err != nil {
				return err
			}
			defer b.close()
		}
		workers = append(workers, func(ctx context.Context, n int) ([2]played, error) { return b.playPair(ctx, m.seed, m.pair(n)) })
	}
	return ordered.Run(ctx, m.standings.pairs, m.length(), workers, m.take)
}

func (m *match) take(n int, games [2]played) (more bool, err error) {
	if err := m.record(m.pair(n), games); err != nil {
		return false, err
	}
	m.report()
	return !m.finished(), nil
}
