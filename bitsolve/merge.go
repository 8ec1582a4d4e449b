package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/tally"
)

// MergeOptions configures [Merge].
type MergeOptions struct {
	// Output, unless empty, is a checkpoint file that receives all the work and
	// evidence found, and that [Count] can finish. Work already in it is merged too.
	Output string
}

// A MergeReport says what some checkpoint files hold between them.
type MergeReport struct {
	N int
	// Count is the number of solutions, or nil if any work is missing.
	Count *big.Int
	// Done is the share of the work that is there, weighted by the size of each record.
	Done float64
	// RecordsDone of all the count's Records are there.
	RecordsDone, Records int
	// Missing lists the shards that are absent or unfinished. If the files divide
	// the count in several ways, it follows the one with the most shards.
	Missing []Shard
	// Unconfirmed lists, in the same way, the shards to count for every record to be confirmed.
	Unconfirmed []Shard
	// Evidence says who counted the records, and where they agree.
	Evidence evidence.Summary
	// Warning, unless nil, is trouble that the merge survived: Output could not be locked.
	Warning error
}

// Merge adds up checkpoint files, which may still be in use. Work that stands in
// several files counts once. Files for different n, and subtotals that disagree,
// are refused with [ErrCheckpoint]. The latter is also an [ErrDisputed], and comes with
// a report that lists them all. Missing work is no error: see the report.
func Merge(ctx context.Context, paths []string, opts MergeOptions) (MergeReport, error) {
	if err := needFiles(paths); err != nil {
		return MergeReport{}, err
	}
	var warning error
	m, err := ledger.Merge(ctx, paths, opts.Output, func(err error) { warning = err })
	return MergeReport{
		N: m.N, Count: m.Count, Done: m.Done.Work, RecordsDone: m.Done.Records, Records: m.Records,
		Missing: publicShards(m.Missing), Unconfirmed: publicShards(m.Unconfirmed), Evidence: m.Evidence, Warning: warning,
	}, err
}

// Recount counts the records on which some checkpoint files disagree, and no others. It saves
// all their work and its own in opts.Checkpoint, and resumes from there. Merged with that file,
// they no longer disagree, unless a dispute in the summary is still open.
//
// It counts under both tunings, and fails with [ErrWrongCount] if those differ.
func Recount(ctx context.Context, paths []string, opts CountOptions) (evidence.Summary, error) {
	c, err := withDefaults(opts)
	switch err = cmp.Or(err, needFiles(paths)); {
	case err != nil:
		return evidence.Summary{}, err
	case opts.Checkpoint == "":
		return evidence.Summary{}, fmt.Errorf("%w: a recount needs a checkpoint file to keep its result", ErrOptions)
	case opts.Unique || opts.Tuning != "":
		return evidence.Summary{}, fmt.Errorf("%w: a recount takes both tunings, and has no count of unique solutions", ErrOptions)
	}
	c.announce(EngineSplit)
	summary, err := ledger.Recount(ctx, c.settings, paths, c.checkpoint())
	return summary, c.finish(err)
}

func needFiles(paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("%w: there are no checkpoint files", ErrOptions)
	}
	return nil
}

func publicShards(shards []tally.Shard) (public []Shard) {
	for _, shard := range shards {
		public = append(public, Shard(shard))
	}
	return public
}
