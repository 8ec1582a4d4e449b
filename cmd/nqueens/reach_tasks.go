package main

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"strconv"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/reference"
)

type taskName string

const (
	taskCount taskName = "count"
	taskList  taskName = "list"
	taskFirst taskName = "first"
	taskOne   taskName = "one"
)

// A reachTask is something to time for ever larger n.
type reachTask struct {
	maxN int
	next func(n int) int
	// run returns the number of solutions, or nil if the task does not find that out.
	run func(ctx context.Context, n int, bar *progressBar) (*big.Int, error)
	// forecast returns the seconds that n would take, or 0 if there is no telling.
	forecast func(history []timing, n int) float64
}

// reliableSeconds is the shortest time that says more about a size than about start-up.
const reliableSeconds = 0.001

func (c *reachCommand) newTask() reachTask {
	threads, nextSize := int(c.threads), func(n int) int { return n + 1 }
	switch c.task {
	case taskList:
		return reachTask{bitsolve.MaxListN, nextSize, func(ctx context.Context, n int, _ *progressBar) (*big.Int, error) {
			return listToNowhere(ctx, n, threads)
		}, forecastGrowth}
	case taskFirst:
		return reachTask{bitsolve.MethodFirst.MaxN(), nextSize, func(ctx context.Context, n int, _ *progressBar) (*big.Int, error) {
			if c.engine == bitsolve.EngineReference {
				return nil, placeFirst(ctx, n)
			}
			b, err := bitsolve.Solve(ctx, n, bitsolve.SolveOptions{Method: bitsolve.MethodFirst, Threads: threads})
			if err == nil {
				err = board.Verify(b)
			}
			return nil, unlessUnsolvable(err)
		}, func([]timing, int) float64 { return 0 }} // its time jumps up and down
	case taskOne:
		return reachTask{bitsolve.MaxConstructionN, nextRound, func(ctx context.Context, n int, _ *progressBar) (*big.Int, error) {
			w, err := board.NewWriter(io.Discard, n, board.WriterOptions{})
			if err != nil {
				return nil, err
			}
			return nil, unlessUnsolvable(writeConstruction(ctx, w, n))
		}, forecastLinear}
	}
	memory := c.memory.enforce()
	return reachTask{bitsolve.MaxCountN, nextSize, func(ctx context.Context, n int, bar *progressBar) (*big.Int, error) {
		return bitsolve.Count(ctx, n, bitsolve.CountOptions{Engine: c.engine, Kernel: c.kernel, Threads: threads, Memory: memory, Progress: bar.update})
	}, forecastGrowth}
}

func placeFirst(ctx context.Context, n int) error {
	solver, err := reference.New(reference.Options{N: n, FirstOnly: true, OnSolution: func(columns []int) error { return board.Verify(columns) }})
	if err == nil {
		_, err = solver.Place(ctx, n)
	}
	return err
}

// unlessUnsolvable takes "there is none" for an answer.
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

func forecastLinear(history []timing, n int) float64 {
	if len(history) == 0 || history[len(history)-1].Seconds < reliableSeconds {
		return 0
	}
	last := history[len(history)-1]
	return last.Seconds * float64(n) / float64(last.N)
}

// forecastGrowth repeats the last step that also went to an odd n, or to an even
// one, since the split engine does better on even boards. Steps steepen slowly.
func forecastGrowth(history []timing, _ int) float64 {
	const steepening, steepest = 1.1, 15
	if len(history) < 3 || history[len(history)-2].Growth == 0 {
		return 0
	}
	return history[len(history)-1].Seconds * math.Min(steepening*history[len(history)-2].Growth, steepest)
}
