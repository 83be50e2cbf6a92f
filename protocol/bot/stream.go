package bot

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// silentTime is well over the 25 seconds between a stream's empty lines.
const silentTime = 40 * time.Second

// follow passes on the events of a stream, and opens it again whenever it ends, falls silent or is found behind.
// Streams only spare waiting: whatever one misses, polling finds.
func (b *Bot) follow(ctx context.Context, path string, behind wakeup, opened func(), take func(*event)) {
	var pauses backoff
	for {
		began := time.Now()
		attempt, cancel := context.WithCancelCause(ctx)
		go func() {
			select {
			case <-behind:
				cancel(errors.New("it has missed an event"))
			case <-attempt.Done():
			}
		}()
		err := b.Server.stream(attempt, path, opened, take)
		cancel(nil)
		if time.Since(began) > longestPause {
			pauses = backoff{}
		}
		if statusOf(err) != http.StatusNotFound { // which is how a game's stream ends
			b.trouble(ctx, err)
		}
		if !sleep(ctx, pauses.after(err), nil) {
			return
		}
	}
}

// stream returns nil if the server closes it in good order.
func (s *Server) stream(ctx context.Context, path string, opened func(), take func(*event)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silentTime, func() { cancel(errors.New("it fell silent")) })
	defer watchdog.Stop()
	response, err := s.open(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	opened()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxAnswerBytes)
	for lines.Scan() {
		watchdog.Reset(silentTime)
		var e event
		if json.Unmarshal(lines.Bytes(), &e) == nil {
			take(&e)
		}
	}
	if lines.Err() != nil {
		return fmt.Errorf("GET %s: %w", path, cmp.Or(context.Cause(ctx), lines.Err()))
	}
	return nil
}
