package main

import (
	"os/exec"
	"strconv"
)

// cancelWithChildren has the whole process tree of cmd ended as one.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/F", "/T", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
