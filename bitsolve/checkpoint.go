package bitsolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
)

// ErrCheckpoint reports a checkpoint file that cannot be read, used or written.
// The file is then as it was.
var ErrCheckpoint = errors.New("checkpoint")

func checkpointError(err error) error { return fmt.Errorf("%w %w", ErrCheckpoint, err) }

// A Shard is one of Of fixed shares of a count, which take about the same time.
// Index counts from 0, and Of is at most a million.
type Shard struct{ Index, Of int }

// String returns the form "Index/Of".
func (s Shard) String() string { return tally.Shard(s).String() }

// CountShard counts one shard into opts.Checkpoint, and returns nil once all of the
// shard is saved there. It resumes as [Count] does. [Merge] adds the shards up.
func CountShard(ctx context.Context, n int, shard Shard, opts CountOptions) error {
	run, err := newCountRun(n, opts)
	switch {
	case err != nil:
		return err
	case !tally.Shard(shard).Valid():
		return fmt.Errorf("%w: shard I/M needs 0 ≤ I < M ≤ %d, not %s", ErrOptions, tally.MaxShards, shard)
	case opts.Checkpoint == "":
		return fmt.Errorf("%w: a shard needs a checkpoint file to keep its result", ErrOptions)
	case opts.Unique:
		return fmt.Errorf("%w: a shard has no count of unique solutions", ErrOptions)
	}
	_, err = run.resume(ctx, n, tally.Shard(shard))
	return err
}

// resume finishes the checkpoint file, and returns what it then holds.
func (r *countRun) resume(ctx context.Context, n int, shard tally.Shard) (*tally.Tally, error) {
	// A file that is refused, or finished, is only read.
	done, err := tally.Resume(r.Checkpoint, n, shard)
	if err != nil {
		return nil, checkpointError(err)
	}
	if finished, missing := done.Share(split.Grid(n)); len(missing) == 0 && len(finished) > 0 {
		return done, nil
	}
	counter, err := r.newCounter(n, nil)
	if err != nil {
		return nil, err
	}
	file, done, err := claim(ctx, r.Checkpoint, n, shard)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	run := newSplitRun(counter, done)
	saved, lastTry := -1, time.Now()
	save := func() error {
		lastTry = time.Now()
		snapshot := run.snapshot()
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
	stopped := run.finish(ctx, r.Threads, func() {
		r.Progress(run.work.progress())
		if time.Since(lastTry) >= r.CheckpointEvery {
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
func (r *countRun) lastSaveFailed(err, stopped error, done *tally.Tally) error {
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

func (s *splitRun) snapshot() *tally.Tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &tally.Tally{N: s.done.N, Shard: s.done.Shard, Subtotals: maps.Clone(s.done.Subtotals)}
}
