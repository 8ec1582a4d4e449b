package montecarlo

import (
	"context"
	"math"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/internal/average"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/shares"
)

// An outcome is what an estimate needs of one run.
type outcome struct {
	log  float64
	grid shares.Grid // nil unless shares are wanted and the run found a solution
}

// A tally adds up the runs of an estimate.
type tally struct {
	opts       CountOptions
	count      *average.Halves
	shares     *shares.Mean // nil until there is a grid
	shareError float64
}

// estimate makes runs until the errors are small enough.
func (s *series) estimate(ctx context.Context, empty bool, opts CountOptions) (_ Estimate, stopped error) {
	t := tally{opts: opts, count: average.NewHalves(opts.RelativeError)}
	if opts.BySquare {
		t.shareError = math.Inf(1)
	}
	outcomes := eachRun(ctx, s, forCount, func(r run) outcome {
		if !opts.BySquare || math.IsInf(r.log, -1) {
			return outcome{log: r.log}
		}
		return outcome{r.log, shares.Wander(s.open, r.runner.Solution(), empty)}
	})
	began := time.Now()
	reported := began
	for o, err := range outcomes {
		if stopped = err; err != nil {
			break
		}
		if t.add(o); t.count.Done() && t.shareError <= opts.RelativeError {
			break
		}
		if opts.Progress != nil && time.Since(reported) >= 100*time.Millisecond {
			reported = time.Now()
			opts.Progress(t.estimate(), t.progress(time.Since(began)))
		}
	}
	e := t.estimate()
	if e.Count != nil && opts.BySquare {
		e.Shares = shares.Table(s.open, t.shares.Share)
	}
	return e, stopped
}

func (t *tally) add(o outcome) {
	t.count.Add(o.log)
	if o.grid != nil {
		if t.shares == nil {
			t.shares = shares.NewMean(len(o.grid), o.log)
		}
		t.shares.Add(o.grid, o.log)
		t.shareError = t.shares.Error()
	}
}

// estimate leaves out the shares. It is empty while the runs are too few to have an error.
func (t *tally) estimate() Estimate {
	log, relativeError := t.count.Result()
	if math.IsInf(relativeError, 1) || math.IsInf(t.shareError, 1) {
		return Estimate{}
	}
	return Estimate{Count: exp(log), RelativeError: relativeError, Runs: t.count.Count(), ShareError: t.shareError}
}

func (t *tally) progress(elapsed time.Duration) bitsolve.Progress {
	p := bitsolve.Progress{Done: min(t.count.Progress(), average.Progress(t.shareError, t.opts.RelativeError))}
	if p.Done > 0 {
		p.Remaining = par.Duration(elapsed.Seconds() * (1/p.Done - 1))
	}
	return p
}
