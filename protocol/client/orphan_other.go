//go:build unix && !linux

package client

import "syscall"

// Elsewhere an engine learns of its parent's death from the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
