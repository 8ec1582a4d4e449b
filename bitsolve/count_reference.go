package bitsolve

import (
	"context"
	"math/big"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/reference"
)

// reference tells its progress from the ways to fill the top two rows that it has
// searched to the end. On a large board it never finishes one, and forecasts nothing.
func (c *counting) reference(ctx context.Context, n int) (*big.Int, error) {
	c.announce(EngineReference)
	var solver *reference.Solver
	searched := 0
	err := par.WithProgress(ctx, c.settings.Progress, func(ctx context.Context, progress func(done float64)) (err error) {
		solver, err = reference.New(reference.Options{N: n, OnPlacement: func(columns []int) error {
			if len(columns) == 2 {
				progress(float64(searched) / float64((n-1)*(n-2)))
				searched++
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
