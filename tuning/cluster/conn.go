// Package cluster spreads numbered batches of work over the workers of a NATS
// server with JetStream, as docs/cluster.md describes.
// It is public for the other packages of this module, and may change in any release.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Conn is a connection, which outlasts restarts of the server.
type Conn struct {
	nc   *nats.Conn
	js   jetstream.JetStream
	note func(message string)
}

// requestTime bounds the wait for one answer from the server.
const requestTime = 3 * time.Second

// Connect connects, or fails within seconds. What users should know of the server
// and the workers later on goes to note, from any goroutine.
func Connect(ctx context.Context, s Server, note func(message string)) (*Conn, error) {
	address, err := s.address()
	if err != nil {
		return nil, err
	}
	c, err := connect(ctx, s, note)
	if err != nil {
		return nil, fmt.Errorf("cannot use the NATS server at %s: %w", address, err)
	}
	return c, nil
}

func connect(ctx context.Context, s Server, note func(string)) (*Conn, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	c := &Conn{note: note}
	c.nc, err = nats.Connect(s.URL, append(options,
		nats.Name("alea"), nats.Timeout(requestTime), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second/2),
		nats.PingInterval(5*time.Second), nats.NoCallbacksAfterClientClose(),
		// What is sent while the server is away would be stale by its return.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { note("the NATS server is gone; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { note("the NATS server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { note(err.Error()) }),
	)...)
	if errors.Is(err, nats.ErrNoServers) {
		return nil, errors.New("nothing answers there; nats-server -js starts one")
	} else if err != nil {
		return nil, err
	}
	c.js, err = jetstream.New(c.nc, jetstream.WithDefaultTimeout(requestTime))
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, requestTime)
		defer cancel()
		_, err = c.js.AccountInfo(ctx)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("JetStream does not answer (%w); it needs nats-server -js", err)
	}
	return c, nil
}

// Close sends what is waiting, and ends the connection.
func (c *Conn) Close() {
	if c.nc.IsConnected() {
		_ = c.nc.FlushTimeout(time.Second)
	}
	c.nc.Close()
}

// failure is the error of a connection that the client library has given up, as after wrong credentials.
func (c *Conn) failure() error {
	if c.nc.IsClosed() {
		return fmt.Errorf("the NATS server has closed the connection: %w", errors.Join(c.nc.LastError(), nats.ErrConnectionClosed))
	}
	return nil
}
