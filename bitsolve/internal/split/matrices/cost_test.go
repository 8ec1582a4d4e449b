package matrices_test

import (
	"math"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/matrices"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func counterFor(b *testing.B, n int, way matrices.Way) *split.Counter {
	b.Helper()
	c, err := split.NewCounter(split.Config{N: n, Workers: 2, Memory: 16 << 30, Methods: []method.Method{matrices.Method{Prefer: way}}})
	if err != nil {
		b.Fatal(err)
	}
	return c
}

// timeRecords times so many records of each large phase of a board, in each way that is not hopeless for it.
func timeRecords(b *testing.B, n, each int) (timings []matrices.Timing) {
	b.Helper()
	const secondsOfCounting = 1
	usual := counterFor(b, n, 0)
	for _, records := range usual.InPhases(usual.Records()) {
		ph, least := phase.New(grid.Symmetry{Side: grid.Side(n)}, records[0].Even.Len(), nil, phase.Standard), usual.Costs(records).Total()
		for _, way := range []matrices.Way{matrices.Streamed, matrices.Joined} {
			c := counterFor(b, n, way)
			possible := way == matrices.Joined || slices.Max(ph.Colours[phase.Major].Sizes[:]) <= pairs.MaxCounted
			if !possible || least < usual.Costs(usual.Records()).Total()/50 || c.Costs(records).Total() > 2.5*least {
				continue
			}
			for i := range each {
				alone := records[(2*i+1)*len(records)/(2*each+1):][:1]
				job, took := c.Sample(alone, secondsOfCounting/c.Costs(alone).Counting)
				if err := job.Run(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
				plan := matrices.Method{Prefer: way}.Plans(ph, kernel.Fastest())[0]
				timings = append(timings, matrices.Timing{Plan: plan, Record: alone[0], Weight: 1 / math.Sqrt(float64(each)), Took: took().Costs})
			}
		}
	}
	return timings
}

// fitSizes has the records to time in each phase.
var fitSizes = []struct{ n, records int }{{19, 5}, {20, 5}, {21, 5}, {22, 5}, {23, 3}, {24, 3}, {25, 2}, {26, 2}, {27, 1}, {28, 1}, {29, 1}}

// BenchmarkFitCosts takes some minutes, and prints the constants for cost.go.
func BenchmarkFitCosts(b *testing.B) {
	for b.Loop() {
		var timings []matrices.Timing
		for _, size := range fitSizes {
			timings = append(timings, timeRecords(b, size.n, size.records)...)
		}
		constants, before, after := matrices.Refit(timings)
		b.ReportMetric(before, "old-misfit")
		b.ReportMetric(after, "new-misfit")
		b.Log(constants)
	}
}
