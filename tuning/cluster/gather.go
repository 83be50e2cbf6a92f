package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Job is numbered batches whose results have the type T.
type Job[T any] struct {
	// Kind picks the workers' Handler, which gets Terms as JSON.
	Kind  string
	Terms any
	// Attachment, unless empty, goes to the Handler too: see the function of that name. The Terms must identify it.
	Attachment []byte
	// Output is the file that the results go to, if any. A later run with the same
	// file and terms finds the results that a killed one left on the server.
	Output string
	// The batches are those from First up to End.
	First, End int
	// Batch returns what a worker needs to know of a batch.
	Batch func(number int) any
	// Check reads a result, and refuses a wrong one.
	Check func(number int, result []byte) (T, error)
	// Take gets each result once, in order, and ends the job by returning false.
	Take func(number int, result T) (more bool, err error)
}

const (
	// batchesAhead is how far, for each of the workers' slots, work may run ahead of a slow batch.
	batchesAhead = 32
	maxAhead     = 1 << 16
	// maxWrongResults for one batch end a job, since then the fault is not one worker's.
	maxWrongResults = 5
	// keptFor is how long the server keeps what a killed coordinator left.
	keptFor = 7 * 24 * time.Hour
)

// gatherer is the coordinator of a job.
type gatherer[T any] struct {
	*Conn
	Job[T]
	notice  notice
	workers membership

	work, results jetstream.Consumer
	arrivals      chan jetstream.Msg
	hangUp        func() // ends the arrivals

	next, published int // the batch to take, and the first never published
	held            map[int]heldResult[T]
	wrong           map[int]int
	quietTicks      int
	room            float64 // how many batches the server is thought to have room for
}

// heldResult stays on the server until it has been taken.
type heldResult[T any] struct {
	value    T
	messages map[uint64]jetstream.Msg // by their place in the stream
}

// Gather publishes a job's batches and gathers their results. However it ends, it
// withdraws what is left.
func Gather[T any](ctx context.Context, c *Conn, job Job[T]) error {
	terms, err := json.Marshal(job.Terms)
	if err != nil {
		return err
	}
	g := &gatherer[T]{
		Conn: c, Job: job, notice: notice{Version: formatVersion, ID: idOf(job.Kind, terms, job.Output), Kind: job.Kind, Terms: terms, Attachment: len(job.Attachment)},
		workers: newMembership(c.note), arrivals: make(chan jetstream.Msg), hangUp: func() {},
		next: job.First, published: job.First, held: map[int]heldResult[T]{}, wrong: map[int]int{}, room: maxAhead,
	}
	defer g.withdraw(context.WithoutCancel(ctx))
	err = g.open(ctx)
	if isFull(err) {
		return fmt.Errorf("%s (%w)", fullAdvice, err)
	} else if err != nil {
		return fmt.Errorf("cannot put the job on the NATS server: %w", err)
	}
	return g.run(ctx)
}

func idOf(kind string, terms []byte, output string) jobID {
	place := fmt.Sprint(rand.Uint64())
	if path, err := filepath.Abs(output); output != "" && err == nil {
		host, _ := os.Hostname()
		place = host + " " + path
	}
	return jobID(fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, formatVersion, kind, string(terms), place))))
}

// open makes the job's stream, or takes over the results in one that is there.
func (g *gatherer[T]) open(ctx context.Context) error {
	g.hangUp()
	id := g.notice.ID
	stream, err := g.makeStream(ctx)
	if err != nil {
		return err
	}
	if err := stream.Purge(ctx, jetstream.WithPurgeSubject(id.subject(workQueue))); err != nil {
		return err
	}
	// A new consumer is sent at once what the last one never acknowledged.
	if err := stream.DeleteConsumer(ctx, resultQueue); err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return err
	}
	for name, consumer := range map[string]*jetstream.Consumer{workQueue: &g.work, resultQueue: &g.results} {
		*consumer, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: name, FilterSubject: id.subject(name), AckWait: lease, MaxAckPending: -1})
		if err != nil {
			return err
		}
	}
	g.published = g.next
	listening, stop := context.WithCancel(ctx)
	feed, err := g.results.Consume(func(m jetstream.Msg) {
		select {
		case g.arrivals <- m:
		case <-listening.Done():
		}
	}, jetstream.PullExpiry(2*time.Second))
	if err != nil {
		stop()
		return err
	}
	g.hangUp = func() { stop(); feed.Stop() }
	return g.takeOver(ctx, stream)
}

// takeOver holds the results that are stored already, so that their batches are not published again.
func (g *gatherer[T]) takeOver(ctx context.Context, stream jetstream.Stream) error {
	info, err := stream.Info(ctx)
	if err != nil {
		return err
	}
	for range info.State.Msgs {
		select {
		case m := <-g.arrivals:
			if err := g.receive(ctx, m); err != nil {
				return err
			}
		case <-time.After(tick):
			return nil
		}
	}
	return nil
}

