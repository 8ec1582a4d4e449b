// Package sanity checks the result of a count against what is known without counting it again.
//
// All these checks are weak. They catch a grossly wrong or carelessly edited subtotal, and pass most small miscounts.
package sanity

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/forecast"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/symmetric"
)

// LargestQuickN is the largest board whose half-turn solutions take only a few seconds of one core to count.
// It is a size and not a time, so that a verdict does not depend on the machine.
// The public API promises this size, and the command's --half-turn relies on it.
const LargestQuickN = 27

// CheckTotal applies every check that takes at most a few seconds. A failure is a run.ErrWrongCount.
func CheckTotal(ctx context.Context, threads, n int, total *big.Int) (checks evidence.Checks, err error) {
	// H. M. Nielsen proves this in arXiv 2601.05856.
	if n >= 6 && total.Bit(0)|total.Bit(1) != 0 {
		return checks, fmt.Errorf("%w: the total is not a multiple of 4, as every count from n = 6 is", run.ErrWrongCount)
	}
	effort := forecast.Effort{ProbesPerBatch: 1 << 9, MaxRounds: 1 << 9, GoodEnough: 0.007}
	if checks.Estimate, checks.RelativeError, err = forecast.Solutions(ctx, threads, n, effort); err != nil {
		return checks, err
	}
	const mostErrors, leastTolerance = 6, 0.05
	checks.Tolerance = max(mostErrors*checks.RelativeError, leastTolerance)
	if found, _ := total.Float64(); math.Abs(found-checks.Estimate) > checks.Tolerance*checks.Estimate {
		return checks, fmt.Errorf("%w: the total is %.3g times the estimate from random probes, which is %.4g ± %.1f%%",
			run.ErrWrongCount, found/checks.Estimate, checks.Estimate, 100*checks.RelativeError)
	}
	if n <= LargestQuickN {
		checks.Symmetry, err = CheckSymmetry(ctx, threads, n, total, nil)
	}
	return checks, err
}

// CheckSymmetry applies Burnside's lemma: the number of unique solutions is the mean, over the eight symmetries
// of the board, of the solutions that each leaves unchanged. So that mean must be whole. If halfTurn is nil,
// it counts those solutions itself.
func CheckSymmetry(ctx context.Context, threads, n int, total, halfTurn *big.Int) (*evidence.Symmetry, error) {
	silent := func(par.Progress) {}
	quarterTurn, err := symmetric.QuarterTurn(ctx, threads, n, silent)
	if err == nil && halfTurn == nil {
		halfTurn, err = symmetric.HalfTurn(ctx, threads, n, silent)
	}
	if err != nil {
		return nil, err
	}
	sum := new(big.Int).Lsh(quarterTurn, 1) // a quarter turn goes either way
	sum.Add(sum, halfTurn).Add(sum, total)
	if n == 1 { // the four reflections leave no solution of a larger board unchanged
		sum.Add(sum, big.NewInt(4))
	}
	unique, rest := sum.QuoRem(sum, big.NewInt(8), new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("%w: the total, the %s half-turn solutions and twice the %s quarter-turn ones do not add up to a multiple of 8",
			run.ErrWrongCount, halfTurn, quarterTurn)
	}
	return &evidence.Symmetry{HalfTurn: halfTurn, QuarterTurn: quarterTurn, Unique: unique}, nil
}
