package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Shard is one of Of fixed shares of a count, which take about the same time.
// Index counts from 0, and Of is at most a million.
type Shard struct{ Index, Of int }

// String returns the form "Index/Of".
func (s Shard) String() string { return tally.Shard(s).String() }

func (s Shard) check() error {
	if !tally.Shard(s).Valid() {
		return fmt.Errorf("%w: shard I/M needs 0 ≤ I < M ≤ %d, not %s", ErrOptions, tally.MaxShards, s)
	}
	return nil
}

// CountShard counts one shard into opts.Checkpoint, and returns nil once all of the
// shard is saved there. It resumes as [Count] does. [Merge] adds the shards up.
func CountShard(ctx context.Context, n int, shard Shard, opts CountOptions) error {
	c, err := newCounting(n, opts)
	switch err = cmp.Or(err, shard.check()); {
	case err != nil:
		return err
	case opts.Checkpoint == "":
		return fmt.Errorf("%w: a shard needs a checkpoint file to keep its result", ErrOptions)
	case opts.Unique:
		return fmt.Errorf("%w: a shard has no count of unique solutions", ErrOptions)
	}
	_, err = c.resume(ctx, n, tally.Shard(shard))
	return c.finish(err)
}

// ResemblesCheckpoint reports whether a file, of the given size in bytes, looks like a checkpoint of any
// release, whole or damaged. Ask it before replacing a file: one that this release cannot read may still
// hold weeks of work.
func ResemblesCheckpoint(file io.ReaderAt, size int64) (bool, error) {
	return tally.Resembles(file, size)
}

func (c *counting) resume(ctx context.Context, n int, shard tally.Shard) (*tally.Tally, error) {
	c.announce(EngineSplit)
	return ledger.Resume(ctx, c.settings, c.checkpoint(), n, shard)
}

func (c *counting) checkpoint() ledger.Checkpoint {
	return ledger.Checkpoint{Path: c.opts.Checkpoint, Every: c.opts.CheckpointEvery}
}
