//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/nqueens/cmd/nqueens/internal/progress"
)

func savedRecords(path string) int {
	text, _ := os.ReadFile(path)
	return bytes.Count(text, []byte("\nrecord "))
}

// hearSignals lets commands hear SIGHUP and SIGINT even if the tests run under nohup or in the background: a
// child inherits an ignored signal, but not a caught one.
func hearSignals() {
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}

// stopWhen starts a count, and signals it once ready holds or the count has ended.
func stopWhen(t *testing.T, ready func() bool, signal syscall.Signal, args ...string) (stdout string, code int) {
	t.Helper()
	hearSignals()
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
	n, want := "18", "666090624\n"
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

// startCount returns one that saves only when it is stopped, once it has some records.
func startCount(t *testing.T, wrapper ...string) (cmd *exec.Cmd, path string, log io.ReadCloser) {
	t.Helper()
	hearSignals()
	path = filepath.Join(t.TempDir(), "count.ckpt")
	args := slices.Concat(wrapper, []string{"nqueens", "count", "22", "-t", "1", "--checkpoint", path, "--checkpoint-every", "1h"})
	cmd = exec.CommandContext(t.Context(), args[0], args[1:]...)
	log, err := cmd.StderrPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	return cmd, path, log
}

func TestRepeatedSignalsLeaveTheLastSaveAlone(t *testing.T) {
	for signal, want := range map[syscall.Signal]int{syscall.SIGTERM: 143, syscall.SIGHUP: 129} {
		cmd, path, log := startCount(t)
		if line, _ := bufio.NewReader(log).ReadString('\n'); !strings.Contains(line, "n = 22: started on 1 thread") {
			t.Fatalf("the log starts with %q", line)
		}
		before, _ := os.ReadFile(path)
		go func() {
			for cmd.Process.Signal(signal) == nil {
				time.Sleep(20 * time.Microsecond)
			}
		}()
		_ = cmd.Wait()
		if after, _ := os.ReadFile(path); bytes.Equal(before, after) || cmd.ProcessState.ExitCode() != want {
			t.Errorf("%v: %v, and the file is %q", signal, cmd.ProcessState, after)
		}
	}
}

func waitForFile(path string) {
	for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
		time.Sleep(time.Millisecond)
	}
}

// A dropped connection sends SIGHUP, and takes the reader of the log away.
func TestACountUnderNohupOutlivesItsConnection(t *testing.T) {
	t.Parallel()
	cmd, path, log := startCount(t, "nohup")
	log.Close()
	waitForFile(path)
	_ = cmd.Process.Signal(syscall.SIGHUP)
	time.Sleep(progress.Delay * 3 / 2)
	_ = cmd.Process.Signal(syscall.SIGKILL)
	if _ = cmd.Wait(); cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
		t.Errorf("it had ended already: %v", cmd.ProcessState)
	}
}

func TestASignalThatTheParentIgnoredStaysIgnored(t *testing.T) {
	t.Parallel()
	for name, ignored := range map[string]syscall.Signal{"INT": syscall.SIGINT, "HUP": syscall.SIGHUP} {
		cmd, path, _ := startCount(t, "sh", "-c", `trap "" `+name+`; exec "$@"`, "sh")
		waitForFile(path)
		_ = cmd.Process.Signal(ignored)
		time.Sleep(100 * time.Millisecond)
		_ = cmd.Process.Signal(syscall.SIGTERM) // the exit code names the first signal that was heard
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != int(exitTerminated) {
			t.Errorf("SIG%s: %v", name, cmd.ProcessState)
		}
	}
}

func TestSignalsEndACountWithAUsableFile(t *testing.T) {
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129} {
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
