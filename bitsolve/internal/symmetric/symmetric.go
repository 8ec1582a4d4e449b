// Package symmetric counts the solutions that a half turn or a quarter turn of the board leaves unchanged.
// It shares no code with package split.
package symmetric

import (
	"context"
	"math/big"
	"math/rand/v2"
	"sync/atomic"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
)

// A task counts some of the solutions. Up to n = 32 they all fit in 64 bits many times over.
type task func(context.Context) (uint64, error)

// HalfTurn returns the number of solutions that a half turn leaves unchanged, for n up to 32. It calls
// progress on the caller's goroutine.
func HalfTurn(ctx context.Context, threads, n int, progress func(par.Progress)) (*big.Int, error) {
	return sum(ctx, threads, halfTurnTasks(n), progress)
}

// QuarterTurn is like HalfTurn. Such solutions are so few that a plain search is quick.
func QuarterTurn(ctx context.Context, threads, n int, progress func(par.Progress)) (*big.Int, error) {
	search, tasks := backtrack.NewSymmetricSearch(n, backtrack.QuarterTurn), make([]task, n)
	for column := range tasks {
		tasks[column] = func(ctx context.Context) (uint64, error) { return search.Count(ctx, column) }
	}
	return sum(ctx, threads, tasks, progress)
}

func sum(ctx context.Context, threads int, tasks []task, progress func(par.Progress)) (*big.Int, error) {
	// Neighbours take similar times, so only a shuffled sample forecasts the rest.
	order := rand.New(rand.NewPCG(0, 0)).Perm(len(tasks))
	meter := par.NewMeter(0, float64(len(tasks)))
	var total atomic.Uint64
	err := par.FanOut(ctx, threads, len(tasks), func(ctx context.Context, i int) error {
		count, err := tasks[order[i]](ctx)
		total.Add(count)
		meter.Add(1)
		return err
	}, func() { progress(meter.Progress()) })
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(total.Load()), nil
}
