package bitsolve

import (
	"context"
	"math/big"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
)

const (
	tasksPerWorker = 64      // keeps the last task short, and the progress smooth
	enoughTasks    = 1 << 14 // a further row could take hundreds of megabytes
)

func (c *counting) backtrack(ctx context.Context, b backtrack.Board) (*big.Int, error) {
	c.announce(EngineBacktrack)
	// Large boards need more tasks than the workers do, for progress to move at all.
	tasks := b.Tasks(min(max(tasksPerWorker*c.settings.Threads, 1<<(len(b)/2)), enoughTasks))
	// Neighbours take similar times, so only a shuffled sample forecasts the rest.
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
	counts := make([]uint64, len(tasks))
	meter := par.NewMeter(0, float64(len(tasks)))
	err := par.FanOut(ctx, c.settings.Threads, len(tasks), func(ctx context.Context, i int) (err error) {
		counts[i], err = tasks[i].Count(ctx)
		meter.Add(1)
		return err
	}, func() { c.settings.Progress(meter.Progress()) })
	if err != nil {
		return nil, err
	}
	return weightedSum(counts, func(i int) int64 { return tasks[i].Copies }), nil
}

func weightedSum(counts []uint64, weight func(i int) int64) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for i, count := range counts {
		sum.Add(sum, term.Mul(term.SetUint64(count), big.NewInt(weight(i))))
	}
	return sum
}
