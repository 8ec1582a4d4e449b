package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Merged is bitsolve.MergeReport.
type Merged struct {
	N                    int
	Count                *big.Int
	Done                 float64
	RecordsDone, Records int
	Missing              []tally.Shard
}

// Merge adds up at least one checkpoint file, and saves the work in output unless that
// is empty.
func Merge(ctx context.Context, paths []string, output string) (Merged, error) {
	var m merger
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return Merged{}, err
		}
		part, err := tally.Load(path)
		if err != nil {
			return Merged{}, checkpointError(err)
		}
		if err := m.add(path, part); err != nil {
			return Merged{}, err
		}
	}
	if output != "" {
		if err := m.saveTo(ctx, output); err != nil {
			return Merged{}, err
		}
	}
	return m.report()
}

type merger struct {
	all       *tally.Tally
	firstPath string
	sources   map[grid.Record]string
	shards    int
}

func (m *merger) add(path string, part *tally.Tally) error {
	if m.all == nil {
		m.all, m.firstPath, m.sources = tally.New(part.N, tally.Whole()), path, map[grid.Record]string{}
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

func (m *merger) report() (Merged, error) {
	// The counter only weighs records here, so it has no budget to keep.
	counter, err := split.NewCounter(split.Config{N: m.all.N, Workers: 1, Memory: math.MaxInt64})
	if err != nil {
		return Merged{}, err
	}
	records := counter.Records()
	report := Merged{N: m.all.N, Done: 1, RecordsDone: len(m.all.Subtotals), Records: len(records)}
	if report.RecordsDone == report.Records {
		report.Count, err = Total(m.all)
		return report, err
	}
	finished, unfinished := m.all.Share(records)
	work := sumOver(finished, counter.Work)
	report.Done = NewMeter(work, work+sumOver(unfinished, counter.Work)).Progress().Done
	missing := map[tally.Shard]bool{}
	for position, record := range records {
		if m.all.Subtotals[record] == nil {
			missing[tally.Owner(position, m.shards)] = true
		}
	}
	report.Missing = slices.SortedFunc(maps.Keys(missing), func(x, y tally.Shard) int { return cmp.Compare(x.Index, y.Index) })
	return report, nil
}
