package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// repeatTime is how long after a signal others count as the same one.
// The program timeout sends each twice: to its child, and then to its process group.
const repeatTime = 500 * time.Millisecond

// interruptible returns a context that Ctrl-C ends. A second Ctrl-C ends the program.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(cmd.Context())
	stop := onInterrupts(cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// onInterrupts takes the next of some steps at each Ctrl-C or SIGTERM. One more ends the program.
func onInterrupts(steps ...func()) (stop func()) {
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		stepAtSignals(signals, stopped, steps)
	}()
	return sync.OnceFunc(func() { close(stopped) })
}

// stepAtSignals waits for a signal's repeats even if it is stopped, or one could end a program that is about to say its last words.
func stepAtSignals(signals <-chan os.Signal, stopped <-chan struct{}, steps []func()) {
	for _, step := range steps {
		select {
		case <-stopped:
			return
		case <-signals:
			step()
		}
		time.Sleep(repeatTime)
		for len(signals) > 0 {
			<-signals
		}
	}
}
