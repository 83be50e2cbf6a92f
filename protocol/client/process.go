package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	maxLineBytes = 1 << 20
	// maxAnswerBytes bounds all that an engine writes in answer to one command.
	maxAnswerBytes = 16 << 20
	stderrBytes    = 2 << 10
	// exitGrace is how long a process that is ending may take to do so by itself.
	exitGrace = 500 * time.Millisecond
)

var errFlood = fmt.Errorf("it floods its output: more than %d MiB in a line or %d MiB for a command", maxLineBytes>>20, maxAnswerBytes>>20)

// process is a child that is spoken to in lines.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Scanner
	stderr tail
	exited chan struct{}
	killed sync.Once
	trace  tracer
}

func startProcess(command Command) (*process, error) {
	trace := tracer(command.Trace)
	path, err := command.Locate()
	if err != nil {
		return nil, fmt.Errorf("it does not start: %w", err)
	}
	p := &process{cmd: exec.Command(path, command.Args...), exited: make(chan struct{}), trace: trace}
	complaints := &lineTracer{trace: trace}
	// The pipe is our own, since Wait would close StdoutPipe's with lines unread.
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childOut.Close() }()
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = command.Dir, childOut, io.MultiWriter(&p.stderr, complaints), exitGrace
	isolate(p.cmd)
	p.stdin, err = p.cmd.StdinPipe()
	if err == nil {
		trace.lines("#", fmt.Sprintf("starting %q", p.cmd.Args))
		err = p.cmd.Start()
	}
	if err != nil {
		_ = stdout.Close()
		return nil, fmt.Errorf("it does not start: %w", err)
	}
	p.stdout, p.lines = stdout, bufio.NewScanner(stdout)
	p.lines.Buffer(nil, maxLineBytes)
	go func() {
		_ = p.cmd.Wait() // ProcessState tells the rest
		// What it started may hold the pipe open, and would leave a reader waiting.
		killFamily(p.cmd.Process)
		complaints.flush()
		trace.lines("#", "ended: "+p.cmd.ProcessState.String())
		close(p.exited)
	}()
	return p, nil
}

// exchange sends some lines, and passes the words of each line of the answer to
// isLast until that returns true.
func (p *process) exchange(ctx context.Context, commands string, isLast func(words []string) bool) error {
	return p.guard(ctx, func() error {
		if err := p.send(commands); err != nil {
			return err
		}
		return p.listen(isLast)
	})
}

// guard kills the process if the context ends before the talk does.
func (p *process) guard(ctx context.Context, talk func() error) error {
	spare := context.AfterFunc(ctx, p.kill)
	err := talk()
	if !spare() {
		return context.Cause(ctx)
	}
	return err
}

// search is exchange for a go command. If the context ends, it sends stop, and
// kills only an engine that does not answer that.
func (p *process) search(ctx context.Context, commands string, isLast func(words []string) bool) error {
	patience, giveUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer giveUp(nil)
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(2*exitGrace, func() { giveUp(errors.New("it did not answer stop")) })
	})()
	return p.guard(patience, func() error {
		if err := p.send(commands); err != nil {
			return err
		}
		sent := make(chan error, 1)
		spare := context.AfterFunc(ctx, func() { sent <- p.send("stop") })
		err := p.listen(isLast)
		if !spare() {
			err = errors.Join(err, <-sent) // or the stop could reach the next search
		}
		return err
	})
}

func (p *process) send(commands string) error {
	p.trace.lines(">", commands)
	if _, err := io.WriteString(p.stdin, commands+"\n"); err != nil {
		return p.whyGone()
	}
	return nil
}

func (p *process) listen(isLast func(words []string) bool) error {
	for read := 0; p.lines.Scan(); {
		line := p.lines.Text()
		read += len(line) + 1
		if read > maxAnswerBytes {
			return errFlood
		}
		p.trace.lines("<", line)
		words := strings.Fields(line)
		if len(words) > 0 && isLast(words) {
			return nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return errFlood
	}
	return p.whyGone()
}

func (p *process) whyGone() error {
	select {
	case <-p.exited:
		return fmt.Errorf("it exited (%v)", p.cmd.ProcessState)
	case <-time.After(2 * exitGrace):
		return errors.New("it closed its input or output")
	}
}

func (p *process) quit() {
	defer time.AfterFunc(exitGrace, p.kill).Stop()
	select {
	case <-p.exited:
	default:
		p.trace.lines(">", "quit")
		_, _ = io.WriteString(p.stdin, "quit\n") // it may be gone by now
	}
	_ = p.stdin.Close()
	<-p.exited
	p.kill()
}

func (p *process) kill() {
	p.killed.Do(func() {
		select {
		case <-p.exited:
		default:
			killFamily(p.cmd.Process)
		}
		_ = p.stdout.Close()
		<-p.exited
	})
}

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, text[max(0, len(text)-stderrBytes):]...)
	t.text = t.text[max(0, len(t.text)-stderrBytes):]
	return len(text), nil
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.text), ""))
}
