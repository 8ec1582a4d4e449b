// Package reference is the textbook N-Queens program: recursive backtracking
// on slices, one row at a time. It is written to be plainly right rather than
// fast, and shares no code with the engines that are tested against it.
//
// A placement is a slice of columns: element r is the column of the queen in
// row r, both counted from 0.
package reference

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
)

// Count returns the number of solutions for n queens, from 1 to [MaxN]. If ctx
// ends first, it returns ctx.Err().
func Count(ctx context.Context, n int) (*big.Int, error) {
	if err := checkSize(n); err != nil { // New would take 0 for the default
		return nil, err
	}
	solver, err := New(Options{N: n})
	if err != nil {
		return nil, err
	}
	if _, err := solver.Place(ctx, n); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(solver.Found()), nil
}

// Solutions yields every solution for n queens in lexicographic order. The
// caller may keep the slices. It panics unless n is from 1 to [MaxN].
func Solutions(n int) iter.Seq[[]int] {
	if err := checkSize(n); err != nil {
		panic(err)
	}
	return func(yield func([]int) bool) {
		// The options are valid, and the only error is the one that stops the search.
		solver, _ := New(Options{N: n, OnSolution: func(columns []int) error {
			if !yield(slices.Clone(columns)) {
				return errors.New("no more solutions wanted")
			}
			return nil
		}})
		_, _ = solver.Place(context.Background(), n)
	}
}
