package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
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

// EstimateCount forecasts [Count] with the same options, in about ten seconds up
// to n = 24 and within about a minute beyond. It forecasts the split engine only,
// and takes no checkpoint.
func EstimateCount(ctx context.Context, n int, opts CountOptions) (Estimate, error) {
	run, err := newCountRun(n, opts)
	if err != nil {
		return Estimate{}, err
	}
	if run.Checkpoint != "" || run.Engine != EngineAuto && run.Engine != EngineSplit {
		return Estimate{}, fmt.Errorf("%w: an estimate is for a fresh count by the split engine", ErrOptions)
	}
	mean, relativeError, err := run.probeSolutions(ctx, n)
	if err != nil {
		return Estimate{}, err
	}
	if opts.Unique && n > 1 {
		mean /= 8 // symmetric solutions are too few to matter beside the error
	}
	e := Estimate{RelativeError: relativeError}
	e.Solutions, _ = big.NewFloat(math.Round(mean)).Int(nil)
	e.Time, e.Memory, err = run.forecast(ctx, n)
	return e, errors.Join(err, ctx.Err())
}

// probeSolutions adds rounds of probes until their error is small. Its seeds are
// fixed, so the result depends on n alone.
func (r *countRun) probeSolutions(ctx context.Context, n int) (mean, relativeError float64, err error) {
	const (
		batches, probesPerBatch = 64, 1 << 14
		maxRounds, goodEnough   = 24, 0.005
	)
	b := backtrack.OpenBoard(n)
	var sum, squares float64
	for round := range maxRounds {
		var means [batches]float64
		err := fanOut(ctx, r.Threads, batches, func(_ context.Context, i int) error {
			means[i] = probeMeans(b, probesPerBatch, uint64(round*batches+i)).solutions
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

// backtrackCost estimates the seconds of a count by backtracking, on the same
// scale as split.Counter.Cost.
func backtrackCost(b backtrack.Board) float64 {
	const probes, perPlacement = 1 << 10, 3e-9
	return perPlacement * probeMeans(b, probes, 0).placements
}

type probeResult struct{ solutions, placements float64 }

func probeMeans(b backtrack.Board, probes int, seed uint64) (mean probeResult) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range probes {
		solutions, placements := b.Probe(random)
		mean.solutions += solutions / float64(probes)
		mean.placements += placements / float64(probes)
	}
	return mean
}
