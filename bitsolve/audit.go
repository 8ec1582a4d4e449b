package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/nqueens/bitsolve/internal/ledger"
)

// AuditOptions configures [Audit].
type AuditOptions struct {
	// Samples is the most records to count again, and the number of cells to check
	// against backtracking; 0 means 16.
	Samples int
	// Seed chooses the sample: the same seed audits the same parts of a file.
	Seed uint64
	// SeedFromSubtotals takes, in place of Seed, the first 48 bits of the SHA-256 of the sorted subtotals. So nobody
	// chooses the sample, and everybody who has the same subtotals draws the same.
	SeedFromSubtotals bool
	// Kernel, Tuning, Threads, Memory and Progress are as in [CountOptions].
	Kernel   string
	Tuning   Tuning
	Threads  int
	Memory   int64
	Progress func(Progress)
	// Planned, unless nil, is told what the audit will cover before it starts.
	Planned func(AuditPlan)
}

// An AuditPlan is what an audit covers.
type AuditPlan struct {
	N int
	// Sampled of the file's Records are counted again. They are the share Work of
	// the file's work. Records that a bound proves to be 0 cost nothing: all of
	// those are checked, and they are in neither number.
	Sampled, Records int
	Work             float64
	// Cells is the number of sets of dark rows and columns that are counted by
	// the backtracking engine, and with their images and weights by the split.
	Cells int
	// Time forecasts the audit's duration, roughly.
	Time time.Duration
	// Seed is the one that chose the sample. With SeedFromSubtotals, SubtotalsSHA256 is the hash that it came from,
	// in hexadecimal: that of MergeReport.Subtotals.
	Seed            uint64
	SubtotalsSHA256 string
}

// Audit checks a random sample of a checkpoint file, which need not be finished.
// Counting records again finds faults of the machine or the file; counting cells by
// backtracking finds faults of the method and of its symmetry weights. A fault is an
// [ErrWrongCount]. A file with no work to check is an [ErrCheckpoint].
func Audit(ctx context.Context, path string, opts AuditOptions) (AuditPlan, error) {
	return AuditFiles(ctx, []string{path}, opts)
}

// AuditFiles is [Audit] for several files of one count. It draws one sample from them all.
func AuditFiles(ctx context.Context, paths []string, opts AuditOptions) (AuditPlan, error) {
	c, err := withDefaults(CountOptions{Kernel: opts.Kernel, Tuning: opts.Tuning, Threads: opts.Threads, Memory: opts.Memory, Progress: opts.Progress})
	if err = cmp.Or(err, needFiles(paths)); err != nil {
		return AuditPlan{}, err
	}
	if opts.Samples < 0 {
		return AuditPlan{}, fmt.Errorf("%w: the number of samples cannot be negative", ErrOptions)
	}
	request := ledger.AuditRequest{Paths: paths, Samples: cmp.Or(opts.Samples, 16), Seed: opts.Seed, SeedFromSubtotals: opts.SeedFromSubtotals}
	if opts.Planned != nil {
		request.Planned = func(plan ledger.AuditPlan) { opts.Planned(AuditPlan(plan)) }
	}
	plan, err := ledger.Audit(ctx, c.settings, request)
	return AuditPlan(plan), c.finish(err)
}
