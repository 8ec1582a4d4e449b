//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestATimeoutOrASignalEndsBlockedIO(t *testing.T) {
	t.Parallel()
	for i, line := range []string{
		"list 14", "list 14 --format grid", "solve 1e9", "place 20 --all --display 2", "list 14 -o /dev/stdout", "list 8 -o FIFO", "verify FIFO", "count --puzzle FIFO", "place",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			fifo := filepath.Join(t.TempDir(), "fifo")
			stalled, full, err := os.Pipe()
			if err = errors.Join(err, unix.Mkfifo(fifo, 0o600)); err != nil {
				t.Fatal(err)
			}
			defer stalled.Close()
			cmd := exec.CommandContext(t.Context(), "nqueens", strings.Fields(strings.ReplaceAll(line, "FIFO", fifo))...)
			if _, err := cmd.StdinPipe(); err != nil {
				t.Fatal(err)
			}
			bySignal := i == 1
			if cmd.Stdout = full; !bySignal {
				cmd.Args = append(cmd.Args, "--timeout", "300ms")
			}
			if err := errors.Join(cmd.Start(), full.Close()); err != nil {
				t.Fatal(err)
			}
			first := make([]byte, 1)
			if bySignal {
				_, _ = stalled.Read(first)
				_ = cmd.Process.Signal(syscall.SIGTERM)
			}
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != map[bool]int{false: 3, true: 143}[bySignal] {
				t.Error(cmd.ProcessState)
			}
			if rest, _ := io.ReadAll(stalled); bySignal && (bytes.Count(rest, []byte("Q"))+bytes.Count(first, []byte("Q")))%14 != 0 {
				t.Error("the output ends within a board")
			}
		})
	}
}

func TestASlowReaderGetsAllThatWasWritten(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "nqueens", "list", "15", "--format", "leetcode", "--timeout", "500ms")
	pipe, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	for err := error(nil); err == nil; time.Sleep(50 * time.Millisecond) {
		_, err = io.CopyN(&got, pipe, 4096)
	}
	if _ = cmd.Wait(); got.Len() > 0 && !strings.HasSuffix(got.String(), `"]]`+"\n") || cmd.ProcessState.ExitCode() != 3 {
		t.Errorf("%v after %d bytes", cmd.ProcessState, got.Len())
	}
}

func TestOutputRespectsWhatTheShellSetUp(t *testing.T) {
	folder := t.TempDir()
	shell := exec.CommandContext(t.Context(), "sh", "-ec", `umask 027; echo old >log; ln -s target link
		nqueens solve 4 -o /dev/stdout >>log; nqueens solve 4 -o /dev/stderr 2>>log; nqueens solve 4 -o /dev/fd/3 3>>log
		nqueens solve 4 -o link; test -L link; cat log target`)
	shell.Dir = folder
	got, err := shell.CombinedOutput()
	if info, _ := os.Stat(filepath.Join(folder, "target")); err != nil || string(got) != "old\n"+strings.Repeat("1 3 0 2\n", 4) || fmt.Sprint(info.Mode()) != "-rw-r-----" {
		t.Errorf("%q, %v, %v", got, err, info)
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	shell := exec.CommandContext(t.Context(), "sh", "-ec", `umask 077; : >out; chmod 664 out; nqueens solve 4 -o out; ls -l out`)
	shell.Dir = t.TempDir()
	if got, err := shell.CombinedOutput(); err != nil || !bytes.HasPrefix(got, []byte("-rw-rw-r--")) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestNamedPipeIsWrittenAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := unix.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	if err := runWithOutput(t, nil, "solve", "4", "-o", path); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 100)
	if length, err := pipe.Read(got); err != nil || string(got[:length]) != "1 3 0 2\n" {
		t.Errorf("read %q, %v", got[:length], err)
	}
}
