package montecarlo

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/internal/guided"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/internal/shares"
	"example.com/nqueens/bitsolve/puzzle"
)

// CountOptions configures [Count] and [CountPuzzle].
type CountOptions struct {
	// RelativeError is the standard error to reach, as a fraction below 1. The default is 0.01. Half the error
	// takes four times as long. A large one may be undercut, since an honest error needs a least number of runs,
	// which on a tight puzzle is large.
	RelativeError float64
	// BySquare also estimates each square's share of the solutions, until their typical error is as small. It takes
	// n up to bitsolve.MaxBySquareN, and changes no count.
	BySquare bool
	// Seed chooses the random numbers.
	Seed uint64
	// Threads is the number of workers; 0 means every usable CPU. It affects no result.
	Threads int
	// Progress, unless nil, is called up to ten times a second on the caller's goroutine. It gets the estimate so far,
	// without shares.
	Progress func(Estimate, bitsolve.Progress)
}

// mostCountedExactly is the number of queens up to which an exact count takes no longer than an estimate.
const mostCountedExactly = 12

// Count estimates the number of solutions for n from 1 to [MaxN]. Up to n = 12 it counts them.
//
// If the context ends first, Count returns its error together with the estimate so far, whose error is larger.
func Count(ctx context.Context, n int, opts CountOptions) (Estimate, error) {
	p, err := emptyBoard(n)
	if err != nil {
		return Estimate{}, err
	}
	return count(ctx, p, true, opts)
}

// CountPuzzle is like [Count] for the solutions of a puzzle. It counts exactly if at most 12 queens are left to place,
// if the given ones cannot all stand, or if there are some solutions but so few that a short search lists them.
// In other cases it never returns 0, but [ErrGaveUp].
func CountPuzzle(ctx context.Context, p *puzzle.Puzzle, opts CountOptions) (Estimate, error) {
	return count(ctx, p, false, opts)
}

// count may take short cuts if it is told that the puzzle is an empty board.
func count(ctx context.Context, p *puzzle.Puzzle, empty bool, opts CountOptions) (Estimate, error) {
	workers, err := opts.check(p.N())
	if err != nil {
		return Estimate{}, err
	}
	open, clash := remainder.New(p)
	if clash != nil {
		return exactEstimate(p.N(), nil, new(census), opts), nil //nolint:nilerr // Such a puzzle has 0 solutions.
	}
	if len(open.Rows) <= mostCountedExactly {
		table, err := tableOfFewQueens(ctx, open)
		if err == nil {
			table, err = table.Tight(ctx, workers)
		}
		if err != nil {
			return Estimate{}, err
		}
		return exactEstimate(p.N(), open, censusOfTable(table, open), opts), nil
	}
	s, err := newSeries(ctx, open, guided.Counted, workers, opts.Seed)
	if err != nil {
		return Estimate{}, err
	}
	if !empty {
		switch found, err := s.survey(ctx); {
		case err != nil:
			return Estimate{}, err
		// A search that proves that there is none is not reported as a count. That way the outcome for such a puzzle
		// does not hang on whether the search happens to finish.
		case found.census != nil && found.census.size > 0:
			return exactEstimate(p.N(), open, found.census, opts), nil
		case found.pilot.Effective() == 0:
			return Estimate{}, found.gaveUp()
		}
	}
	return s.estimate(ctx, empty, opts)
}

// check fills in the default error, and returns the number of workers.
func (opts *CountOptions) check(n int) (int, error) {
	if opts.RelativeError = cmp.Or(opts.RelativeError, 0.01); !(opts.RelativeError > 0 && opts.RelativeError < 1) {
		return 0, fmt.Errorf("%w: the error must lie between 0 and 1, not %v", bitsolve.ErrOptions, opts.RelativeError)
	}
	if opts.BySquare && n > bitsolve.MaxBySquareN {
		return 0, fmt.Errorf("%w: shares by square take n up to %d, not %d", bitsolve.ErrSize, bitsolve.MaxBySquareN, n)
	}
	workers, err := workerCount(opts.Threads)
	return workers, cmp.Or(limits.CheckSize(n, MaxN), err)
}

// exactEstimate takes a census without spare numbers. It needs the remainder only if there is a solution.
func exactEstimate(n int, open *remainder.Remainder, all *census, opts CountOptions) Estimate {
	e := Estimate{Count: new(big.Float).SetInt64(int64(all.size))}
	switch {
	case !opts.BySquare:
	case all.size == 0:
		e.Shares = shares.Zeros(n)
	default:
		left := len(open.Rows)
		through := make([]int, left*left)
		for number := range all.size {
			for i, j := range all.solution(number) {
				through[i*left+int(j)]++
			}
		}
		e.Shares = shares.Table(open, func(square int) float64 { return float64(through[square]) / float64(all.size) })
	}
	return e
}
