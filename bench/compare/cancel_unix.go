//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren gives cmd a process group to be killed as one. A child left
// running would slow every later measurement.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
