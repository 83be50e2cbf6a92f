package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
)

// Observer is told how a match goes. Its functions may be nil; all are called from the goroutine of Run.
type Observer struct {
	// Progress gets the standing before the first pair and after each.
	Progress func(Result)
	// Forfeit gets a line about each game that an engine lost by a fault.
	Forfeit func(message string)
}

// pairsAhead is how far, for each board, play may run ahead of a slow pair.
// Results wait for their turn in memory, and a kill loses them.
const pairsAhead = 8

// Run plays a match. Pairs are counted and written in the order of their
// numbers, so neither the file nor the SPRT depends on which ends first. If the
// context ends, Run returns its error beside the result so far.
func Run(ctx context.Context, c Config, observer Observer) (result Result, err error) {
	if err := c.check(); err != nil {
		return Result{}, err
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
	m := &match{schedule: newSchedule(&c), observer: observer, names: names, identity: c.fingerprint(), seed: uint64(rand.Uint32())}
	if c.Seed != nil {
		m.seed = *c.Seed
	}
	m.standings = newStandings(&c)
	if c.PGN != "" {
		if err := m.openJournal(); err != nil {
			return Result{}, err
		}
		defer func() { err = errors.Join(err, m.journal.Close()) }()
	}
	m.report()
	err = m.play(ctx, first)
	return m.result(), err
}

type outcome struct {
	games [2]played
	err   error
}

type assignment struct {
	pair pair
	done chan outcome
}

func (m *match) play(ctx context.Context, first *board) error {
	var boards sync.WaitGroup
	defer boards.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	work := make(chan assignment, pairsAhead*m.Concurrency)
	defer close(work)
	for i := range min(m.Concurrency, m.length()-m.standings.pairs) {
		b := first
		if i > 0 {
			var err error
			if b, err = newBoard(m.Config); err != nil {
				return err
			}
		}
		boards.Go(func() { b.serve(ctx, m.seed, work) })
	}

	var waiting []assignment
	for !m.finished() {
		for next := m.standings.pairs + len(waiting); len(waiting) < cap(work) && next < m.length(); next++ {
			a := assignment{m.pair(next), make(chan outcome, 1)}
			waiting = append(waiting, a)
			work <- a
		}
		o := <-waiting[0].done
		if ctx.Err() != nil && o.err != nil {
			return ctx.Err()
		}
		if o.err == nil {
			o.err = m.record(waiting[0].pair, o.games)
		}
		if o.err != nil {
			return o.err
		}
		waiting = waiting[1:]
		m.report()
	}
	return nil
}

func (b *board) serve(ctx context.Context, seed uint64, work <-chan assignment) {
	defer b.close()
	for a := range work {
		o := outcome{err: ctx.Err()}
		if o.err == nil {
			o.games, o.err = b.playPair(ctx, seed, a.pair)
		}
		a.done <- o
	}
}
