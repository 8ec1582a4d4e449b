package ledger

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

// Merged is the outcome of a merge. bitsolve.MergeReport explains its fields.
type Merged struct {
	N                    int
	Count                *big.Int
	Done                 evidence.Share
	Records              int
	Missing, Unconfirmed []tally.Shard
	Evidence             evidence.Summary
}

// Merge adds up one or more checkpoint files, and saves all their work in the file output, unless that is
// "". If a dispute is open it saves nothing, and returns both an error and a result that lists the disputes.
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

func (l *ledger) merged() (m Merged, err error) {
	// Missing work is named in the finest shards that the files use. A merged file is a single shard, but
	// its runs remember how they were divided, and a second count should be divided likewise.
	var ofFiles, ofRuns int
	for _, file := range l.files {
		ofFiles = max(ofFiles, file.Shard.Of)
	}
	for _, r := range l.all.Runs {
		ofRuns = max(ofRuns, r.Shards)
	}
	records, work := tally.Grid(l.all.N), workOf(l.all.N)
	m = Merged{
		N: l.all.N, Done: work.share(records, l.all.Has), Records: len(records), Evidence: l.summary(work),
		Missing:     shardsWithout(records, ofFiles, l.all.Has),
		Unconfirmed: shardsWithout(records, max(ofFiles, ofRuns), l.all.Confirmed),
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

// shardsWithout divides the records into a number of shards, and returns each shard with a record for
// which has is false.
func shardsWithout(records []grid.Record, of int, has func(grid.Record) bool) (shards []tally.Shard) {
	for position, record := range records {
		if !has(record) {
			shards = append(shards, tally.Owner(position, of))
		}
	}
	slices.SortFunc(shards, func(x, y tally.Shard) int { return cmp.Compare(x.Index, y.Index) })
	return slices.Compact(shards)
}
