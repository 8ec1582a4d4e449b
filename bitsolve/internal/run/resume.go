package run

import (
	"context"
	"fmt"

	"example.com/nqueens/bitsolve/internal/tally"
)

// Resume finishes a checkpoint file, and returns what it then holds.
func (r *Runner) Resume(ctx context.Context, checkpoint Checkpoint, n int, shard tally.Shard) (*tally.Tally, error) {
	// A file that is refused, or finished, is only read.
	done, err := tally.Resume(checkpoint.Path, n, shard)
	if err != nil {
		return nil, checkpointError(err)
	}
	if disputed := done.Disputed(); disputed != nil {
		return nil, disputeError(checkpoint.Path, disputed)
	}
	if finished, missing := done.Share(); len(missing) == 0 && len(finished)+len(done.Runs) > 0 {
		return done, nil
	}
	counter, err := r.NewCounter(n, nil)
	if err != nil {
		return nil, err
	}
	file, done, err := lock(ctx, checkpoint.Path, n, shard, r.Warn)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	j := newJournal(file, checkpoint.Every, done, r.newRun(shard.Of))
	finished, missing := done.Share()
	resumed := sumOver(finished, counter.Cost)
	meter := NewMeter(resumed, resumed+sumOver(missing, counter.Cost))
	unsaved, err := r.keep(j, meter, func(tick func()) error {
		r.warnOfEconomy(counter)
		return do(ctx, counter.Count(missing, meter.Add, j.add), tick)
	})
	if total, sound := done.Total(); unsaved && sound && shard == tally.Whole() {
		err = fmt.Errorf("%w (the count itself finished, with %s solutions)", err, total)
	}
	return done, err
}
