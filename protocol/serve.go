// Package protocol is the engine's side of UCI, extended for rolls and choices
// as docs/protocol.md describes.
package protocol

import (
	"context"
	"io"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/internal/lines"
	"github.com/alea-chess/alea/protocol/internal/xboard"
)

const (
	// maxWaitingBytes bounds the commands that wait for a search to end.
	maxWaitingBytes = 16 << 20
	// commandOverhead stands for the memory of a waiting command beside its text.
	commandOverhead = 256
	// quitGrace lets short searches finish in a script that ends with quit, while
	// a GUI that quits during a long one is not kept waiting.
	quitGrace = 200 * time.Millisecond
)

// TuningVariable names the environment variable that makes options of the search's constants.
const TuningVariable = engine.TuningVariable

// Serve answers the commands from in on out, until quit or the end of the
// input. After a first line of "xboard" it speaks CECP instead. The version goes
// into the engine's name. The games of any weights are played with those.
func Serve(in io.Reader, out io.Writer, version string, weights ...*eval.Weights) error {
	e, err := engine.NewLocal(version, weights...)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	input := make(chan lines.Command)
	go lines.Read(ctx, in, input)

	answers := lines.NewOutput(out)
	first, more := <-input
	switch {
	case !more:
		return nil
	case first.Name == "xboard":
		return xboard.Serve(e, input, answers)
	}
	e.Notify = func(text string) { answers.Line("info string %s", text) }
	d := dispatcher{session: &session{Local: e, out: answers}, ctx: ctx, cancel: cancel}
	d.receive(first)
	for d.runWaiting(); !d.closing || d.running != nil; d.runWaiting() {
		var finished <-chan struct{}
		if d.running != nil {
			finished = d.running.finished
		}
		arrivals := input
		if d.closing || (d.full() && d.running.endsByItself()) {
			arrivals = nil
		}
		select {
		case <-finished:
			// Written here, so that whatever the caller sends in reply finds the engine idle.
			answers.Line("%s", d.running.lastLine)
			d.running = nil
		case c, more := <-arrivals:
			if more {
				d.receive(c)
			} else {
				d.close()
			}
		}
	}
	return answers.Err()
}

// dispatcher runs commands in their order, while it lets those through that
// concern a running search.
type dispatcher struct {
	session      *session
	ctx          context.Context
	cancel       context.CancelFunc // ends every search
	running      *job
	waiting      []waitingCommand
	waitingBytes int
	closing      bool
}

type waitingCommand struct {
	lines.Command
	job         *job // if the command is go
	dropsFollow bool
}

func (d *dispatcher) full() bool { return d.waitingBytes >= maxWaitingBytes }

// jobs returns the go commands that have not finished, the latest last.
func (d *dispatcher) jobs() (jobs []*job) {
	if d.running != nil {
		jobs = append(jobs, d.running)
	}
	for _, c := range d.waiting {
		if c.job != nil {
			jobs = append(jobs, c.job)
		}
	}
	return jobs
}

func (d *dispatcher) receive(c lines.Command) {
	c = d.session.findCommand(c)
	switch {
	case c.Name == "quit":
		d.close()
		time.AfterFunc(quitGrace, d.cancel)
	case c.Name == "isready":
		d.session.out.Line("readyok")
	case c.Name == "stop":
		// An earlier search that cannot end by itself would block the latest for ever.
		jobs := d.jobs()
		for i, j := range jobs {
			if i == len(jobs)-1 || !j.endsByItself() {
				j.stop()
			}
		}
	case c.Name == "ponderhit":
		if jobs := d.jobs(); len(jobs) > 0 {
			jobs[len(jobs)-1].ponderHit()
		}
	case d.full():
		d.session.errorf("%.40q is dropped: %d MiB of commands already wait for stop", c.Name, maxWaitingBytes>>20)
		// The caller's position may be among what is lost, so later searches are refused.
		d.waiting[len(d.waiting)-1].dropsFollow = true
	default:
		waiting := waitingCommand{Command: c}
		if c.Name == "go" && !c.TooLong {
			waiting.job = newJob(d.ctx, c.Arguments)
		}
		d.waiting = append(d.waiting, waiting)
		d.waitingBytes += len(c.Arguments) + commandOverhead
	}
}

func (d *dispatcher) close() {
	d.closing = true
	for _, j := range d.jobs() {
		if !j.endsByItself() {
			j.stop()
		}
	}
}

func (d *dispatcher) runWaiting() {
	for d.running == nil && len(d.waiting) > 0 {
		c := d.waiting[0]
		d.waiting[0], d.waiting = waitingCommand{}, d.waiting[1:]
		d.waitingBytes -= len(c.Arguments) + commandOverhead
		if c.job == nil {
			d.session.execute(c.Command)
			d.session.Refused = d.session.Refused || c.dropsFollow
			continue
		}
		d.running = c.job
		go func() {
			defer close(c.job.finished)
			defer c.job.stop()
			c.job.lastLine = d.session.run(c.job)
			d.session.Refused = d.session.Refused || c.dropsFollow
		}()
	}
}
