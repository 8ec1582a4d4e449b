package bitsolve

import (
	"context"
	"math/big"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// MaxCountN is the largest n that [Count] takes.
const MaxCountN = grid.MaxN

// An Engine is a way to count. Its value is its name on the command line.
type Engine string

const (
	// EngineAuto takes the engine that is fastest for the board.
	EngineAuto Engine = "auto"
	// EngineSplit counts the queens on dark and on light squares apart, and visits
	// no solution. It is by far the fastest on all but small boards.
	EngineSplit Engine = "split"
	// EngineBacktrack visits each solution, row by row, with bit masks.
	EngineBacktrack Engine = "backtrack"
	// EngineReference is the textbook program of package reference, on one thread.
	EngineReference Engine = "reference"
)

// Engines returns every engine, the default first.
func Engines() []Engine { return []Engine{EngineAuto, EngineSplit, EngineBacktrack, EngineReference} }

// Count returns the number of solutions for n, from 1 to [MaxCountN].
//
// Time grows steeply, from seconds at n = 20 to hours at n = 25. If one worker needs
// more memory than the budget, Count fails at once with [ErrMemory]. A total that involves checkpoint files
// is checked as by [Merge].
func Count(ctx context.Context, n int, opts CountOptions) (*big.Int, error) {
	c, err := newCounting(n, opts)
	if err != nil {
		return nil, err
	}
	var total *big.Int
	switch c.engineFor(n) {
	case EngineReference:
		total, err = c.reference(ctx, n)
	case EngineBacktrack:
		total, err = c.backtrack(ctx, backtrack.OpenBoard(n))
	default:
		total, err = c.split(ctx, n)
	}
	if err == nil && opts.Unique {
		total, err = c.unique(ctx, n, total)
	}
	return total, c.finish(err)
}

// smallestSplitN is where the split engine has earned back the cost of its lists.
const smallestSplitN = 14

func (c *counting) engineFor(n int) Engine {
	switch {
	case c.opts.Engine != EngineAuto:
		return c.opts.Engine
	case n < smallestSplitN && !c.opts.usesFiles():
		return EngineBacktrack
	}
	return EngineSplit
}

func (c *counting) split(ctx context.Context, n int) (*big.Int, error) {
	if c.opts.usesFiles() {
		c.announce(EngineSplit)
		return ledger.Count(ctx, c.settings, c.checkpoint(), n, c.skip())
	}
	counter, err := run.NewCounter(c.settings, n, nil)
	if err != nil {
		return nil, err
	}
	return c.sumParts(ctx, splitParts{counter})
}
