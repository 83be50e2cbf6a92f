//go:build unix

package client

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the engine a process group of its own, so that Ctrl-C does not
// reach it and whatever it starts can be killed with it.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

func killFamily(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails only if all are gone
	_ = p.Kill()                              // in case it left its group
}
