package bitsolve

import (
	"context"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/sanity"
	"example.com/nqueens/bitsolve/internal/symmetric"
)

// A Turn is a rotation of the board. Its value is its name on the command line.
type Turn string

// The rotations that can leave a solution unchanged.
const (
	HalfTurn    Turn = "half"    // OEIS A032522
	QuarterTurn Turn = "quarter" // OEIS A033148
)

// CountSymmetric returns the number of solutions that a turn of the board leaves unchanged, for n from 1 to
// [MaxCountN]. Those for a half turn include those for a quarter turn. Of the options, only Threads and Progress apply.
func CountSymmetric(ctx context.Context, n int, turn Turn, opts CountOptions) (*big.Int, error) {
	c, err := newCounting(n, opts)
	count := symmetric.HalfTurn
	switch {
	case err != nil:
		return nil, err
	case opts.Unique || c.opts.usesFiles() || c.opts.Engine != EngineAuto:
		return nil, fmt.Errorf("%w: a count of symmetric solutions has no choice of engine, no unique solutions and no checkpoint", ErrOptions)
	case turn == QuarterTurn:
		count = symmetric.QuarterTurn
	case turn != HalfTurn:
		return nil, fmt.Errorf("%w: there is no turn %q", ErrOptions, turn)
	}
	total, err := count(ctx, c.settings.Threads, n, c.settings.Progress)
	return total, c.finish(err)
}

// CheckSymmetry checks a total against the number of half-turn solutions, which [CountSymmetric] finds, and
// returns the number of unique solutions. If the two numbers cannot both be right, the error is an
// [ErrWrongCount]. But they need only agree modulo 8, so most miscounts pass.
//
// Up to n = 27 it counts the half-turn solutions too, and a wrong number is an [ErrOptions]. Beyond, it trusts that number.
func CheckSymmetry(ctx context.Context, n int, total, halfTurn *big.Int) (*evidence.Symmetry, error) {
	if err := limits.CheckSize(n, MaxCountN); err != nil {
		return nil, err
	}
	if total == nil || halfTurn == nil || halfTurn.Sign() < 0 || halfTurn.Cmp(total) > 0 {
		return nil, fmt.Errorf("%w: the number of half-turn solutions must be from 0 to the total, not %s", ErrOptions, halfTurn)
	}
	if n <= sanity.LargestQuickN {
		switch counted, err := CountSymmetric(ctx, n, HalfTurn, CountOptions{}); {
		case err != nil:
			return nil, err
		case counted.Cmp(halfTurn) != 0:
			return nil, fmt.Errorf("%w: n = %d has %s half-turn solutions, not %s", ErrOptions, n, counted, halfTurn)
		}
	}
	return sanity.CheckSymmetry(ctx, 1, n, total, halfTurn)
}

// unique turns the number of all solutions into that of the unique ones.
func (c *counting) unique(ctx context.Context, n int, all *big.Int) (*big.Int, error) {
	symmetry, err := sanity.CheckSymmetry(ctx, c.settings.Threads, n, all, nil)
	if err != nil {
		return nil, err
	}
	return symmetry.Unique, nil
}
