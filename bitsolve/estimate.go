package bitsolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"example.com/nqueens/bitsolve/internal/forecast"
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
	// CoreHours is the time of all cores together.
	CoreHours float64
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
	e, err := c.estimateSolutions(ctx, n)
	if err != nil {
		return Estimate{}, err
	}
	f, err := forecast.Shard(ctx, c.settings, n, tally.Whole(), func() error {
		_, err := Count(ctx, n, CountOptions{Engine: opts.Engine, Kernel: opts.Kernel, Tuning: opts.Tuning, Threads: opts.Threads, Memory: opts.Memory})
		return err
	})
	return e.with(f), errors.Join(err, ctx.Err())
}

// EstimateShard forecasts [CountShard], as [EstimateCount] does a count. A shard has no Solutions.
func EstimateShard(ctx context.Context, n int, shard Shard, opts CountOptions) (Estimate, error) {
	c, err := newEstimating(n, opts)
	if err = cmp.Or(err, shard.check()); err != nil {
		return Estimate{}, err
	}
	f, err := forecast.Shard(ctx, c.settings, n, tally.Shard(shard), nil)
	return Estimate{}.with(f), errors.Join(err, ctx.Err())
}

// EstimateCluster forecasts a count on some machines whose cores are as fast as these, and
// returns the number of shards to use. The Threads and Memory of the options are those of each
// machine, and here a Memory of 0 means as much as it can use. The estimate's Time is that of the
// slowest shard, and its Memory the budget that each needs. It assumes that cores do not slow each
// other more than they do here.
func EstimateCluster(ctx context.Context, n, machines int, opts CountOptions) (e Estimate, shards int, err error) {
	budget := opts.Memory
	opts.Memory = min(budget, 0) // the sample has this machine's
	c, err := newEstimating(n, opts)
	if err == nil && machines < 1 {
		err = fmt.Errorf("%w: there must be at least 1 machine, not %d", ErrOptions, machines)
	}
	if err != nil {
		return Estimate{}, 0, err
	}
	f, shards, err := forecast.Cluster(ctx, c.settings, n, machines, budget)
	if err == nil {
		e, err = c.estimateSolutions(ctx, n)
	}
	return e.with(f), shards, err
}

func (e Estimate) with(f forecast.Forecast) Estimate {
	e.Time, e.CoreHours, e.Memory = f.Time, f.CoreHours, f.Memory
	return e
}

func (c *counting) estimateSolutions(ctx context.Context, n int) (Estimate, error) {
	mean, relativeError, err := forecast.Solutions(ctx, c.settings.Threads, n, forecast.Effort{ProbesPerBatch: 1 << 14, MaxRounds: 24, GoodEnough: 0.005})
	if c.opts.Unique && n > 1 {
		mean /= 8 // symmetric solutions are too few to matter beside the error
	}
	solutions, _ := big.NewFloat(math.Round(mean)).Int(nil)
	return Estimate{Solutions: solutions, RelativeError: relativeError}, err
}

func newEstimating(n int, opts CountOptions) (*counting, error) {
	c, err := newCounting(n, opts)
	if err == nil && (c.opts.usesFiles() || c.opts.Engine != EngineAuto && c.opts.Engine != EngineSplit) {
		return nil, fmt.Errorf("%w: an estimate is for a fresh count by the split engine", ErrOptions)
	}
	return c, err
}
