//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
)

func savedRecords(path string) int {
	text, _ := os.ReadFile(path)
	return bytes.Count(text, []byte("\nrecord "))
}

// stopWhen starts a count, and signals it once ready holds or the count has ended.
func stopWhen(t *testing.T, ready func() bool, signal syscall.Signal, args ...string) (stdout string, code int) {
	t.Helper()
	var output bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "nqueens", args...)
	cmd.Stdout = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for signalled := false; ; {
		select {
		case <-ended:
			return output.String(), cmd.ProcessState.ExitCode()
		case <-time.After(time.Millisecond):
			if !signalled && ready() {
				signalled = cmd.Process.Signal(signal) == nil
			}
		}
	}
}

func TestTotalSurvivesRepeatedKills(t *testing.T) {
	n, want := "19", "4968057848\n"
	if testing.Short() {
		n, want = "17", "95815104\n"
	}
	path := filepath.Join(t.TempDir(), "count.ckpt")
	for round := 0; ; round++ {
		before := savedRecords(path)
		stdout, code := stopWhen(t, func() bool { return savedRecords(path) > before }, syscall.SIGKILL,
			"count", n, "--checkpoint", path, "--checkpoint-every", "1ms", "-t", strconv.Itoa(1+round%3), "--memory", strconv.Itoa(64<<(round%2*4))+"MiB")
		if code > 0 || savedRecords(path) < before || stdout != "" && stdout != want {
			t.Fatalf("round %d: exit code %d, %d records after %d, output %q", round, code, savedRecords(path), before, stdout)
		}
		if stdout == want {
			return
		}
	}
}

func TestSignalsEndACountWithAUsableFile(t *testing.T) {
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		path := filepath.Join(t.TempDir(), "count.ckpt")
		started := func() bool { _, err := os.Stat(path); return err == nil }
		if stdout, code := stopWhen(t, started, signal, "count", "23", "--checkpoint", path); stdout != "" || code != want {
			t.Errorf("%v: output %q and exit code %d, want none and %d", signal, stdout, code, want)
		}
		if _, code := stopWhen(t, func() bool { return false }, signal, "merge", path); code != int(exitNoAnswer) {
			t.Errorf("%v: merge exits %d", signal, code)
		}
	}
}
