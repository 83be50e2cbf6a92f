package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Handler looks at the terms of a job. It refuses them with an error, or returns a
// function that makes a Player, and is called once for each slot.
type Handler func(ctx context.Context, terms []byte) (func() (Player, error), error)

// Player does one batch of a job at a time.
// If it has a method Close, that is called when the slot leaves the job.
type Player interface {
	// Play returns a result to be sent as JSON. An error makes the worker leave the job.
	Play(ctx context.Context, batch []byte) (any, error)
}

// forgetAfter is how long a worker goes on with a job whose coordinator is silent.
const forgetAfter = time.Minute

type worker struct {
	*Conn
	name     string
	slots    int
	handlers map[string]Handler

	mutex sync.Mutex
	jobs  []*assignment
}

// assignment is a job as a worker knows it.
type assignment struct {
	notice
	ctx    context.Context
	end    context.CancelFunc
	expiry *time.Timer

	examined  sync.Once
	fetching  atomic.Bool // its attachment, for a while
	newPlayer func() (Player, error)
	// These are under the worker's mutex.
	refusal string
	trouble error // with storing a result
	told    bool  // whether the user knows of trouble
}

// Work does the batches of any job that its handlers accept, some at a time, until
// the context ends. It then hands back those that it has begun.
func Work(ctx context.Context, c *Conn, slots int, handlers map[string]Handler) error {
	if slots < 1 || slots > maxSlots {
		return fmt.Errorf("the concurrency must be from 1 to %d, not %d", maxSlots, slots)
	}
	host, _ := os.Hostname()
	w := &worker{Conn: c, name: fmt.Sprintf("%.60s-%06x", host, rand.IntN(1<<24)), slots: slots, handlers: handlers}
	subscription, err := c.nc.Subscribe(noticeSubject, func(m *nats.Msg) { w.hear(ctx, m) })
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	c.note(fmt.Sprintf("worker %s is waiting for jobs", w.name))
	var running sync.WaitGroup
	for range slots {
		running.Go(func() { w.fillSlot(ctx) })
	}
	running.Wait()
	return c.failure()
}

func (w *worker) hear(ctx context.Context, m *nats.Msg) {
	var n notice
	if json.Unmarshal(m.Data, &n) != nil || !validJobID.MatchString(string(n.ID)) {
		return
	}
	w.mutex.Lock()
	w.jobs = slices.DeleteFunc(w.jobs, func(a *assignment) bool { return a.ctx.Err() != nil })
	i := slices.IndexFunc(w.jobs, func(a *assignment) bool { return a.ID == n.ID })
	if i < 0 {
		a := &assignment{notice: n}
		a.ctx, a.end = context.WithCancel(ctx)
		a.expiry = time.AfterFunc(forgetAfter, a.end)
		i, w.jobs = len(w.jobs), append(w.jobs, a)
	}
	a := w.jobs[i]
	a.expiry.Reset(forgetAfter)
	if n.Ended {
		a.end()
	}
	w.mutex.Unlock()
	if slices.Contains(n.Barred, w.name) {
		w.refuse(a, errors.New("the coordinator found one of its results wrong"))
	}
	answer, _ := json.Marshal(w.heartbeatFor(a))
	_ = m.Respond(answer) // some notices want none
}

func (w *worker) heartbeatFor(a *assignment) heartbeat {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	r := heartbeat{Worker: w.name, Slots: w.slots, Refusal: a.refusal, Fetching: a.fetching.Load()}
	// Every job must make room: one job's batches may keep out the results that all slots hold for another.
	r.Full = isFull(a.trouble) || slices.ContainsFunc(w.jobs, func(other *assignment) bool { return isFullForAll(other.trouble) })
	if a.trouble != nil {
		r.Trouble = a.trouble.Error()
	}
	return r
}

func (w *worker) setTrouble(a *assignment, trouble error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	a.trouble = trouble
	if trouble != nil && !a.told {
		a.told = true
		reason := trouble.Error()
		if isFull(trouble) {
			reason = fullAdvice
		}
		w.note(fmt.Sprintf("job %s: cannot store a result, and will try again: %s", a.ID, reason))
	}
}

func (w *worker) refuse(a *assignment, reason error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if a.refusal == "" && a.ctx.Err() == nil {
		a.refusal = printable(reason.Error())
		w.note(fmt.Sprintf("job %s is refused: %s", a.ID, a.refusal))
	}
}

