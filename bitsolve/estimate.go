package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/tally"
)

// An Estimate forecasts a count on this machine.
type Estimate struct {
	// Solutions is the expected count, from random probes, and RelativeError its
	// standard error as a share of it.
	Solutions     *big.Int
	RelativeError float64
	// Time is the expected duration, from a sample of the work. It stops at the
	// longest time.Duration, 292 years.
	Time time.Duration
	// Memory bounds the bytes that the count would use. If that is over the budget,
	// it is the least budget that would do.
	Memory int64
}

// EstimateCount forecasts [Count] with the same options, in seconds up to
// n = 24 and within a few minutes beyond. It forecasts the split engine only,
// and takes no checkpoint.
func EstimateCount(ctx context.Context, n int, opts CountOptions) (Estimate, error) {
	c, err := newEstimating(n, opts)
	if err != nil {
		return Estimate{}, err
	}
	mean, relativeError, err := c.probeSolutions(ctx, n)
	if err != nil {
		return Estimate{}, err
	}
	if opts.Unique && n > 1 {
		mean /= 8 // symmetric solutions are too few to matter beside the error
	}
	e := Estimate{RelativeError: relativeError}
	e.Solutions, _ = big.NewFloat(math.Round(mean)).Int(nil)
	e.Time, e.Memory, err = c.runner.Forecast(ctx, n, tally.Whole(), func() error {
		_, err := Count(ctx, n, CountOptions{Engine: opts.Engine, Kernel: opts.Kernel, Threads: opts.Threads, Memory: opts.Memory})
		return err
	})
	return e, errors.Join(err, ctx.Err())
}

// EstimateShard forecasts the Time and Memory of [CountShard], as [EstimateCount] does. A
// shard has no Solutions.
func EstimateShard(ctx context.Context, n int, shard Shard, opts CountOptions) (e Estimate, err error) {
	c, err := newEstimating(n, opts)
	switch {
	case err != nil:
		return Estimate{}, err
	case !tally.Shard(shard).Valid():
		return Estimate{}, shard.invalid()
	}
	e.Time, e.Memory, err = c.runner.Forecast(ctx, n, tally.Shard(shard), nil)
	return e, errors.Join(err, ctx.Err())
}

func newEstimating(n int, opts CountOptions) (*counting, error) {
	c, err := newCounting(n, opts)
	if err == nil && (c.opts.Checkpoint != "" || c.opts.Engine != EngineAuto && c.opts.Engine != EngineSplit) {
		return nil, fmt.Errorf("%w: an estimate is for a fresh count by the split engine", ErrOptions)
	}
	return c, err
}

// probeSolutions adds rounds of probes until their error is small. Its seeds are
// fixed, so the result depends on n alone.
func (c *counting) probeSolutions(ctx context.Context, n int) (mean, relativeError float64, err error) {
	const (
		batches, probesPerBatch = 64, 1 << 14
		maxRounds, goodEnough   = 24, 0.005
	)
	b := backtrack.OpenBoard(n)
	var sum, squares float64
	for round := range maxRounds {
		var means [batches]float64
		err := run.FanOut(ctx, c.runner.Threads, batches, func(_ context.Context, i int) error {
			means[i], _ = b.ProbeMeans(probesPerBatch, uint64(round*batches+i))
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
		if relativeError = math.Sqrt(max(squares/samples-mean*mean, 0)/(samples-1)) / mean; relativeError < goodEnough {
			break
		}
	}
	return mean, relativeError, nil
}
