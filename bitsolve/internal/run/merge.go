package run

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Merged is bitsolve.MergeReport.
type Merged struct {
	N                    int
	Count                *big.Int
	Done                 evidence.Share
	Records              int
	Missing, Unconfirmed []tally.Shard
	Evidence             evidence.Summary
}

// Merge adds up at least one checkpoint file, and saves the work in output unless that is
// empty. An open dispute is an error that comes with its report, and nothing is saved.
func Merge(ctx context.Context, paths []string, output string, warn func(error)) (Merged, error) {
	l, err := gather(ctx, paths)
	if err != nil {
		return Merged{}, err
	}
	if output != "" {
		file, err := l.lockOutput(ctx, output, warn)
		if err != nil {
			return Merged{}, err
		}
		defer file.Close()
		if l.all.Disputed() == nil {
			if err := file.Save(l.all.Encode()); err != nil {
				return Merged{}, checkpointError(err)
			}
		}
	}
	return l.merged()
}

func (l *ledger) merged() (Merged, error) {
	scales, err := l.scales()
	if err != nil {
		return Merged{}, err
	}
	// Files may divide the count in several ways, and so may the runs in a merged one.
	var ofFiles, ofRuns int
	for _, file := range l.files {
		ofFiles = max(ofFiles, file.Shard.Of)
	}
	for _, run := range l.all.Runs {
		ofRuns = max(ofRuns, run.Shards)
	}
	m := Merged{
		N: l.all.N, Done: shareOf(scales, scales.Records(), hasClaim(l.all)), Records: len(scales.Records()), Evidence: l.summary(scales),
		Missing:     shardsWithout(scales.Records(), ofFiles, hasClaim(l.all)),
		Unconfirmed: shardsWithout(scales.Records(), max(ofFiles, ofRuns), l.all.Confirmed),
	}
	if open := slices.IndexFunc(m.Evidence.Disputes, func(d evidence.Dispute) bool { return !d.Settled }); open >= 0 {
		return m, conflictError(m.Evidence.Disputes[open], m.Evidence.Open())
	}
	if m.Missing == nil {
		m.Count, err = Total(l.all)
	}
	return m, err
}

func conflictError(first evidence.Dispute, disputes int) error {
	there, here := first.Claims[0], first.Claims[1]
	return checkpointError(fmt.Errorf("%s: conflicts with %s: record %s is %s here and %s there; %w on %d in all",
		here.Files[0], there.Files[0], first.Record, here.Subtotal, there.Subtotal, ErrDisputed, disputes))
}

// shardsWithout returns those, out of so many, that have a record for which has is false.
func shardsWithout(records []grid.Record, of int, has func(grid.Record) bool) (shards []tally.Shard) {
	for position, record := range records {
		if !has(record) {
			shards = append(shards, tally.Owner(position, of))
		}
	}
	slices.SortFunc(shards, func(x, y tally.Shard) int { return cmp.Compare(x.Index, y.Index) })
	return slices.Compact(shards)
}
