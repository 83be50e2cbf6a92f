//go:build !unix

package client

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killFamily(p *os.Process) { _ = p.Kill() }
