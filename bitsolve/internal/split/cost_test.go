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
	records := c.InPhases(c.Records())[2]
	parts := func(job flow.Job) int64 {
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
		if err := job.Run(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		return done.Load()
	}
	all := parts(c.Count(records, func(float64) {}, func(grid.Record, *big.Int) error { return nil }))
	job, took := c.Sample(records, 0)
	if some := parts(job); some < 20 || some > 50 || all < 1000 || took().Counting <= 0 || took().Preparing <= 0 {
		t.Errorf("%d of %d tasks, which took %+v", some, all, took())
	}
}
