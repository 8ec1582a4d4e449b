package clustered_test

import (
	"math"
	"testing"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/clustered"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// timeRecords times so many records of a board, at equal steps of cost.
func timeRecords(b *testing.B, n, records int) (timings []clustered.Timing) {
	b.Helper()
	const secondsOfCounting = 0.2
	c, err := split.NewCounter(split.Config{N: n, Workers: 2, Memory: 12 << 30})
	if err != nil {
		b.Fatal(err)
	}
	step, sum := c.Costs(c.Records()).Total()/float64(records), 0.0
	for _, record := range c.Records() {
		before := sum
		if sum += c.Cost(record); math.Round(before/step) == math.Round(sum/step) {
			continue
		}
		alone := []grid.Record{record}
		job, took := c.Sample(alone, secondsOfCounting/c.Costs(alone).Counting)
		if err := job.Run(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
		plan := clustered.Method{}.Plans(phase.New(grid.Symmetry{Side: grid.Side(n)}, record.Even.Len(), nil, phase.Standard), kernel.Fastest())[0]
		timings = append(timings, clustered.Timing{Plan: plan, Record: record, Weight: 1 / math.Sqrt(float64(records)), Took: took().Costs})
	}
	return timings
}

var fitSizes = []struct{ n, records int }{{19, 12}, {20, 12}, {21, 16}, {22, 16}, {23, 16}, {24, 12}, {25, 10}, {26, 6}, {27, 3}, {28, 2}}

// BenchmarkFitCosts takes some minutes, and prints the constants for cost.go.
func BenchmarkFitCosts(b *testing.B) {
	for b.Loop() {
		var timings []clustered.Timing
		for _, size := range fitSizes {
			timings = append(timings, timeRecords(b, size.n, size.records)...)
		}
		constants, before, after := clustered.Refit(timings)
		b.ReportMetric(before, "old-misfit")
		b.ReportMetric(after, "new-misfit")
		b.Log(constants)
	}
}
