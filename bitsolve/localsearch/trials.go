package localsearch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/nqueens/bitsolve/internal/par"
)

// TrialOptions configure [Trials].
type TrialOptions struct {
	Method   Method // "" means Swap
	Runs     int    // number of attempts; 0 means 1000
	Seed     uint64 // the same seed gives the same result, on any number of threads
	Sideways int    // HillClimb only: level moves allowed in a row
	Threads  int    // at most 4096; 0 means every usable CPU
}

// A TrialResult sums up independent attempts.
type TrialResult struct {
	Runs, Successes int

	// Mean steps of the attempts that succeeded and of those that failed, or
	// NaN where there were none. Each [Method] says what its step is.
	StepsSuccess, StepsFailure float64
}

// SuccessRate returns the share of attempts that succeeded, from 0 to 1.
func (r TrialResult) SuccessRate() float64 { return float64(r.Successes) / float64(r.Runs) }

// Interval returns the 95% Wilson score interval of the success rate.
func (r TrialResult) Interval() (low, high float64) {
	// The upper bound is the lower one of the failures, which makes it exactly
	// 1 when there are none.
	return wilsonLow(r.Successes, r.Runs), 1 - wilsonLow(r.Runs-r.Successes, r.Runs)
}

func wilsonLow(successes, runs int) float64 {
	if successes == 0 {
		return 0
	}
	const z = 1.959963984540054
	k, n := float64(successes), float64(runs)
	return (k + z*z/2 - z*math.Sqrt(k*(n-k)/n+z*z/4)) / (n + z*z)
}

const (
	defaultRuns = 1000

	// Workers hold a board each. Large boards get fewer of them, which keeps the
	// whole to about 2 GB.
	maxQueensInFlight = 50_000_000
)

// Trials makes single attempts at n queens, without restarts, in parallel. If
// ctx ends first, it returns ctx.Err() and no partial result.
func Trials(ctx context.Context, n int, options TrialOptions) (TrialResult, error) {
	method, err := lookUp(cmp.Or(options.Method, Swap), n)
	if err = cmp.Or(err, options.check()); err != nil {
		return TrialResult{}, err
	}
	runs := cmp.Or(options.Runs, defaultRuns)
	workers := min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), runs, max(1, maxQueensInFlight/n))

	// Each run has a seed of its own and the sums are integers, so it does not
	// matter which worker takes which run.
	var started, successes, stepsSuccess, stepsFailure atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			s := newSearch(ctx, n)
			s.sideways = options.Sideways
			for run := started.Add(1); run <= int64(runs); run = started.Add(1) {
				s.source.Seed(options.Seed, uint64(run))
				s.source.Seed(s.source.Uint64(), s.source.Uint64()) // neighbouring states give related streams
				switch solution, steps, err := s.run(method.attempt); {
				case err != nil:
					return err
				case solution != nil:
					successes.Add(1)
					stepsSuccess.Add(int64(steps))
				default:
					stepsFailure.Add(int64(steps))
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return TrialResult{}, err
	}
	solved := int(successes.Load())
	return TrialResult{
		Runs:         runs,
		Successes:    solved,
		StepsSuccess: float64(stepsSuccess.Load()) / float64(solved),
		StepsFailure: float64(stepsFailure.Load()) / float64(runs-solved),
	}, nil
}

func (o TrialOptions) check() error {
	switch {
	case o.Runs < 0:
		return fmt.Errorf("%w: runs must be at least 1, not %d", ErrOptions, o.Runs)
	case o.Threads < 0 || o.Threads > par.MaxThreads:
		return fmt.Errorf("%w: threads must be from 1 to %d, not %d", ErrOptions, par.MaxThreads, o.Threads)
	case o.Sideways < 0:
		return fmt.Errorf("%w: sideways moves must be at least 0, not %d", ErrOptions, o.Sideways)
	case o.Sideways > 0 && o.Method != HillClimb:
		return fmt.Errorf("%w: only %s makes sideways moves", ErrOptions, HillClimb)
	}
	return nil
}
