package split

import (
	"context"
	"math"
	"math/big"
	"sync/atomic"
	"testing"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

func TestCostsOfRecordsAddUp(t *testing.T) {
	for _, n := range []int{1, 8, 17, 22, 27} {
		c := newTestCounter(t, Config{N: n})
		var sum float64
		for _, record := range c.Records() {
			cost := c.Cost(record)
			if sum += cost; !(cost >= 0) || c.Empty(record) != (cost == 0) {
				t.Fatalf("n = %d: record %v costs %v", n, record, cost)
			}
		}
		if all := c.Costs(c.Records()).Total(); math.Abs(sum/all-1) > 0.2 {
			t.Errorf("n = %d: the records cost %v one by one, and %v together", n, sum, all)
		}
	}
}

func TestASampleSkipsMostTasksAndStillHasSomeOfEachColour(t *testing.T) {
	c := newTestCounter(t, Config{N: 18})
	records := c.Phases(c.Records())[2]
	parts := func(job Job) int64 {
		var done atomic.Int64
		steps := job.Steps
		job.Steps = func(yield func(*flow.Step) bool) {
			for step := range steps {
				if do := step.Do; !step.Urgent {
					step.Do = func(ctx context.Context, worker, part int) error {
						done.Add(1)
						return do(ctx, worker, part)
					}
				}
				if !yield(step) {
					return
				}
			}
		}
		if err := do(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		return done.Load()
	}
	all := parts(c.Count(records, func(float64) {}, func(grid.Record, *big.Int) error { return nil }))
	job, took := c.Sample(records, 0)
	if some := parts(job); some < 20 || some > 50 || all < 1000 || took().Passes <= 0 || took().Building <= 0 {
		t.Errorf("%d of %d tasks, which took %+v", some, all, took())
	}
}

// A timing is what a record took when it was counted alone.
type timing struct {
	counter *Counter
	record  grid.Record
	weight  float64 // more where there are few
	took    Costs
}

// timeRecords takes records at equal steps of cost.
func timeRecords(b *testing.B, n, records int) (timings []timing) {
	b.Helper()
	const secondsOfPasses = 0.2
	c := newTestCounter(b, Config{N: n, Memory: 12 << 30})
	step, sum := c.Costs(c.Records()).Total()/float64(records), 0.0
	for _, record := range c.Records() {
		before := sum
		if sum += c.Cost(record); math.Round(before/step) == math.Round(sum/step) {
			continue
		}
		alone := []grid.Record{record}
		job, took := c.Sample(alone, secondsOfPasses/c.Costs(alone).Passes)
		if err := do(b.Context(), job); err != nil {
			b.Fatal(err)
		}
		timings = append(timings, timing{c, record, 1 / math.Sqrt(float64(records)), took()})
	}
	return timings
}

// misfit is the root mean square of the logarithms of the errors.
func (m *costModel) misfit(timings []timing) float64 {
	var squares, weights float64
	for _, t := range timings {
		const negligible, buildingWeight = 1e-3, 0.25 // a whole count builds little
		costs := m.costs(t.counter, []grid.Record{t.record})
		passes, building := math.Log((costs.Passes+negligible)/(t.took.Passes+negligible)), math.Log((costs.Building+negligible)/(t.took.Building+negligible))
		squares += t.weight * (passes*passes + buildingWeight*building*building)
		weights += t.weight * (1 + buildingWeight)
	}
	return math.Sqrt(squares / weights)
}

// refit scales one constant at a time, by ever smaller factors.
func (m costModel) refit(timings []timing) costModel {
	constants := []*float64{&m.cell, &m.lane, &m.streamed, &m.entry, &m.counted, &m.sieved, &m.padded, &m.fit, &m.poolPower}
	best := m.misfit(timings)
	for factor := 1.5; factor > 1.002; factor = math.Pow(factor, 0.99) {
		for _, constant := range constants {
			for _, trial := range []float64{*constant * factor, *constant / factor} {
				old := *constant
				*constant = trial
				if misfit := m.misfit(timings); misfit < best-1e-6 {
					best = misfit
				} else {
					*constant = old
				}
			}
		}
	}
	return m
}

var fitSizes = []struct{ n, records int }{{19, 12}, {20, 12}, {21, 16}, {22, 16}, {23, 16}, {24, 12}, {25, 10}, {26, 6}, {27, 3}, {28, 2}}

// BenchmarkFitCosts takes some minutes, and prints the constants for cost.go.
func BenchmarkFitCosts(b *testing.B) {
	for b.Loop() {
		var timings []timing
		for _, size := range fitSizes {
			timings = append(timings, timeRecords(b, size.n, size.records)...)
		}
		m := fitted.refit(timings)
		b.ReportMetric(fitted.misfit(timings), "old-misfit")
		b.ReportMetric(m.misfit(timings), "new-misfit")
		b.Logf("%#.3v", m)
	}
}
