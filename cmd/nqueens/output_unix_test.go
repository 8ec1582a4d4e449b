//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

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
