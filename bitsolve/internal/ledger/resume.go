package ledger

import (
	"context"
	"fmt"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Resume counts the records that a checkpoint file lacks, and returns all that it then holds. The file
// need not exist yet.
func Resume(ctx context.Context, s run.Settings, checkpoint Checkpoint, n int, shard tally.Shard) (*tally.Tally, error) {
	// Look at the file before locking it. One that is refused or finished then needs neither a lock nor
	// the right to write.
	done, err := tally.Resume(checkpoint.Path, n, shard)
	if err != nil {
		return nil, checkpointError(err)
	}
	if disputed := done.Disputed(); disputed != nil {
		return nil, checkpointError(fmt.Errorf("%s: %w on %d of its records, first on record %s", checkpoint.Path, ErrDisputed, len(disputed), recordName(disputed[0])))
	}
	// A shard with no records lacks none even before its file exists, but that file must still be written.
	if len(done.Missing()) == 0 && len(done.Claims)+len(done.Runs) > 0 {
		return done, nil
	}
	counter, err := run.NewCounter(s, n, nil)
	if err != nil {
		return nil, err
	}
	file, done, err := lock(ctx, checkpoint.Path, n, shard, s.Warn)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	j := newJournal(file, checkpoint.Every, done, describeRun(s, shard.Of))
	cost, missing := measure(counter.Cost), done.Missing()
	resumed := cost.sum(done.Counted())
	meter := par.NewMeter(resumed, resumed+cost.sum(missing))
	unsaved, err := j.keep(s, meter, func(tick func()) error {
		run.WarnIfCramped(s, counter)
		return counter.Count(missing, meter.Add, j.add).Run(ctx, tick)
	})
	if total, sound := done.Total(); unsaved && sound && shard == tally.Whole() {
		err = fmt.Errorf("%w (the count itself finished, with %s solutions)", err, total)
	}
	return done, err
}
