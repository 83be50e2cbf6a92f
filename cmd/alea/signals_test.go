package main

import (
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSignalsThatComeTogetherAreOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			signals = make(chan os.Signal, 1)
			steps   atomic.Int32
			ended   atomic.Bool
		)
		go func() {
			step := func() { steps.Add(1) }
			stepAtSignals(signals, nil, []func(){step, step})
			ended.Store(true)
		}()
		for i, c := range []struct {
			after time.Duration
			steps int32
		}{{time.Hour, 1}, {0, 1}, {100 * time.Millisecond, 1}, {time.Second, 2}, {0, 2}} {
			time.Sleep(c.after)
			select {
			case signals <- os.Interrupt:
			default: // as the package signal does
			}
			if synctest.Wait(); steps.Load() != c.steps || ended.Load() {
				t.Errorf("after signal %d: %d steps, want %d; ended: %t", i+1, steps.Load(), c.steps, ended.Load())
			}
		}
		if time.Sleep(time.Second); !ended.Load() {
			t.Error("a later signal would not end the program")
		}
	})
}