func (w *worker) examine(a *assignment) (err error) {
	handler, known := w.handlers[a.Kind]
	switch {
	case a.Version != formatVersion:
		return fmt.Errorf("it has version %d of the messages, and this release reads version %d", a.Version, formatVersion)
	case !known:
		return fmt.Errorf("this release knows no job of the kind %.40q", a.Kind)
	}
	fetch := sync.OnceValues(func() ([]byte, error) { return w.fetchAttachment(a) })
	a.newPlayer, err = handler(context.WithValue(a.ctx, attachmentKey{}, fetch), a.Terms)
	if err == nil {
		w.note(fmt.Sprintf("job %s (%s) is accepted", a.ID, a.Kind))
	}
	return err
}

// seat is one slot's part in a job.
type seat struct {
	player Player
	queue  jetstream.Consumer
	empty  time.Time // when the queue was last found so
}

// fillSlot takes a batch of each job in turn.
func (w *worker) fillSlot(ctx context.Context) {
	seats := map[*assignment]*seat{}
	for ctx.Err() == nil && w.failure() == nil {
		w.mutex.Lock()
		jobs := slices.DeleteFunc(slices.Clone(w.jobs), func(a *assignment) bool { return a.refusal != "" || a.ctx.Err() != nil })
		w.mutex.Unlock()
		vacate(seats, jobs)
		busy := false
		for _, a := range jobs {
			if seats[a] == nil {
				seats[a] = new(seat)
			}
			if len(jobs) > 1 && time.Since(seats[a].empty) < 4*tick {
				continue // to wait at an empty queue would hold up the other jobs
			}
			played, err := w.playOne(a, seats[a])
			busy = busy || played
			if err != nil {
				w.refuse(a, err)
			}
		}
		if !busy {
			time.Sleep(tick / 10)
		}
	}
	vacate(seats, nil)
}

func vacate(seats map[*assignment]*seat, kept []*assignment) {
	for a, s := range seats {
		if !slices.Contains(kept, a) {
			delete(seats, a)
			if s.player != nil {
				if closer, ok := s.player.(interface{ Close() }); ok {
					closer.Close()
				}
			}
		}
	}
}

// playOne fails only for a reason to leave the job. Trouble with the server passes.
func (w *worker) playOne(a *assignment, s *seat) (played bool, err error) {
	a.examined.Do(func() { err = w.examine(a) })
	if err != nil || a.newPlayer == nil {
		return false, err
	}
	if s.player == nil {
		player, err := a.newPlayer()
		if err != nil {
			return false, err
		}
		s.player = player
	}
	m := w.fetch(a, s)
	if m == nil {
		s.empty = time.Now()
		return false, nil
	}
	defer keepLease(m)()
	var b batch
	if json.Unmarshal(m.Data(), &b) != nil {
		_ = m.Term()
		return false, nil
	}
	result, err := s.player.Play(a.ctx, b.Body)
	if err == nil {
		b.Worker = w.name
		b.Body, err = json.Marshal(result)
	}
	if err != nil || !w.store(a, b) {
		_ = m.Nak() // or its lease runs out
		return false, err
	}
	_ = m.Ack() // or it is played twice, and counted once
	return true, nil
}

func (w *worker) fetch(a *assignment, s *seat) (m jetstream.Msg) {
	if s.queue == nil {
		s.queue, _ = w.js.Consumer(a.ctx, a.ID.stream(), workQueue)
	}
	if s.queue != nil {
		m, _ = s.queue.Next(jetstream.FetchMaxWait(tick / 2))
	}
	return m
}

// keepLease tells the server that a batch is being worked on, until the returned function is called.
func keepLease(m jetstream.Msg) (stop func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(tick):
				_ = m.InProgress()
			}
		}
	}()
	return func() { close(done) }
}

// store tries until the server has the result, or the job has ended.
func (w *worker) store(a *assignment, result batch) bool {
	// Other failures pass by themselves while a server starts again, and are told only if they last.
	const patience = 2 * lease
	defer w.setTrouble(a, nil)
	for since := time.Now(); a.ctx.Err() == nil && w.failure() == nil; {
		data, _ := json.Marshal(result)
		_, err := w.js.Publish(a.ctx, a.ID.subject(resultQueue), data)
		switch {
		case err == nil:
			return true
		case errors.Is(err, nats.ErrMaxPayload) && result.Body != nil:
			result.Body, result.Failure = nil, fmt.Sprintf("its result has %d bytes, more than the server's max_payload", len(data))
		default:
			if !w.nc.IsConnected() {
				since = time.Now()
			} else if isFull(err) || time.Since(since) > patience {
				w.setTrouble(a, err)
			}
			time.Sleep(tick)
		}
	}
	return false
}
