package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// A job's attachment is too large for a notice. Workers ask the coordinator for it, a piece at a time.

const (
	maxAttachment = 32 << 20
	// pieceBytes take a quarter of a second at 1 Mbit/s. Notices and pings wait behind a piece, and must not seem lost.
	pieceBytes = 32 << 10
	// progressTime is how often a worker tells how far it has come.
	progressTime = 10 * time.Second
)

func (id jobID) attachmentSubject() string { return "alea.attachment." + string(id) }

// offerAttachment answers each request for an offset with the piece that begins there.
func (c *Conn) offerAttachment(id jobID, data []byte) (*nats.Subscription, error) {
	return c.nc.Subscribe(id.attachmentSubject(), func(m *nats.Msg) {
		if offset, err := strconv.Atoi(string(m.Data)); err == nil && offset >= 0 && offset < len(data) {
			size := min(pieceBytes, int(c.nc.MaxPayload())/2)
			_ = m.Respond(data[offset:min(len(data), offset+size)]) // or the worker asks again
		}
	})
}

// fetchAttachment tries until it has all, or the job has ended. If that takes a while, it tells both users.
func (w *worker) fetchAttachment(a *assignment) (data []byte, err error) {
	if a.Attachment > maxAttachment {
		return nil, fmt.Errorf("its attachment has %d bytes, more than %d", a.Attachment, maxAttachment)
	}
	defer a.fetching.Store(false)
	patience, reportAt := requestTime, time.Now().Add(requestTime)
	for len(data) < a.Attachment && a.ctx.Err() == nil && w.failure() == nil {
		if time.Now().After(reportAt) {
			reportAt = time.Now().Add(progressTime)
			a.fetching.Store(true)
			w.note(fmt.Sprintf("job %s: fetching its weights, %d of %d kB so far", a.ID, len(data)/1000, a.Attachment/1000))
		}
		ctx, cancel := context.WithTimeout(a.ctx, patience)
		piece, err := w.nc.RequestWithContext(ctx, a.ID.attachmentSubject(), []byte(strconv.Itoa(len(data))))
		cancel()
		switch {
		case err == nil:
			data = append(data, piece.Data...)
		case errors.Is(err, context.DeadlineExceeded):
			// The piece may only be late, and to ask as fast again would clog the line for good.
			patience = min(2*patience, forgetAfter)
		default:
			time.Sleep(tick)
		}
	}
	return data, cmp.Or(a.ctx.Err(), w.failure())
}

type attachmentKey struct{}

// Attachment returns that of the job, given the context of its Handler. The first call fetches it.
func Attachment(ctx context.Context) ([]byte, error) {
	if fetch, ok := ctx.Value(attachmentKey{}).(func() ([]byte, error)); ok {
		return fetch()
	}
	return nil, nil
}

// Weights returns those with a checksum, for a job whose attachment holds them. It fetches that only if they are not built in.
func Weights(ctx context.Context, v movegen.Variant, checksum uint32) (*eval.Weights, error) {
	for _, kind := range []eval.Kind{eval.Network, eval.Classical} {
		if w := eval.Builtin(v, kind); w.Checksum() == checksum {
			return w, nil
		}
	}
	attachment, err := Attachment(ctx)
	if err != nil {
		return nil, err
	}
	if w, err := eval.Parse(attachment, v); err == nil && w.Checksum() == checksum {
		return w, nil
	}
	return nil, fmt.Errorf("it has no %v weights with the checksum %08x", v, checksum)
}
