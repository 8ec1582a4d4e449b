//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestASignalDuringTheScoreKeepsTheClimb(t *testing.T) {
	t.Parallel()
	svg := filepath.Join(t.TempDir(), "climb.svg")
	cmd := exec.CommandContext(t.Context(), "nqueens", "reach", "--budget", "20ms", "-t", "1", "--svg", svg)
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if lines.Text() == "" { // the end of the table
			_ = cmd.Process.Signal(syscall.SIGTERM)
		}
	}
	_ = cmd.Wait()
	// On a very busy machine the score may be over before the signal comes.
	if _, err := os.Stat(svg); err != nil || cmd.ProcessState.ExitCode() != 143 && !cmd.ProcessState.Success() {
		t.Errorf("%v, %v", cmd.ProcessState, err)
	}
}
