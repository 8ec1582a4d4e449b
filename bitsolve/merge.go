package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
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
	// Done is the share of the work that is there, weighted by its expected time.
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
	var m merger
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return MergeReport{}, err
		}
		part, err := tally.Load(path)
		if err != nil {
			return MergeReport{}, checkpointError(err)
		}
		if err := m.add(path, part); err != nil {
			return MergeReport{}, err
		}
	}
	if opts.Output != "" {
		if err := m.saveTo(ctx, opts.Output); err != nil {
			return MergeReport{}, err
		}
	}
	return m.report()
}

type merger struct {
	all       *tally.Tally
	firstPath string
	sources   map[split.Record]string
	shards    int
}

func (m *merger) add(path string, part *tally.Tally) error {
	if m.all == nil {
		m.all, m.firstPath, m.sources = tally.New(part.N, tally.Whole()), path, map[split.Record]string{}
	}
	if part.N != m.all.N {
		return checkpointError(fmt.Errorf("%s: is for n = %d, but %s is for n = %d", path, part.N, m.firstPath, m.all.N))
	}
	m.shards = max(m.shards, part.Shard.Of)
	for record, subtotal := range part.Subtotals {
		if earlier := m.all.Subtotals[record]; earlier != nil && earlier.Cmp(subtotal) != 0 {
			return checkpointError(fmt.Errorf("%s: conflicts with %s: record %d %d is %s here and %s there",
				path, m.sources[record], record.Even, record.Odd, subtotal, earlier))
		}
		m.all.Subtotals[record], m.sources[record] = subtotal, path
	}
	return nil
}

func (m *merger) saveTo(ctx context.Context, path string) error {
	file, earlier, err := claim(ctx, path, m.all.N, tally.Whole())
	if err != nil {
		return err
	}
	defer file.Close()
	if err := m.add(path, earlier); err != nil {
		return err
	}
	if err := file.Save(m.all); err != nil {
		return checkpointError(err)
	}
	return nil
}

func (m *merger) report() (MergeReport, error) {
	// The counter only weighs records here, so it has no budget to keep.
	counter, err := split.NewCounter(split.Config{N: m.all.N, Workers: 1, Memory: math.MaxInt64})
	if err != nil {
		return MergeReport{}, err
	}
	grid := counter.Records()
	report := MergeReport{N: m.all.N, Done: 1, RecordsDone: len(m.all.Subtotals), Records: len(grid)}
	if report.RecordsDone == report.Records {
		report.Count, err = wholeTotal(m.all)
		return report, err
	}
	report.Done = newSplitRun(counter, m.all).work.progress().Done
	missing := map[Shard]bool{}
	for position, record := range grid {
		if m.all.Subtotals[record] == nil {
			missing[Shard(tally.Owner(position, m.shards))] = true
		}
	}
	report.Missing = slices.SortedFunc(maps.Keys(missing), func(x, y Shard) int { return cmp.Compare(x.Index, y.Index) })
	return report, nil
}
