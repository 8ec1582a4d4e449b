package stream

import (
	"context"
	"errors"
	"iter"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
)

var errDiskFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errDiskFull }

func TestSolutionIsFlushedWhileTheSearchGoesOn(t *testing.T) {
	w, err := board.NewWriter(fullDisk{}, 1, board.WriterOptions{})
	if err != nil {
		t.Fatal(err)
	}
	err = WriteAsFound(t.Context(), w, 0, func(ctx context.Context) iter.Seq2[board.Board, error] {
		return func(yield func(board.Board, error) bool) {
			yield(board.Board{0}, nil)
			select {
			case <-ctx.Done():
			case <-time.After(time.Minute):
				t.Error("the solution stayed in the buffer")
			}
		}
	})
	if !errors.Is(err, errDiskFull) {
		t.Errorf("got %v", err)
	}
}
