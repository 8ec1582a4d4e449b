package play

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/url"

	"example.com/nqueens/bitsolve"
)

// generate returns the squares of the given queens in the puzzle of "nqueens generate".
func generate(ctx context.Context, query url.Values) (any, error) {
	n, sizeErr := number(query, "n", MinN, MaxN)
	seed, seedErr := number(query, "seed", 0, math.MaxInt)
	if err := cmp.Or(sizeErr, seedErr); err != nil {
		return nil, err
	}
	p, _, err := bitsolve.Generate(ctx, n, uint64(seed))
	if err != nil {
		return nil, errors.New("no puzzle was ready in time, so try again")
	}
	var queens []int
	for _, queen := range p.Queens() {
		queens = append(queens, queen.Row*n+queen.Col)
	}
	return queens, nil
}
