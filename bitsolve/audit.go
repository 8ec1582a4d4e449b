package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
)

// AuditOptions configures [Audit].
type AuditOptions struct {
	// Samples is the most records to count again, and the number of cells to check
	// against backtracking; 0 means 16.
	Samples int
	// Seed chooses the sample: the same seed audits the same parts of a file.
	Seed uint64
	// Threads, Memory and Progress are as in [CountOptions].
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
	// both the split and the backtracking engine.
	Cells int
	// Time forecasts the audit's duration, roughly.
	Time time.Duration
}

// Audit checks a random sample of a checkpoint file, which need not be finished.
// Counting records again finds faults of the machine or the file; counting cells by
// backtracking finds faults of the method. A fault is an [ErrWrongCount].
func Audit(ctx context.Context, path string, opts AuditOptions) (AuditPlan, error) {
	run, err := withDefaults(CountOptions{Threads: opts.Threads, Memory: opts.Memory, Progress: opts.Progress})
	if err != nil {
		return AuditPlan{}, err
	}
	if opts.Samples < 0 {
		return AuditPlan{}, fmt.Errorf("%w: the number of samples cannot be negative", ErrOptions)
	}
	stored, err := tally.Load(path)
	if err != nil {
		return AuditPlan{}, checkpointError(err)
	}
	counter, err := run.newCounter(stored.N, nil)
	if err != nil {
		return AuditPlan{}, err
	}
	a := auditor{stored: stored, counter: counter}
	plan := a.plan(cmp.Or(opts.Samples, 16), rand.New(rand.NewPCG(opts.Seed, 0)))
	if opts.Planned != nil {
		pace, err := measurePace(ctx)
		if err != nil {
			return AuditPlan{}, err
		}
		plan.Time = duration(pace * max(a.work.total/float64(run.Threads), slices.Max(append(a.costs, 0))))
		opts.Planned(plan)
	}
	a.work.began = time.Now()
	return plan, fanOut(ctx, run.Threads, len(a.costs), a.check, func() { run.Progress(a.work.progress()) })
}

type auditor struct {
	stored  *tally.Tally
	counter *split.Counter
	records []split.Record
	cells   []split.Cell
	costs   []float64 // of the records, then of the cells
	work    *meter
}

func (a *auditor) plan(samples int, random *rand.Rand) AuditPlan {
	done, _ := a.stored.Share(a.counter.Records())
	counted := slices.DeleteFunc(slices.Clone(done), a.counter.Empty)
	chosen := map[split.Record]bool{}
	for _, i := range random.Perm(len(counted))[:min(samples, len(counted))] {
		chosen[counted[i]] = true
	}
	a.records = a.counter.Schedule(slices.DeleteFunc(done, func(r split.Record) bool { return !chosen[r] && !a.counter.Empty(r) }))
	for _, record := range a.records {
		a.costs = append(a.costs, a.counter.Cost(record))
	}

	// Most cells of a poor record are empty and prove little, so take the richer of two.
	for range min(samples, len(counted)) {
		record := slices.MaxFunc([]split.Record{counted[random.IntN(len(counted))], counted[random.IntN(len(counted))]},
			func(x, y split.Record) int { return a.stored.Subtotals[x].Cmp(a.stored.Subtotals[y]) })
		cell := a.counter.RandomCell(record, random)
		a.cells = append(a.cells, cell)
		a.costs = append(a.costs, backtrackCost(cell.Allowed(a.stored.N)))
	}
	a.work = newMeter(0, 0)
	for _, cost := range a.costs {
		a.work.total += cost
	}

	plan := AuditPlan{N: a.stored.N, Sampled: len(chosen), Records: len(counted), Work: 1, Cells: len(a.cells)}
	if plan.Sampled < plan.Records {
		plan.Work = totalCost(a.counter, a.records) / totalCost(a.counter, counted)
	}
	return plan
}

func (a *auditor) check(ctx context.Context, i int) error {
	progress := a.work.part(a.costs[i])
	defer progress(1)
	if i >= len(a.records) {
		return a.checkCell(ctx, a.cells[i-len(a.records)])
	}
	record := a.records[i]
	subtotal, err := a.counter.Count(ctx, record, progress)
	if stored := a.stored.Subtotals[record]; err == nil && subtotal.Cmp(stored) != 0 {
		return fmt.Errorf("%w: record %d %d is stored as %s, but counts as %s", ErrWrongCount, record.Even, record.Odd, stored, subtotal)
	}
	return err
}

func (a *auditor) checkCell(ctx context.Context, cell split.Cell) error {
	bySplit, err := a.counter.Cell(ctx, cell)
	if err != nil {
		return err
	}
	plain, err := backtrack.Board(cell.Allowed(a.stored.N)).Count(ctx)
	if err != nil {
		return err
	}
	if bySplit.Cmp(new(big.Int).SetUint64(plain)) != 0 {
		return fmt.Errorf("%w: the cell with dark rows %v and columns %v has %s solutions by the split, but %d by backtracking",
			ErrWrongCount, cell.Rows, cell.Columns, bySplit, plain)
	}
	return nil
}
