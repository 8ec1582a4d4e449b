package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxBySquareN is the largest puzzle that [CountBySquare] takes.
const MaxBySquareN = 1000

// CountBySquare returns, for each row and column, the solutions of a puzzle that have a queen
// there. For the open board, pass a new puzzle. It visits every solution once, so it takes a few times as
// long as EngineBacktrack. Of the options, only Threads and Progress apply.
func CountBySquare(ctx context.Context, p *puzzle.Puzzle, opts CountOptions) ([][]*big.Int, error) {
	c, err := withDefaults(opts)
	switch {
	case err != nil:
		return nil, err
	case opts.Unique || c.opts.usesFiles() || c.opts.Engine != EngineAuto:
		return nil, fmt.Errorf("%w: a count by square has no choice of engine, no unique solutions and no checkpoint", ErrOptions)
	case p.N() > MaxBySquareN:
		return nil, limits.CheckSize(p.N(), MaxBySquareN)
	}
	n := p.N()
	counts := make([]uint64, n*n)
	switch open, _, err := searchable(p); {
	case errors.Is(err, ErrNoSolution):
	case err != nil:
		return nil, err
	case n <= MaxCountN && allowedSquares(open).Cost() < max(searchCost(allowedSquares(open)), 0.05):
		if err := c.creditByRows(ctx, allowedSquares(open), counts); err != nil {
			return nil, err
		}
	default:
		for b, err := range PuzzleSolutions(ctx, p, ListOptions{Threads: opts.Threads}) {
			if err != nil {
				return nil, err
			}
			for row, col := range b {
				counts[row*n+col]++
			}
		}
	}
	table := make([][]*big.Int, n)
	for i, count := range counts {
		table[i/n] = append(table[i/n], new(big.Int).SetUint64(count))
	}
	return table, c.finish(nil)
}

// creditByRows has a task for each way to fill the top two rows that have a choice. On the open board
// those with the top queen on the left stand for their mirror images too.
func (c *counting) creditByRows(ctx context.Context, b backtrack.Board, counts []uint64) error {
	n := len(b)
	mirrored, tasks := n > 1 && slices.Equal(b, backtrack.OpenBoard(n)), []backtrack.Board{b}
	for row := 0; row < n && len(tasks) < 4*n; row++ {
		var longer []backtrack.Board
		for _, task := range tasks {
			for col := range n {
				if task[row]>>col&1 != 0 && (!mirrored || row > 0 || 2*col < n) {
					longer = append(longer, task.WithQueen(row, col))
				}
			}
		}
		tasks = longer
	}
	var mu sync.Mutex
	meter := par.NewMeter(0, float64(len(tasks)))
	return par.FanOut(ctx, c.settings.Threads, len(tasks), func(ctx context.Context, i int) error {
		var found backtrack.SquareCounts
		err := tasks[i].CountBySquare(ctx, &found)
		meter.Add(1)
		mu.Lock()
		defer mu.Unlock()
		for square := range counts {
			if counts[square] += found[square/n][square%n]; mirrored && tasks[i][0] < 1<<(n/2) {
				counts[square] += found[square/n][n-1-square%n]
			}
		}
		return err
	}, func() { c.settings.Progress(meter.Progress()) })
}
