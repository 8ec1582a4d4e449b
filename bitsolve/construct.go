package bitsolve

import (
	"fmt"
	"iter"
	"math"

	"example.com/nqueens/bitsolve/internal/limits"
)

// MaxConstructionN is the largest n that [Construction] takes.
const MaxConstructionN = min(1_000_000_000_000, math.MaxInt-2)

// Construction returns the solution of [MethodConstruct] as the column of each
// row in turn. It takes constant memory, so the board need not fit in it.
// For n = 2 and 3 the error is [ErrNoSolution].
func Construction(n int) (iter.Seq[int], error) {
	if err := limits.CheckSize(n, MaxConstructionN); err != nil {
		return nil, err
	}
	if err := checkSolvable(n); err != nil {
		return nil, err
	}
	// Each run is every second column from its first to before its end: a line
	// of knight's moves. Odd columns and then even ones will do, unless the two
	// lines share a diagonal, which moving a few queens to the ends cures.
	type run struct{ first, end int }
	runs := []run{{1, n}, {0, n}}
	switch n % 6 {
	case 2:
		runs = []run{{1, n}, {2, 3}, {0, 1}, {6, n}, {4, 5}}
	case 3:
		runs = []run{{3, n}, {1, 2}, {4, n}, {0, 3}}
	}
	return func(yield func(int) bool) {
		for _, r := range runs {
			for col := r.first; col < r.end; col += 2 {
				if !yield(col) {
					return
				}
			}
		}
	}, nil
}

// checkSolvable fails for the two sizes of open board that have no solution.
func checkSolvable(n int) error {
	if n == 2 || n == 3 {
		return fmt.Errorf("%w exists for n = %d", ErrNoSolution, n)
	}
	return nil
}
