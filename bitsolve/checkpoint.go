package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"

	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Shard is one of Of fixed shares of a count, which take about the same time.
// Index counts from 0, and Of is at most a million. Shard I of M has the same records as the shards kI to kI + k − 1 of kM.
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
// shard is saved there, or skipped. It resumes as [Count] does. [Merge] adds the shards up.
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
	c.announce(EngineSplit)
	return c.finish(ledger.CountShard(ctx, c.settings, c.checkpoint(), n, tally.Shard(shard), c.skip()))
}

// CountRecord counts the record that checkpoints name "a c", and returns its subtotal, in thirds of a solution.
// If opts.Checkpoint is set, that file receives it, so that [Merge] can compare it. The file must not hold it yet.
func CountRecord(ctx context.Context, n, a, c int, opts CountOptions) (*big.Int, error) {
	counting, err := newCounting(n, opts)
	if err != nil {
		return nil, err
	}
	record, found := tally.Find(n, a, c)
	switch engine := counting.opts.Engine; {
	case !found:
		return nil, fmt.Errorf("%w: n = %d has no record %d %d", ErrOptions, n, a, c)
	case opts.Unique || opts.skips() || engine != EngineAuto && engine != EngineSplit:
		return nil, fmt.Errorf("%w: a record is counted by the split engine, with nothing to skip and no unique solutions", ErrOptions)
	}
	counting.announce(EngineSplit)
	subtotal, err := ledger.CountRecord(ctx, counting.settings, counting.checkpoint(), n, record)
	return subtotal, counting.finish(err)
}

// ResemblesCheckpoint reports whether a file, of the given size in bytes, looks like a checkpoint of any
// release, whole or damaged. Ask it before replacing a file: one that this release cannot read may still
// hold weeks of work.
func ResemblesCheckpoint(file io.ReaderAt, size int64) (bool, error) {
	return tally.Resembles(file, size)
}

func (c *counting) checkpoint() ledger.Checkpoint {
	return ledger.Checkpoint{Path: c.opts.Checkpoint, Every: c.opts.CheckpointEvery}
}

func (c *counting) skip() ledger.Skip {
	return ledger.Skip{Held: c.opts.Skip, Confirmed: c.opts.SkipConfirmed}
}
