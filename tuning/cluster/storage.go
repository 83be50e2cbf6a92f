package cluster

import (
	"context"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

// The server's codes for a full store that jobs share: the account's, and its own.
var sharedFullCodes = []jetstream.ErrorCode{10002, 10023, 10047}

// streamFull is its code for a stream that has reached its size.
const streamFull jetstream.ErrorCode = 10077

// Its codes for an account that wants a size for every stream, and for a size above the account's limit.
const sizeRequired, sizeTooLarge jetstream.ErrorCode = 10113, 10122

func isRefusal(err error, codes ...jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refusal.ErrorCode)
}

func isFull(err error) bool { return isFullForAll(err) || isRefusal(err, streamFull) }

func isFullForAll(err error) bool { return isRefusal(err, sharedFullCodes...) }

// The sizes that a job's stream may be given. The least holds a few batches and results.
const leastStreamBytes, mostStreamBytes = 64 << 10, 64 << 20

// makeStream sets a size only where it must, since the server keeps that room from all other streams.
// It then takes the greatest that there is room for.
func (g *gatherer[T]) makeStream(ctx context.Context) (jetstream.Stream, error) {
	id := g.notice.ID
	config := jetstream.StreamConfig{
		Name: id.stream(), Subjects: []string{id.subject("*")}, Retention: jetstream.WorkQueuePolicy, MaxAge: keptFor,
		Discard: jetstream.DiscardNew, // a full stream must say so, and not drop the batch that is due
	}
	stream, err := g.js.CreateOrUpdateStream(ctx, config)
	if !isRefusal(err, sizeRequired) {
		return stream, err
	}
	for config.MaxBytes = mostStreamBytes; config.MaxBytes >= leastStreamBytes; config.MaxBytes /= 2 {
		stream, err = g.js.CreateOrUpdateStream(ctx, config)
		if !isFull(err) && !isRefusal(err, sizeTooLarge) {
			break
		}
	}
	return stream, err
}

const fullAdvice = "the NATS server's storage is full: raise its max_file_store or the account's limit, or remove streams that nats stream ls shows"

// makeRoom gives up all that the job has on the server, and goes on with half as many
// batches ahead. Otherwise they could keep out the very result that is due.
func (g *gatherer[T]) makeRoom(ctx context.Context) {
	g.workers.noteOnce(fullAdvice + ". Until then the job goes on slowly, or waits")
	g.workers.full, g.room = false, max(1, float64(g.ahead()/2))
	// The results that have come are held here. To purge the batches alone would not do:
	// version 2.9 of the server goes on counting the bytes of a single subject.
	stream, err := g.js.Stream(ctx, g.notice.ID.stream())
	if err == nil && stream.Purge(ctx) == nil {
		g.published = g.next
	}
}

// ahead is how many batches may be out at a time.
func (g *gatherer[T]) ahead() int { return min(batchesAhead*max(1, g.workers.slots), int(g.room)) }
