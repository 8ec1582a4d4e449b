package reach

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"strconv"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/reference"
)

// A Task names something to time.
type Task string

// The tasks.
const (
	Count Task = "count" // count all solutions
	List  Task = "list"  // write all solutions
	First Task = "first" // find the lexicographically first solution
	One   Task = "one"   // write any one solution
)

// A task is how to run a Task for one size, and which sizes to try.
type task struct {
	maxN int
	next func(n int) int
	// run returns the number of solutions, or nil if the task does not find that out.
	run func(ctx context.Context, n int, bar *progress.Bar) (*big.Int, error)
	// forecast returns the seconds that n would take, or 0 if there is no telling.
	forecast func(history []Timing, n int) float64
}

// A time below reliableSeconds is mostly start-up, so no growth or forecast is derived from it.
const reliableSeconds = 0.001

func (o Options) task() task {
	threads, nextSize := o.Count.Threads, func(n int) int { return n + 1 }
	switch o.Task {
	case List:
		return task{bitsolve.MaxListN, nextSize, func(ctx context.Context, n int, _ *progress.Bar) (*big.Int, error) {
			return listToNowhere(ctx, n, threads)
		}, forecastGrowth}
	case First:
		return task{bitsolve.MethodFirst.MaxN(), nextSize, func(ctx context.Context, n int, _ *progress.Bar) (*big.Int, error) {
			if o.Count.Engine == bitsolve.EngineReference {
				return nil, placeFirst(ctx, n)
			}
			b, err := bitsolve.Solve(ctx, n, bitsolve.SolveOptions{Method: bitsolve.MethodFirst, Threads: threads})
			if err == nil {
				err = board.Verify(b)
			}
			return nil, unlessUnsolvable(err)
		}, func([]Timing, int) float64 { return 0 }} // no forecast, as its time jumps up and down with n
	case One:
		return task{bitsolve.MaxConstructionN, nextRound, func(ctx context.Context, n int, _ *progress.Bar) (*big.Int, error) {
			w, err := board.NewWriter(io.Discard, n, board.WriterOptions{})
			if err != nil {
				return nil, err
			}
			return nil, unlessUnsolvable(stream.WriteConstruction(ctx, w, n, 0, n-1))
		}, forecastLinear}
	}
	return task{bitsolve.MaxCountN, nextSize, func(ctx context.Context, n int, bar *progress.Bar) (*big.Int, error) {
		opts := o.Count
		opts.Progress = bar.Update
		return bitsolve.Count(ctx, n, opts)
	}, forecastGrowth}
}

// MaxN returns the largest size that the task takes.
func (o Options) MaxN() int { return o.task().maxN }

func placeFirst(ctx context.Context, n int) error {
	solver, err := reference.New(reference.Options{N: n, FirstOnly: true, OnSolution: func(columns []int) error { return board.Verify(columns) }})
	if err == nil {
		_, err = solver.Place(ctx, n)
	}
	return err
}

// unlessUnsolvable drops ErrNoSolution: proving that a size has no solution finishes that size.
func unlessUnsolvable(err error) error {
	if errors.Is(err, bitsolve.ErrNoSolution) {
		return nil
	}
	return err
}

func listToNowhere(ctx context.Context, n, threads int) (*big.Int, error) {
	w, err := board.NewWriter(io.Discard, n, board.WriterOptions{})
	if err != nil {
		return nil, err
	}
	var count int64
	for b, err := range bitsolve.Solutions(ctx, n, bitsolve.ListOptions{Threads: threads, ReuseBoard: true}) {
		if err == nil {
			err = w.Write(b)
		}
		if err != nil {
			return nil, err
		}
		count++
	}
	return big.NewInt(count), w.Close()
}

// nextRound steps through 1, 2, 5, 10, 20, 50 and so on.
func nextRound(n int) int {
	if strconv.Itoa(n)[0] == '2' {
		return n / 2 * 5
	}
	return 2 * n
}

func forecastLinear(history []Timing, n int) float64 {
	if len(history) == 0 || history[len(history)-1].Seconds < reliableSeconds {
		return 0
	}
	last := history[len(history)-1]
	return last.Seconds * float64(n) / float64(last.N)
}

// forecastGrowth multiplies the last time by the growth of the step before the last. The split engine does
// better on even boards, so steps to odd and to even sizes differ, and that step was of the same kind as
// the next. Growth itself rises slowly with n, which steepening allows for.
func forecastGrowth(history []Timing, _ int) float64 {
	const steepening, steepest = 1.1, 15
	if len(history) < 3 || history[len(history)-2].Growth == 0 {
		return 0
	}
	return history[len(history)-1].Seconds * math.Min(steepening*history[len(history)-2].Growth, steepest)
}
