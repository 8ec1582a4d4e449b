package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Count counts what a checkpoint and the skipped files lack, and returns the total of them all, unless that
// fails a check. The checkpoint need not exist yet, or have a path.
func Count(ctx context.Context, s run.Settings, checkpoint Checkpoint, n int, skip Skip) (*big.Int, error) {
	others, err := skip.read(ctx, n)
	if err != nil {
		return nil, err
	}
	if _, err := others.agreeingWith(); errors.Is(err, ErrDisputed) && checkpoint.Path != "" {
		s.Warn(fmt.Errorf("%w; this count will save its work, but gives no total until a recount settles that", err))
	} else if err != nil { // files that disagree give no total, so work that is not saved would be for nothing
		return nil, err
	}
	done, err := resume(ctx, s, checkpoint, n, tally.Whole(), others.leavesOut)
	if err != nil {
		return nil, err
	}
	own := source{cmp.Or(checkpoint.Path, "this count"), done}
	l, err := others.agreeingWith(own)
	if err != nil {
		return nil, err
	}
	others.warnIfUnconfirmed(s, l, own)
	for _, o := range l.outliers() {
		s.Warn(checkpointError(fmt.Errorf("%s: record %s is far out of line: it has %s, and those like it suggest about %.3g", o.Files[0], o.Record, o.Subtotal, o.Expected)))
	}
	total, _, err := l.total(ctx, s.Threads)
	return total, err
}

// CountShard counts the records of a shard that a checkpoint and the skipped files lack.
func CountShard(ctx context.Context, s run.Settings, checkpoint Checkpoint, n int, shard tally.Shard, skip Skip) error {
	others, err := skip.read(ctx, n)
	if err != nil {
		return err
	}
	done, err := resume(ctx, s, checkpoint, n, shard, others.leavesOut)
	if err != nil {
		return err
	}
	own := source{checkpoint.Path, done}
	l, err := others.agreeingWith(own)
	if err != nil {
		s.Warn(err) // the shard itself is finished, whatever a merge will say
	}
	if l != nil {
		others.warnIfUnconfirmed(s, l, own)
	}
	return nil
}

// CountRecord counts one record of the grid, and returns its subtotal. It saves that in the checkpoint, if that has
// a path. One that has the record already is refused, as its subtotal would pass for that of a new count.
func CountRecord(ctx context.Context, s run.Settings, checkpoint Checkpoint, n int, record grid.Record) (*big.Int, error) {
	if stored, err := checkpoint.read(n, tally.Whole()); err != nil {
		return nil, err
	} else if stored.Has(record) {
		return nil, checkpointError(fmt.Errorf("%s: has record %s already; count it again into another file", checkpoint.Path, recordName(record)))
	}
	done, err := resume(ctx, s, checkpoint, n, tally.Whole(), func(other grid.Record) bool { return other != record })
	if err != nil {
		return nil, err
	}
	return done.Claims[record][0].Subtotal, nil
}

// resume counts the records that a checkpoint lacks, but for those to leave out. It returns all that the
// checkpoint then holds.
func resume(ctx context.Context, s run.Settings, checkpoint Checkpoint, n int, shard tally.Shard, leaveOut func(grid.Record) bool) (*tally.Tally, error) {
	// Look at the file before locking it. One that is refused or finished then needs neither a lock nor
	// the right to write.
	done, err := checkpoint.read(n, shard)
	if err != nil {
		return nil, err
	}
	if disputed := done.Disputed(); disputed != nil {
		return nil, checkpointError(fmt.Errorf("%s: %w on %d of its records, first on record %s", checkpoint.Path, ErrDisputed, len(disputed), recordName(disputed[0])))
	}
	// There may be nothing to count even before the file exists, but that file must still be written.
	missing := slices.DeleteFunc(done.Missing(), leaveOut)
	if len(missing) == 0 && (len(done.Claims)+len(done.Runs) > 0 || checkpoint.Path == "") {
		return done, nil
	}
	counter, err := run.NewCounter(s, n, nil)
	if err != nil {
		return nil, err
	}
	var file *tally.File
	if checkpoint.Path != "" {
		if file, done, err = lock(ctx, checkpoint.Path, n, shard, s.Warn); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	if missing = slices.DeleteFunc(done.Missing(), leaveOut); len(missing) == 0 && len(done.Missing()) > 0 {
		return done, save(file, done.Encode()) // everything was skipped, so the file lists no run
	}

	j := newJournal(file, checkpoint.Every, done, describeRun(s, shard.Of))
	cost := measure(counter.Cost)
	resumed := cost.sum(done.Counted())
	meter := par.NewMeter(resumed, resumed+cost.sum(missing))
	unsaved, err := j.keep(s, meter, func(tick func()) error {
		run.WarnIfCramped(s, counter)
		return counter.Count(missing, meter.Add, j.add).Run(ctx, tick)
	})
	if total, sound := done.Total(); unsaved && sound && len(done.Claims) == len(tally.Grid(n)) {
		err = fmt.Errorf("%w (the count itself finished, with %s solutions)", err, total)
	}
	return done, err
}
