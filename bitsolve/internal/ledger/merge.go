package ledger

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"
	"os"
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Merged is the outcome of a merge. bitsolve.MergeReport explains its fields.
type Merged struct {
	N       int
	Count   *big.Int
	Done    evidence.Share
	Records int
	Rest
	Evidence          evidence.Summary
	Outliers          []evidence.Outlier
	Checks            evidence.Checks
	SHA256, Subtotals string
}

// Merge adds up one or more checkpoint files, and saves all their work in the file output, unless that is
// "". If a dispute is open it saves nothing. Then, and if the total fails a check, it returns both an error and a
// result that says more.
func Merge(ctx context.Context, threads int, paths []string, output string, warn func(error)) (Merged, error) {
	l, err := gather(ctx, paths)
	if err == nil && output != "" {
		err = l.saveIn(ctx, output, warn)
	}
	if err != nil {
		return Merged{}, err
	}
	records, work := tally.Grid(l.all.N), workOf(l.all.N)
	m := Merged{N: l.all.N, Done: work.share(records, l.all.Has), Records: len(records), Evidence: l.summary(work)}
	m.Rest = l.afterSaving(output).rest(l.all.Confirmed)
	if err := conflictError(m.Evidence.Disputes); err != nil || m.Missing != nil {
		return m, err
	}
	m.Outliers = l.outliers()
	if m.Count, m.Checks, err = l.total(ctx, threads); err == nil {
		m.SHA256, m.Subtotals = fmt.Sprintf("%x", sha256.Sum256(l.all.Encode())), string(l.all.Subtotals())
	}
	return m, err
}

func (l *ledger) saveIn(ctx context.Context, path string, warn func(error)) error {
	file, err := l.lockOutput(ctx, path, warn)
	if err != nil {
		return err
	}
	defer file.Close()
	if l.all.Disputed() != nil {
		return nil
	}
	return save(file, l.all.Encode())
}

// afterSaving returns the ledger as it would be read now, when the file output has all the work under each of its names.
func (l *ledger) afterSaving(output string) *ledger {
	saved, err := os.Stat(output)
	if err != nil || l.all.Disputed() != nil {
		return l
	}
	now := &ledger{l.all, slices.Clone(l.files)}
	for i, file := range now.files {
		if info, err := os.Stat(file.path); err == nil && os.SameFile(info, saved) {
			now.files[i].Tally = l.all
		}
	}
	return now
}

// conflictError describes the first open dispute, and is nil if there is none.
func conflictError(disputes []evidence.Dispute) error {
	open := slices.DeleteFunc(slices.Clone(disputes), func(d evidence.Dispute) bool { return d.Settled })
	if len(open) == 0 {
		return nil
	}
	there, here := open[0].Claims[0], open[0].Claims[1]
	return checkpointError(fmt.Errorf("%s: conflicts with %s: record %s is %s here and %s there; %w on %d of the records",
		here.Files[0], there.Files[0], open[0].Record, here.Subtotal, there.Subtotal, ErrDisputed, len(open)))
}
