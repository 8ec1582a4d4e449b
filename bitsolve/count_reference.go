package bitsolve

import (
	"context"
	"math/big"

	"example.com/nqueens/reference"
)

// reference tells its progress from the queens in the top two rows.
func (r *countRun) reference(ctx context.Context, n int) (*big.Int, error) {
	var solver *reference.Solver
	err := r.withProgress(ctx, func(ctx context.Context, progress func(done float64)) (err error) {
		solver, err = reference.New(reference.Options{N: n, OnPlacement: func(columns []int) error {
			if len(columns) == 2 {
				progress(float64(columns[0]*n+columns[1]) / float64(n*n))
			}
			return nil
		}})
		if err == nil {
			_, err = solver.Place(ctx, n)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(solver.Found()), nil
}
