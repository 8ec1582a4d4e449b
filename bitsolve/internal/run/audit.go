package run

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// An AuditRequest is a file, and the fields of bitsolve.AuditOptions that choose from it.
type AuditRequest struct {
	Path    string
	Samples int
	Seed    uint64
	Planned func(AuditPlan) // may be nil
}

// AuditPlan is bitsolve.AuditPlan.
type AuditPlan struct {
	N                int
	Sampled, Records int
	Work             float64
	Cells            int
	Time             time.Duration
}

// Audit counts some records of a file again, and checks some cells by backtracking.
func (r *Runner) Audit(ctx context.Context, request AuditRequest) (AuditPlan, error) {
	stored, err := tally.Load(request.Path)
	if err != nil {
		return AuditPlan{}, checkpointError(err)
	}
	counter, err := r.NewCounter(stored.N, nil)
	if err != nil {
		return AuditPlan{}, err
	}
	a := auditor{stored: stored, counter: counter}
	plan := a.plan(request.Samples, rand.New(rand.NewPCG(request.Seed, 0)))
	cost := counter.Costs(a.records).Total()
	for _, cellCost := range a.cellCosts {
		cost += cellCost
	}
	if request.Planned != nil {
		pace, err := r.measurePace(ctx)
		if err != nil {
			return AuditPlan{}, err
		}
		plan.Time = duration(pace * max(cost/float64(r.Threads), slices.Max(append(a.cellCosts, 0))))
		request.Planned(plan)
	}
	a.meter = NewMeter(0, cost)
	tick := func() { r.Progress(a.meter.Progress()) }
	if err := do(ctx, counter.Count(a.records, a.meter.Add, a.checkRecord), tick); err != nil {
		return plan, err
	}
	return plan, do(ctx, counter.CountCells(a.cells, a.checkCell), tick)
}

type auditor struct {
	stored    *tally.Tally
	counter   *split.Counter
	records   []grid.Record
	cells     []split.Cell
	cellCosts []float64
	meter     *Meter
}

func (a *auditor) plan(samples int, random *rand.Rand) AuditPlan {
	done, _ := a.stored.Share(a.counter.Records())
	counted := slices.DeleteFunc(slices.Clone(done), a.counter.Empty)
	chosen := map[grid.Record]bool{}
	for _, i := range random.Perm(len(counted))[:min(samples, len(counted))] {
		chosen[counted[i]] = true
	}
	a.records = slices.DeleteFunc(done, func(r grid.Record) bool { return !chosen[r] && !a.counter.Empty(r) })

	// Most cells of a poor record are empty and prove little, so take the richer of two.
	for range min(samples, len(counted)) {
		record := slices.MaxFunc([]grid.Record{counted[random.IntN(len(counted))], counted[random.IntN(len(counted))]},
			func(x, y grid.Record) int { return a.stored.Subtotals[x].Cmp(a.stored.Subtotals[y]) })
		cell := a.counter.RandomCell(record, random)
		a.cells, a.cellCosts = append(a.cells, cell), append(a.cellCosts, backtrack.Board(cell.Allowed(a.stored.N)).Cost())
	}

	plan := AuditPlan{N: a.stored.N, Sampled: len(chosen), Records: len(counted), Work: 1, Cells: len(a.cells)}
	if plan.Sampled < plan.Records {
		plan.Work = sumOver(a.records, a.counter.Work) / sumOver(counted, a.counter.Work)
	}
	return plan
}

func (a *auditor) checkRecord(record grid.Record, subtotal *big.Int) error {
	if stored := a.stored.Subtotals[record]; subtotal.Cmp(stored) != 0 {
		return fmt.Errorf("%w: record %d %d is stored as %s, but counts as %s", ErrWrongCount, record.Even, record.Odd, stored, subtotal)
	}
	return nil
}

func (a *auditor) checkCell(ctx context.Context, i int, bySplit *big.Int) error {
	defer a.meter.Add(a.cellCosts[i])
	cell := a.cells[i]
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
