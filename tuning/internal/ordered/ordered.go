// Package ordered runs numbered jobs side by side and hands on their results in
// order, so that what is made of them does not depend on which ends first.
package ordered

import (
	"context"
	"sync"
)

// Worker does one job at a time.
type Worker[T any] func(ctx context.Context, number int) (T, error)

// jobsAhead is how far, for each worker, work may run ahead of a slow job. It
// bounds the results that wait in memory.
const jobsAhead = 8

type job[T any] struct {
	number int
	result T
	err    error
	done   chan struct{}
}

// Run does the jobs from first up to end, and passes each result to take, until
// that returns false or anything fails. No worker is running when it returns.
func Run[T any](ctx context.Context, first, end int, workers []Worker[T], take func(number int, result T) (bool, error)) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := make(chan *job[T], jobsAhead*len(workers))
	defer close(queue)
	for _, work := range workers {
		running.Go(func() {
			for j := range queue {
				if j.err = ctx.Err(); j.err == nil {
					j.result, j.err = work(ctx, j.number)
				}
				close(j.done)
			}
		})
	}

	var waiting []*job[T]
	for number := first; number < end; number++ {
		for next := number + len(waiting); len(waiting) < cap(queue) && next < end; next++ {
			j := &job[T]{number: next, done: make(chan struct{})}
			waiting = append(waiting, j)
			queue <- j
		}
		j := waiting[0]
		waiting = waiting[1:]
		if <-j.done; j.err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return j.err
		}
		if more, err := take(number, j.result); err != nil || !more {
			return err
		}
	}
	return nil
}
