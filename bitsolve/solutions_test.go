package bitsolve

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/reference"
)

// takeBoards returns up to limit boards of a list, or all if limit is 0.
func takeBoards(t *testing.T, list iter.Seq2[board.Board, error], limit int) (boards []board.Board) {
	t.Helper()
	for b, err := range list {
		if err != nil {
			t.Fatal(err)
		}
		if boards = append(boards, b); len(boards) == limit {
			break
		}
	}
	return boards
}

func referenceBoards(n int) (boards []board.Board) {
	for solution := range reference.Solutions(n) {
		boards = append(boards, slices.Clone(solution))
	}
	return boards
}

func sameBoards(a, b []board.Board) bool { return slices.EqualFunc(a, b, slices.Equal) }

func TestSolutionsMatchReference(t *testing.T) {
	for n := 1; n <= 11; n++ {
		want := referenceBoards(n)
		for _, threads := range []int{1, 2, 7, MaxThreads} {
			if got := takeBoards(t, Solutions(t.Context(), n, ListOptions{Threads: threads}), 0); !sameBoards(got, want) {
				t.Errorf("n = %d on %d threads: %d solutions differ from the reference's %d", n, threads, len(got), len(want))
			}
		}
	}
}

func TestReusedBoardHoldsEachSolutionInTurn(t *testing.T) {
	var got []board.Board
	for b := range Solutions(t.Context(), 8, ListOptions{ReuseBoard: true}) {
		got = append(got, slices.Clone(b))
		clear(b)
	}
	if !sameBoards(got, referenceBoards(8)) {
		t.Errorf("got %v", got)
	}
}

func TestUniqueSolutionsAreTheLeastOfEachClass(t *testing.T) {
	for n := 1; n <= 10; n++ {
		want := slices.DeleteFunc(referenceBoards(n), func(b board.Board) bool {
			image := b
			for range 4 {
				turned := make(board.Board, n)
				for row, col := range image {
					turned[col] = n - 1 - row
				}
				image = turned
				flipped := slices.Clone(image)
				slices.Reverse(flipped)
				if slices.Compare(image, b) < 0 || slices.Compare(flipped, b) < 0 {
					return true
				}
			}
			return false
		})
		if got := takeBoards(t, Solutions(t.Context(), n, ListOptions{Unique: true}), 0); !sameBoards(got, want) {
			t.Errorf("n = %d: got %d unique solutions, want %d", n, len(got), len(want))
		}
	}
}

// Beyond the reference's reach, the two listing engines check each other.
func TestListingEnginesAgree(t *testing.T) {
	for _, n := range []int{13, 16, 17, 20, 23, 25} {
		if n > 17 && testing.Short() {
			break
		}
		plain := takeBoards(t, Solutions(t.Context(), n, ListOptions{Threads: 3}), 1500)
		pruned := takeBoards(t, PuzzleSolutions(t.Context(), openPuzzle(t, n), ListOptions{Threads: 2}), 1500)
		if len(plain) != 1500 || !sameBoards(plain, pruned) {
			t.Errorf("n = %d: the lists differ", n)
		}
	}
}

func TestCancelledListIsAPrefixAndAnError(t *testing.T) {
	want := takeBoards(t, Solutions(t.Context(), 11, ListOptions{}), 0)
	for _, after := range []int{0, 1, 500, len(want) - 1} {
		ctx, cancel := context.WithCancel(t.Context())
		if after == 0 {
			cancel()
		}
		var got []board.Board
		var last error
		for b, err := range Solutions(ctx, 11, ListOptions{Threads: 4}) {
			if last = err; err == nil {
				got = append(got, b)
			}
			if len(got) == after {
				cancel()
			}
		}
		cancel()
		if !errors.Is(last, context.Canceled) || !sameBoards(got, want[:after]) {
			t.Errorf("cancelled after %d: got %d boards and %v", after, len(got), last)
		}
	}
}

func TestStalledReaderHoldsLittleAndLeavesNothing(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	goroutines, before := runtime.NumGoroutine(), heap()
	for _, err := range Solutions(t.Context(), 16, ListOptions{Threads: MaxThreads}) {
		time.Sleep(200 * time.Millisecond)
		if grown := heap() - before; err != nil || grown > 20<<20 {
			t.Errorf("the heap grew by %d bytes; error %v", grown, err)
		}
		break
	}
	for range 1000 { // a goroutine is counted for a moment after it has finished
		if runtime.NumGoroutine() <= goroutines {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Error("goroutines outlive the loop")
}

// Parts far larger than a chunk must keep their order too.
func TestInOrderWithLongParts(t *testing.T) {
	const parts, perPart = 6, 3 * chunkBytes
	divide := division(func(_ context.Context, submit func(part) bool) error {
		for p := range parts {
			submit(func(yield func([]uint8) bool) {
				for i := p * perPart; i < (p+1)*perPart && yield([]uint8{uint8(i >> 16), uint8(i >> 8), uint8(i)}); {
					i++
				}
			})
		}
		return nil
	})
	next := 0
	err := divide.inOrder(t.Context(), 3, 3, func(b []uint8) bool {
		next++
		return int(b[0])<<16|int(b[1])<<8|int(b[2]) == next-1
	})
	if err != nil || next != parts*perPart {
		t.Errorf("stopped at item %d with error %v", next, err)
	}
}

func TestListsRefuseBadArguments(t *testing.T) {
	ctx := t.Context()
	for i, c := range []struct {
		list iter.Seq2[board.Board, error]
		want error
	}{
		{Solutions(ctx, 0, ListOptions{}), ErrSize},
		{Solutions(ctx, MaxListN+1, ListOptions{}), ErrSize},
		{Solutions(ctx, 8, ListOptions{Threads: -1}), ErrOptions},
		{PuzzleSolutions(ctx, nil, ListOptions{}), ErrSize},
		{PuzzleSolutions(ctx, openPuzzle(t, 8), ListOptions{Unique: true}), ErrOptions},
		{PuzzleSolutions(ctx, openPuzzle(t, MaxQueensLeft+1), ListOptions{}), ErrTooOpen},
	} {
		if _, err := firstOf(c.list); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
}
