package forecast

import (
	"context"
	"math"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
)

// An Effort says when Solutions has made enough probes. They come in rounds of 64 batches.
type Effort struct {
	ProbesPerBatch, MaxRounds int
	GoodEnough                float64 // the relative error at which to stop sooner
}

// Solutions estimates the number of solutions, and its standard error as a share of that, by Knuth's random
// probes. Its seeds are fixed, so the result depends on n and the effort alone.
func Solutions(ctx context.Context, threads, n int, effort Effort) (mean, relativeError float64, err error) {
	const batches = 64
	b := backtrack.OpenBoard(n)
	var sum, squares float64
	for round := range effort.MaxRounds {
		var means [batches]float64
		err := par.FanOut(ctx, threads, batches, func(_ context.Context, i int) error {
			means[i], _ = b.ProbeMeans(effort.ProbesPerBatch, uint64(round*batches+i))
			return nil
		}, nil)
		if err != nil {
			return 0, 0, err
		}
		for _, m := range means {
			sum, squares = sum+m, squares+m*m
		}
		samples := float64((round + 1) * batches)
		if mean = sum / samples; mean == 0 {
			return 0, 0, nil
		}
		if relativeError = math.Sqrt(max(squares/samples-mean*mean, 0)/(samples-1)) / mean; relativeError < effort.GoodEnough {
			break
		}
	}
	return mean, relativeError, nil
}
