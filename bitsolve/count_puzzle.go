package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/cover"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/puzzle"
)

// CountPuzzle returns the number of solutions of a puzzle with up to
// [MaxQueensLeft] queens left to place.
//
// EngineAuto takes the split engine for a lightly constrained board up to
// [MaxCountN], and otherwise backtracking or a search that branches on the tightest
// row or column, whichever promises to be faster.
// EngineSplit and EngineBacktrack need n ≤ MaxCountN. EngineReference, Unique and
// Checkpoint do not apply.
func CountPuzzle(ctx context.Context, p *puzzle.Puzzle, opts CountOptions) (*big.Int, error) {
	c, err := withDefaults(opts)
	if err != nil {
		return nil, err
	}
	total, err := c.puzzle(ctx, p)
	return total, c.finish(err)
}

func (c *counting) puzzle(ctx context.Context, p *puzzle.Puzzle) (*big.Int, error) {
	if c.opts.Unique || c.opts.usesFiles() || c.opts.Engine == EngineReference {
		return nil, fmt.Errorf("%w: unique counts, checkpoints and the reference engine do not apply to a puzzle", ErrOptions)
	}
	open, problem, err := searchable(p)
	switch {
	case errors.Is(err, ErrNoSolution):
		c.announce(engineSearch) // whose first step found that out
		return new(big.Int), nil
	case err != nil:
		return nil, err
	case p.N() > MaxCountN && c.opts.Engine == EngineAuto:
		return c.search(ctx, problem)
	case p.N() > MaxCountN:
		return nil, fmt.Errorf("%w: the %s engine takes n up to %d, not %d", ErrSize, c.opts.Engine, MaxCountN, p.N())
	case c.opts.Engine == EngineBacktrack:
		return c.backtrack(ctx, allowedSquares(open))
	case c.opts.Engine == EngineAuto:
		return c.cheapestWay(ctx, allowedSquares(open), problem)
	}
	parts, err := c.splitParts(allowedSquares(open))
	if err != nil {
		return nil, err
	}
	return c.sumParts(ctx, parts)
}

func (c *counting) cheapestWay(ctx context.Context, allowed backtrack.Board, problem *cover.Problem) (*big.Int, error) {
	const planningSeconds = 0.033 // a shorter count is over before the split engine starts
	bySearch, byRows := searchCost(allowed), allowed.Cost()
	if oneByOne := min(bySearch, byRows); oneByOne > planningSeconds {
		// A board that the split engine has no memory for is left to the others.
		if parts, err := c.splitParts(allowed); err == nil && run.Cost(parts...) < oneByOne {
			return c.sumParts(ctx, parts)
		}
	}
	if byRows < bySearch {
		return c.backtrack(ctx, allowed)
	}
	return c.search(ctx, problem)
}

// allowedSquares returns the squares that may hold a queen, given ones included.
func allowedSquares(r *remainder.Remainder) backtrack.Board {
	b := make(backtrack.Board, len(r.Given))
	for row, col := range r.Given {
		if col >= 0 {
			b[row] = 1 << col
			continue
		}
		for _, col := range r.Cols {
			if r.Free(row, col) {
				b[row] |= 1 << col
			}
		}
	}
	return b
}

// engineSearch cannot be asked for.
const engineSearch Engine = "search"

// searchCost estimates the seconds of the tightest-first search, which places far
// fewer queens than backtracking does and pays more for each.
func searchCost(b backtrack.Board) float64 {
	const probes, perSolution = 1 << 14, 6.7e-6
	solutions, _ := b.ProbeMeans(probes, 0)
	return perSolution * solutions
}

func (c *counting) search(ctx context.Context, problem *cover.Problem) (total *big.Int, err error) {
	c.announce(engineSearch)
	err = par.WithProgress(ctx, c.settings.Progress, func(ctx context.Context, progress func(done float64)) (err error) {
		total, err = problem.Count(ctx, c.settings.Threads, progress)
		return err
	})
	return total, err
}

// splitParts gives a count as that of the first part, less those of the others.
type splitParts []*split.Counter

// splitParts chooses between two ways to count a board. Its lists can leave out the
// forbidden squares, but then no symmetry is left. With very few of them it costs
// less to count the open board, and to subtract for each square the solutions that
// have a queen on it and on none before it.
func (c *counting) splitParts(allowed backtrack.Board) (splitParts, error) {
	n := len(allowed)
	direct, err := run.NewCounter(c.settings, n, allowed)
	if err != nil {
		return nil, err
	}
	const fewSquares = 8
	boards := []backtrack.Board{nil}
	rest := backtrack.OpenBoard(n)
	for square := range n * n {
		if row, col := square/n, square%n; allowed[row]>>col&1 == 0 {
			if len(boards) > fewSquares {
				return splitParts{direct}, nil
			}
			boards = append(boards, rest.WithQueen(row, col))
			rest[row] &^= 1 << col
		}
	}
	parts := make(splitParts, len(boards))
	for i, b := range boards {
		if parts[i], err = run.NewCounter(c.settings, n, b); err != nil {
			return nil, err
		}
	}
	if run.Cost(parts...) > run.Cost(direct) {
		return splitParts{direct}, nil
	}
	return parts, nil
}

func (c *counting) sumParts(ctx context.Context, parts splitParts) (*big.Int, error) {
	c.announce(EngineSplit)
	totals, err := run.Count(ctx, c.settings, parts...)
	if err != nil {
		return nil, err
	}
	for _, less := range totals[1:] {
		totals[0].Sub(totals[0], less)
	}
	return totals[0], nil
}
