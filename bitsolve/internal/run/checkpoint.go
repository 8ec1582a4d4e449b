package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Checkpoint is a file in which a count saves its work, and how often.
type Checkpoint struct {
	Path  string
	Every time.Duration
}

// Resume finishes a checkpoint file, and returns what it then holds.
func (r *Runner) Resume(ctx context.Context, checkpoint Checkpoint, n int, shard tally.Shard) (*tally.Tally, error) {
	// A file that is refused, or finished, is only read.
	done, err := tally.Resume(checkpoint.Path, n, shard)
	if err != nil {
		return nil, checkpointError(err)
	}
	if finished, missing := done.Share(grid.Records(n)); len(missing) == 0 && len(finished) > 0 {
		return done, nil
	}
	counter, err := r.NewCounter(n, nil)
	if err != nil {
		return nil, err
	}
	file, done, err := claim(ctx, checkpoint.Path, n, shard)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	live := &liveTally{tally: done}
	saved, lastTry := -1, time.Now()
	save := func() error {
		lastTry = time.Now()
		snapshot := live.snapshot()
		if len(snapshot.Subtotals) == saved {
			return nil
		}
		if err := file.Save(snapshot); err != nil {
			return checkpointError(err)
		}
		saved = len(snapshot.Subtotals)
		return nil
	}
	if err := save(); err != nil {
		return nil, err
	}
	r.warnOfEconomy(counter)
	finished, missing := done.Share(counter.Records())
	resumed := sumOver(finished, counter.Cost)
	meter := NewMeter(resumed, resumed+sumOver(missing, counter.Cost))
	stopped := do(ctx, counter.Count(missing, meter.Add, live.add), func() {
		r.Progress(meter.Progress())
		if time.Since(lastTry) >= checkpoint.Every {
			if err := save(); err != nil {
				r.Warn(err)
			}
		}
	})
	if err := save(); err != nil {
		return nil, r.lastSaveFailed(err, stopped, done)
	}
	return done, stopped
}

// lastSaveFailed keeps a finished count from being lost with its file.
func (r *Runner) lastSaveFailed(err, stopped error, done *tally.Tally) error {
	if stopped != nil {
		r.Warn(err)
		return stopped
	}
	if total, whole := done.Total(); whole && done.Shard == tally.Whole() {
		return fmt.Errorf("%w (the count itself finished, with %s solutions)", err, total)
	}
	return err
}

// claim locks a file and then reads it, since its last holder may have added to it.
func claim(ctx context.Context, path string, n int, shard tally.Shard) (*tally.File, *tally.Tally, error) {
	file, err := tally.Claim(ctx, path)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), checkpointError(err))
	}
	done, err := tally.Resume(path, n, shard)
	if err != nil {
		return nil, nil, errors.Join(checkpointError(err), file.Close())
	}
	return file, done, nil
}
