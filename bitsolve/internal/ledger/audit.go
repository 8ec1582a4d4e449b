package ledger

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/forecast"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// An AuditRequest says which files to audit, and how to draw the sample. bitsolve.AuditOptions explains its fields.
type AuditRequest struct {
	Paths             []string
	Samples           int
	Seed              uint64
	SeedFromSubtotals bool
	Planned           func(AuditPlan) // may be nil
}

// An AuditPlan is what an audit covers. bitsolve.AuditPlan explains its fields.
type AuditPlan struct {
	N                int
	Sampled, Records int
	Work             float64
	Cells            int
	Time             time.Duration
	Seed             uint64
	SubtotalsSHA256  string
}

// Audit counts some records of the files again, and checks some cells by backtracking.
func Audit(ctx context.Context, s run.Settings, request AuditRequest) (AuditPlan, error) {
	l, err := gather(ctx, request.Paths)
	if err != nil {
		return AuditPlan{}, err
	}
	counter, err := run.NewCounter(s, l.all.N, nil)
	if err != nil {
		return AuditPlan{}, err
	}
	a := auditor{ledger: l, counter: counter}
	if err := a.admit(); err != nil {
		return AuditPlan{}, err
	}
	seed, hash := request.Seed, ""
	if request.SeedFromSubtotals {
		// 48 bits are exact even for a reader of JSON that takes all numbers as float64.
		sum := sha256.Sum256(l.all.Subtotals())
		seed, hash = binary.BigEndian.Uint64(sum[:])>>16, hex.EncodeToString(sum[:])
	}
	plan := a.plan(request.Samples, rand.New(rand.NewPCG(seed, 0)))
	plan.Seed, plan.SubtotalsSHA256 = seed, hash
	cost, longest := counter.Costs(a.records).Total(), 0.0
	for _, o := range a.orbits {
		cost, longest = cost+o.cost, max(longest, o.cost)
	}
	if request.Planned != nil {
		pace, err := forecast.Pace(ctx, s)
		if err != nil {
			return AuditPlan{}, err
		}
		plan.Time = par.Duration(pace * max(cost/float64(s.Threads), longest))
		request.Planned(plan)
	}
	meter := par.NewMeter(0, cost)
	tick := func() { s.Progress(meter.Progress()) }
	if err := counter.Count(a.records, meter.Add, a.checkRecord).Run(ctx, tick); err != nil {
		return plan, err
	}
	if err := a.weighOrbits().Run(ctx, tick); err != nil {
		return plan, err
	}
	return plan, par.FanOut(ctx, s.Threads, len(a.orbits), func(ctx context.Context, i int) error {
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

// admit refuses a file with no work, of which "no fault found" would mean nothing, and files that
// disagree, of which it would be false.
func (a *auditor) admit() error {
	shards := a.ledger.shards()
	for _, file := range a.ledger.files {
		// A finished shard is let through even if all its records are empty, or were all skipped.
		records := shards[file.Shard]
		finished := len(file.Claims) == len(records) ||
			len(file.Claims)+len(file.Runs) == 0 && !slices.ContainsFunc(records, func(r grid.Record) bool { return !a.ledger.all.Has(r) })
		if len(a.ledger.all.Claims) == 0 || !finished && len(slices.DeleteFunc(file.Counted(), a.counter.Empty)) == 0 {
			return checkpointError(fmt.Errorf("%s: has no work to audit", file.path))
		}
	}
	if disputed := a.ledger.all.Disputed(); disputed != nil {
		return fmt.Errorf("%w: %w on %d of the records, first on record %s", run.ErrWrongCount, ErrDisputed, len(disputed), recordName(disputed[0]))
	}
	return nil
}

func (a *auditor) stored(record grid.Record) *big.Int {
	claim, _ := a.ledger.all.Accepted(record)
	return claim.Subtotal
}

// plan draws the records to count again, and the orbits to check. The empty records cost nothing, so it
// takes all of those as well.
func (a *auditor) plan(samples int, random *rand.Rand) AuditPlan {
	done := a.ledger.all.Counted()
	counted := slices.DeleteFunc(slices.Clone(done), a.counter.Empty)
	chosen := map[grid.Record]bool{}
	for _, i := range random.Perm(len(counted))[:min(samples, len(counted))] {
		chosen[counted[i]] = true
	}
	a.records = slices.DeleteFunc(done, func(r grid.Record) bool { return !chosen[r] && !a.counter.Empty(r) })

	// A record with few solutions has many cells without any, and those prove little. So draw two records
	// for each orbit, and take the one with the larger subtotal.
	for range min(samples, len(counted)) {
		record := slices.MaxFunc([]grid.Record{counted[random.IntN(len(counted))], counted[random.IntN(len(counted))]},
			func(x, y grid.Record) int { return a.stored(x).Cmp(a.stored(y)) })
		a.orbits = append(a.orbits, drawOrbit(a.ledger.all.N, a.counter, record, random))
	}

	plan := AuditPlan{N: a.ledger.all.N, Sampled: len(chosen), Records: len(counted), Work: 1, Cells: len(a.orbits)}
	if plan.Sampled < plan.Records {
		work := workOf(a.ledger.all.N)
		plan.Work = work.sum(a.records) / work.sum(counted)
	}
	return plan
}

func (a *auditor) checkRecord(record grid.Record, subtotal *big.Int) error {
	if stored := a.stored(record); subtotal.Cmp(stored) != 0 {
		files := a.ledger.filesByClaim(func(r grid.Record) bool { return r == record })
		return fmt.Errorf("%s: %w: record %s is stored as %s, but counts as %s",
			strings.Join(files[keyOf(record, stored)], ", "), run.ErrWrongCount, recordName(record), stored, subtotal)
	}
	return nil
}

// weighOrbits returns the job in which the split counts and weighs every cell of the orbits.
func (a *auditor) weighOrbits() flow.Job {
	var cells []split.Cell
	var orbits []*orbit // orbits[i] has cells[i]
	for _, o := range a.orbits {
		cells, orbits = append(cells, o.cells...), append(orbits, slices.Repeat([]*orbit{o}, len(o.cells))...)
	}
	return a.counter.WeighCells(cells, func(i int, thirds *big.Int) error {
		orbits[i].add(thirds)
		return nil
	})
}
