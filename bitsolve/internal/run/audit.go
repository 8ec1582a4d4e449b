package run

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// An AuditRequest is some files, and the fields of bitsolve.AuditOptions that choose from them.
type AuditRequest struct {
	Paths   []string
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

// Audit counts some records of the files again, and checks some cells by backtracking.
func (r *Runner) Audit(ctx context.Context, request AuditRequest) (AuditPlan, error) {
	l, err := gather(ctx, request.Paths)
	if err != nil {
		return AuditPlan{}, err
	}
	counter, err := r.NewCounter(l.all.N, nil)
	if err != nil {
		return AuditPlan{}, err
	}
	a := auditor{ledger: l, counter: counter}
	if err := a.admit(); err != nil {
		return AuditPlan{}, err
	}
	plan := a.plan(request.Samples, rand.New(rand.NewPCG(request.Seed, 0)))
	cost, longest := counter.Costs(a.records).Total(), 0.0
	for _, o := range a.orbits {
		cost, longest = cost+o.cost, max(longest, o.cost)
	}
	if request.Planned != nil {
		pace, err := r.measurePace(ctx)
		if err != nil {
			return AuditPlan{}, err
		}
		plan.Time = duration(pace * max(cost/float64(r.Threads), longest))
		request.Planned(plan)
	}
	meter := NewMeter(0, cost)
	tick := func() { r.Progress(meter.Progress()) }
	if err := do(ctx, counter.Count(a.records, meter.Add, a.checkRecord), tick); err != nil {
		return plan, err
	}
	if err := do(ctx, a.weighOrbits(), tick); err != nil {
		return plan, err
	}
	return plan, FanOut(ctx, r.Threads, len(a.orbits), func(ctx context.Context, i int) error {
		defer meter.Add(a.orbits[i].cost)
		return a.orbits[i].check(ctx, l.all.N)
	}, tick)
}

type auditor struct {
	ledger  *ledger
	counter *split.Counter
	records []grid.Record
	orbits  []*orbit
}

// admit refuses files of which "no fault found" would say nothing, or something false.
func (a *auditor) admit() error {
	for _, file := range a.ledger.files {
		// A finished shard may have nothing to count.
		done, missing := file.Share()
		if len(a.ledger.all.Claims) == 0 || missing != nil && len(slices.DeleteFunc(done, a.counter.Empty)) == 0 {
			return checkpointError(fmt.Errorf("%s: has no work to audit", file.path))
		}
	}
	if disputed := a.ledger.all.Disputed(); disputed != nil {
		return fmt.Errorf("%w: %w on %d of the records, first on record %s", ErrWrongCount, ErrDisputed, len(disputed), recordName(disputed[0]))
	}
	return nil
}

func (a *auditor) stored(record grid.Record) *big.Int {
	claim, _ := a.ledger.all.Accepted(record)
	return claim.Subtotal
}

func (a *auditor) plan(samples int, random *rand.Rand) AuditPlan {
	done, _ := a.ledger.all.Share()
	counted := slices.DeleteFunc(slices.Clone(done), a.counter.Empty)
	chosen := map[grid.Record]bool{}
	for _, i := range random.Perm(len(counted))[:min(samples, len(counted))] {
		chosen[counted[i]] = true
	}
	a.records = slices.DeleteFunc(done, func(r grid.Record) bool { return !chosen[r] && !a.counter.Empty(r) })

	// Most cells of a poor record are empty and prove little, so take the richer of two.
	for range min(samples, len(counted)) {
		record := slices.MaxFunc([]grid.Record{counted[random.IntN(len(counted))], counted[random.IntN(len(counted))]},
			func(x, y grid.Record) int { return a.stored(x).Cmp(a.stored(y)) })
		a.orbits = append(a.orbits, drawOrbit(a.ledger.all.N, a.counter, record, random))
	}

	plan := AuditPlan{N: a.ledger.all.N, Sampled: len(chosen), Records: len(counted), Work: 1, Cells: len(a.orbits)}
	if plan.Sampled < plan.Records {
		plan.Work = sumOver(a.records, a.counter.Work) / sumOver(counted, a.counter.Work)
	}
	return plan
}

func (a *auditor) checkRecord(record grid.Record, subtotal *big.Int) error {
	if stored := a.stored(record); subtotal.Cmp(stored) != 0 {
		return fmt.Errorf("%s: %w: record %s is stored as %s, but counts as %s",
			strings.Join(a.ledger.filesWith(record, stored), ", "), ErrWrongCount, recordName(record), stored, subtotal)
	}
	return nil
}

func (a *auditor) weighOrbits() split.Job {
	var cells []split.Cell
	var orbits []*orbit // of each
	for _, o := range a.orbits {
		cells, orbits = append(cells, o.cells...), append(orbits, slices.Repeat([]*orbit{o}, len(o.cells))...)
	}
	return a.counter.WeighCells(cells, func(i int, thirds *big.Int) error {
		orbits[i].add(thirds)
		return nil
	})
}
