package bitsolve

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/limits"
)

const (
	// MaxConstructionN is the largest n that [Construction] takes.
	MaxConstructionN = min(1_000_000_000_000, math.MaxInt-2)
	// MaxConstructionRowsN is the largest n that [ConstructionRows] takes.
	MaxConstructionRowsN = min(1_000_000_000_000_000_000, math.MaxInt-2)
)

// Construction returns the solution of [MethodConstruct] as the column of each
// row in turn. It takes constant memory, so the board need not fit in it.
// For n = 2 and 3 the error is [ErrNoSolution].
func Construction(n int) (iter.Seq[int], error) {
	if err := limits.CheckSize(n, MaxConstructionN); err != nil {
		return nil, err
	}
	runs, err := ConstructionRows(n, 0, n-1)
	if err != nil {
		return nil, err
	}
	return func(yield func(int) bool) {
		for _, run := range runs {
			for i := range run.Len {
				if !yield(run.Start.Col + 2*i) {
					return
				}
			}
		}
	}, nil
}

// ConstructionRows returns the rows first to last of [Construction], both included, as at most five runs for
// [board.Writer.WriteRuns]. It takes constant time. Rows that are off the board or run backward are an [ErrOptions].
func ConstructionRows(n, first, last int) ([]board.Run, error) {
	if err := cmp.Or(limits.CheckSize(n, MaxConstructionRowsN), checkSolvable(n)); err != nil {
		return nil, err
	}
	if first < 0 || first > last || last >= n {
		return nil, fmt.Errorf("%w: rows %d to %d are not among the rows 0 to %d", ErrOptions, first, last, n-1)
	}
	// Each line is every second column from its first to before its end: a line
	// of knight's moves. Odd columns and then even ones will do, unless the two
	// lines share a diagonal, which moving a few queens to the ends cures.
	type line struct{ first, end int }
	lines := []line{{1, n}, {0, n}}
	switch n % 6 {
	case 2:
		lines = []line{{1, n}, {2, 3}, {0, 1}, {6, n}, {4, 5}}
	case 3:
		lines = []line{{3, n}, {1, 2}, {4, n}, {0, 3}}
	}
	var runs []board.Run
	top := 0
	for _, l := range lines {
		below := top + (l.end-l.first+1)/2
		if from, to := max(top, first), min(below, last+1); from < to {
			runs = append(runs, board.Run{Start: board.Square{Row: from, Col: l.first + 2*(from-top)}, Len: to - from})
		}
		top = below
	}
	return runs, nil
}

// checkSolvable fails for the two sizes of open board that have no solution.
func checkSolvable(n int) error {
	if n == 2 || n == 3 {
		return fmt.Errorf("%w exists for n = %d", ErrNoSolution, n)
	}
	return nil
}
