package bitsolve

import (
	"context"
	"math/big"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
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

// unique applies Burnside's lemma: the number of classes is the mean, over the
// eight symmetries, of the solutions that each leaves unchanged. For n > 1 no
// reflection leaves any.
func (c *counting) unique(ctx context.Context, n int, all *big.Int) (*big.Int, error) {
	if n == 1 {
		return all, nil
	}
	searches := []*backtrack.SymmetricSearch{
		backtrack.NewSymmetricSearch(n, backtrack.HalfTurn), backtrack.NewSymmetricSearch(n, backtrack.QuarterTurn),
	}
	// The top queen is never in the middle column, and mirroring pairs up the rest.
	columns := n / 2
	counts := make([]uint64, len(searches)*columns)
	err := par.FanOut(ctx, c.settings.Threads, len(counts), func(ctx context.Context, i int) (err error) {
		counts[i], err = searches[i/columns].Count(ctx, i%columns)
		return err
	}, nil)
	if err != nil {
		return nil, err
	}
	const mirrorImages, symmetries = 2, 8
	turns := [...]int64{1, 2} // a quarter turn goes either way
	sum := weightedSum(counts, func(i int) int64 { return mirrorImages * turns[i/columns] })
	classes, rest := sum.QuoRem(sum.Add(sum, all), big.NewInt(symmetries), new(big.Int))
	if rest.Sign() != 0 {
		return nil, run.ErrWrongTotal
	}
	return classes, nil
}
