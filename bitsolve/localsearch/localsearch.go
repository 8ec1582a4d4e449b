// Package localsearch finds single solutions of the N-Queens problem by
// randomised search, and measures how well each method does.
//
// Every function is seeded, bounded and cancellable, and verifies a board
// before returning it. None can prove that a board has no solution: the most it
// says is [ErrGaveUp].
package localsearch

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/nqueens/bitsolve/board"
)

var (
	// ErrGaveUp reports a search that ended without a solution. One may still exist.
	ErrGaveUp = errors.New("the search gave up")

	// ErrSize reports a board size that is not from 1 to the method's MaxN.
	ErrSize = errors.New("board size out of range")

	// ErrOptions reports options that are invalid, alone or together.
	ErrOptions = errors.New("invalid options")
)

// Options configure [Solve].
type Options struct {
	Method Method // "" means Swap
	Seed   uint64 // the same seed gives the same board
}

// Solve returns a solution for n queens, starting over whenever the method is
// stuck. It returns [ErrGaveUp] at once for n = 2 and 3, and otherwise after a
// fixed amount of work, some seconds' worth, which [Swap] never needs. If ctx
// ends first, it returns ctx.Err().
func Solve(ctx context.Context, n int, options Options) (board.Board, error) {
	return solveWithin(ctx, n, options, solveBudget)
}

const (
	// Counting work rather than time makes the outcome of a seed independent of
	// the machine's speed.
	solveBudget = 2e9

	// Without level moves, hill climbing hardly ever succeeds beyond n = 50.
	solveSideways = 100
)

func solveWithin(ctx context.Context, n int, options Options, budget int64) (board.Board, error) {
	method, err := lookUp(cmp.Or(options.Method, Swap), n)
	if err != nil {
		return nil, err
	}
	if n == 2 || n == 3 {
		return nil, fmt.Errorf("%w: n = %d leaves nothing to find", ErrGaveUp, n)
	}
	s := newSearch(ctx, n)
	s.budget, s.sideways = budget, solveSideways
	s.source.Seed(options.Seed, 0)
	for s.work < budget {
		if solution, _, err := s.run(method.attempt); solution != nil || err != nil {
			return solution, err
		}
	}
	return nil, ErrGaveUp
}
