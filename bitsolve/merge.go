package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/tally"
)

// MergeOptions configures [Merge].
type MergeOptions struct {
	// Output, unless empty, is a checkpoint file that receives all the work and
	// evidence found, and that [Count] can finish. Work already in it is merged too.
	Output string
	// Threads is the number of workers that check the total; 0 means every usable CPU.
	Threads int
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
	// Tasks would finish the count, and then confirm every record that is not disputed.
	Tasks []Task
	// Outliers are looked for once all the work is there, even if its total is refused.
	Outliers []evidence.Outlier

	// The rest is set only with Count.

	// Checks are those that Count has passed.
	Checks evidence.Checks
	// SHA256 is the hash, in hexadecimal, of the file that Output receives or would receive.
	SHA256 string
	// Subtotals is a table of tab-separated values: a heading, and each record's name and subtotal, sorted by name.
	Subtotals string
}

// A Task is a call of [CountShard] that adds to some checkpoint files. All the tasks of a report may run at once,
// and then count no record more often than it needs.
type Task struct {
	Shard Shard
	// Checkpoint is the file to resume, or empty if the task needs a new one.
	Checkpoint string
	// Second says that the task confirms records. Skip is then for CountOptions.SkipConfirmed.
	Second bool
	Skip   []string
	// Tuning is chosen so that the two counts of a record differ in it, as far as one choice for a shard can.
	Tuning Tuning
}

// Merge adds up checkpoint files, which may still be in use. Work that stands in
// several files counts once. Files for different n, and subtotals that disagree,
// are refused with [ErrCheckpoint]. The latter is also an [ErrDisputed], and comes with
// a report that lists them all. Missing work is no error: see the report.
//
// A total that fails one of the [evidence.Checks] is refused with [ErrWrongCount], and a report without
// Count. They take up to a few seconds. Output is written even so.
func Merge(ctx context.Context, paths []string, opts MergeOptions) (MergeReport, error) {
	threads, err := limits.Workers(opts.Threads)
	if err = cmp.Or(err, needFiles(paths)); err != nil {
		return MergeReport{}, err
	}
	var warning error
	m, err := ledger.Merge(ctx, threads, paths, opts.Output, func(err error) { warning = err })
	return MergeReport{
		N: m.N, Count: m.Count, Done: m.Done.Work, RecordsDone: m.Done.Records, Records: m.Records,
		Missing: publicShards(m.Missing), Unconfirmed: publicShards(m.Unconfirmed), Evidence: m.Evidence, Warning: warning,
		Tasks: publicTasks(m.Tasks), Outliers: m.Outliers, Checks: m.Checks, SHA256: m.SHA256, Subtotals: m.Subtotals,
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
	case opts.Unique || opts.Tuning != "" || opts.skips():
		return evidence.Summary{}, fmt.Errorf("%w: a recount takes both tunings, skips nothing, and has no count of unique solutions", ErrOptions)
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

func publicTasks(tasks []ledger.Task) (public []Task) {
	for _, t := range tasks {
		public = append(public, Task{Shard(t.Shard), t.Checkpoint, t.Second, t.Skip, Tuning(t.Tuning)})
	}
	return public
}
