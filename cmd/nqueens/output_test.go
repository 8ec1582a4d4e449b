package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
)

var errDiskFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errDiskFull }

// The larger cases would run for years if the failure did not stop them.
func TestFailedWriteIsAnError(t *testing.T) {
	for _, args := range [][]string{
		{"list", "4"}, {"list", "20"}, {"list", "4", "--format", "svg"},
		{"solve", "4"}, {"solve", "1e12"}, {"solve", "8", "--method", "first"},
	} {
		if err := runWithOutput(t, fullDisk{}, args...); !errors.Is(err, errDiskFull) {
			t.Errorf("%v: got %v", args, err)
		}
	}
}

func TestSolutionIsFlushedWhileTheSearchGoesOn(t *testing.T) {
	w, err := board.NewWriter(fullDisk{}, 1, board.WriterOptions{})
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan struct{})
	err = writeSolutions(w, func(yield func(board.Board, error) bool) {
		yield(board.Board{0}, nil)
		select {
		case <-stopped:
		case <-time.After(time.Minute):
			t.Error("the solution stayed in the buffer")
		}
	}, 0, func() { close(stopped) })
	if !errors.Is(err, errDiskFull) {
		t.Errorf("got %v", err)
	}
}

func TestFailureLeavesNoFileBehind(t *testing.T) {
	folder := t.TempDir()
	err := writeWhole(t.Context(), filepath.Join(folder, "out"), func(out io.Writer) error {
		_, err := io.WriteString(out, "half")
		return errors.Join(err, errDiskFull)
	})
	if left, _ := os.ReadDir(folder); !errors.Is(err, errDiskFull) || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}