func (g *gatherer[T]) withdraw(ctx context.Context) {
	g.hangUp()
	g.notice.Ended = true
	g.announce("")
	if err := g.js.DeleteStream(ctx, g.notice.ID.stream()); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		g.note(fmt.Sprintf("the stream %s stays on the server: %v", g.notice.ID.stream(), err))
	}
}

// announce ignores a failure, as the next tick makes up for it.
func (g *gatherer[T]) announce(replyTo string) {
	data, _ := json.Marshal(g.notice)
	_ = g.nc.PublishMsg(&nats.Msg{Subject: noticeSubject, Reply: replyTo, Data: data})
}

func (g *gatherer[T]) run(ctx context.Context) error {
	inbox, answers := g.nc.NewInbox(), make(chan *nats.Msg, 1<<14)
	subscription, err := g.nc.ChanSubscribe(inbox, answers)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	if len(g.Attachment) > 0 {
		offer, err := g.offerAttachment(g.notice.ID, g.Attachment)
		if err != nil {
			return err
		}
		defer func() { _ = offer.Unsubscribe() }()
	}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for g.announce(inbox); err == nil; {
		if more, err := g.takeInOrder(); err != nil || !more {
			return err
		}
		g.publishAhead(ctx)
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case m := <-g.arrivals:
			err = g.receive(ctx, m)
		case m := <-answers:
			g.workers.hear(m.Data)
		case <-ticker.C:
			g.announce(inbox)
			err = g.failure()
			if g.nc.IsConnected() {
				g.workers.expire()
				g.repair(ctx)
			}
		}
	}
	return err
}

func (g *gatherer[T]) takeInOrder() (more bool, err error) {
	for result, ok := g.held[g.next]; ok; result, ok = g.held[g.next] {
		if more, err := g.Take(g.next, result.value); err != nil || !more {
			return false, err
		}
		for _, m := range result.messages {
			_ = m.Ack() // or it comes again, and is dropped then
		}
		delete(g.held, g.next)
		delete(g.wrong, g.next)
		g.next++
		g.room = min(g.room+1/g.room, maxAhead)
	}
	return g.next < g.End, nil
}

func (g *gatherer[T]) publish(ctx context.Context, number int) error {
	if _, done := g.held[number]; done || number < g.next {
		return nil
	}
	body, err := json.Marshal(g.Batch(number))
	if err == nil {
		data, _ := json.Marshal(batch{Number: number, Body: body})
		_, err = g.js.Publish(ctx, g.notice.ID.subject(workQueue), data)
		g.workers.full = g.workers.full || isFull(err)
	}
	return err
}

// publishAhead leaves what fails for its next call.
func (g *gatherer[T]) publishAhead(ctx context.Context) {
	ahead := g.ahead()
	for g.published = max(g.published, g.next); g.published < g.End && g.published-g.next < ahead && !g.workers.full && g.nc.IsConnected(); g.published++ {
		if err := g.publish(ctx, g.published); err != nil {
			if ctx.Err() == nil && !isFull(err) {
				g.workers.noteOnce("cannot publish a batch, and will try again: " + err.Error())
			}
			return
		}
	}
}

func (g *gatherer[T]) receive(ctx context.Context, m jetstream.Msg) error {
	var b batch
	place, err := m.Metadata()
	if err != nil || json.Unmarshal(m.Data(), &b) != nil || b.Number < g.next || b.Number >= g.End || b.Number-g.next >= maxAhead {
		_ = m.Ack()
		return nil
	}
	if result, twice := g.held[b.Number]; twice {
		result.messages[place.Sequence.Stream] = m
		return nil
	}
	g.quietTicks = 0
	value, err := g.Check(b.Number, b.Body)
	if b.Failure != "" {
		return fmt.Errorf("batch %d, from worker %.80q: %.300q", b.Number, b.Worker, b.Failure)
	} else if err == nil {
		g.held[b.Number] = heldResult[T]{value, map[uint64]jetstream.Msg{place.Sequence.Stream: m}}
		return nil
	}
	_ = m.Ack()
	err = fmt.Errorf("batch %d, from worker %.80q, is wrong: %w", b.Number, b.Worker, err)
	g.wrong[b.Number]++
	if g.wrong[b.Number] == maxWrongResults {
		return err
	}
	g.note(err.Error() + "; it is played again")
	g.notice.Barred = append(g.notice.Barred, fmt.Sprintf("%.80s", b.Worker))
	g.announce("")
	_ = g.publish(ctx, b.Number) // repair makes up for a failure
	return nil
}

// repair makes room on a server that is full, and publishes again what one has lost that came back without its store.
func (g *gatherer[T]) repair(ctx context.Context) {
	const patience = 4 // ticks
	g.quietTicks++
	if g.quietTicks < patience && !g.workers.full {
		return
	}
	g.quietTicks = 0
	if g.workers.full {
		g.makeRoom(ctx)
		return
	}
	work, err := g.work.Info(ctx)
	if err == nil && (work.NumPending > 0 || work.NumAckPending > 0) {
		return
	}
	if err := g.open(ctx); err != nil && ctx.Err() == nil {
		g.workers.noteOnce("cannot renew the job, and will try again: " + err.Error())
	}
}
