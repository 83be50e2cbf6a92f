package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// child is a process that a test can watch and kill.
type child struct {
	t     *testing.T
	cmd   *exec.Cmd
	ended chan struct{}
	mutex sync.Mutex
	said  bytes.Buffer
}

func (c *child) Write(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.said.Write(p)
}

func (c *child) output() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.said.String()
}

func start(t *testing.T, program string, args ...string) *child {
	t.Helper()
	c := &child{t: t, cmd: exec.Command(program, args...), ended: make(chan struct{})}
	c.cmd.Env, c.cmd.Stdout, c.cmd.Stderr = append(os.Environ(), asProgram+"=1"), c, c
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = c.cmd.Wait()
		close(c.ended)
	}()
	t.Cleanup(c.kill)
	return c
}

func startAlea(t *testing.T, args ...string) *child { return start(t, os.Args[0], args...) }

func (c *child) kill() {
	_ = c.cmd.Process.Kill()
	<-c.ended
}

// until waits for something that the child is to bring about.
func (c *child) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if (c.hasEnded() && !holds()) || time.Now().After(deadline) {
			c.t.Fatalf("%v: waited in vain for %s; it said\n%s", c.cmd.Args, what, c.output())
		}
	}
}

func (c *child) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *child) says(text string) *child {
	c.t.Helper()
	c.until(text, func() bool { return strings.Contains(c.output(), text) })
	return c
}

func (c *child) succeeds() {
	c.t.Helper()
	c.until("its success", func() bool { return c.hasEnded() && c.cmd.ProcessState.Success() })
}

// freeAddress returns one on loopback at which nothing listens.
func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}
