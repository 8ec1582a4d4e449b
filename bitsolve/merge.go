package bitsolve

import (
	"context"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/internal/run"
)

// MergeOptions configures [Merge].
type MergeOptions struct {
	// Output, unless empty, is a checkpoint file that receives all the work found,
	// and that [Count] can finish. Work already in it is merged too.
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
}

// Merge adds up checkpoint files, which may still be in use. Work that stands in
// several files counts once. Files for different n, and subtotals that disagree,
// are refused with [ErrCheckpoint]. Missing work is no error: see the report.
func Merge(ctx context.Context, paths []string, opts MergeOptions) (MergeReport, error) {
	if len(paths) == 0 {
		return MergeReport{}, fmt.Errorf("%w: there are no files to merge", ErrOptions)
	}
	merged, err := run.Merge(ctx, paths, opts.Output)
	report := MergeReport{N: merged.N, Count: merged.Count, Done: merged.Done, RecordsDone: merged.RecordsDone, Records: merged.Records}
	for _, shard := range merged.Missing {
		report.Missing = append(report.Missing, Shard(shard))
	}
	return report, err
}
