// Package bench holds the Go benchmarks that span several packages.
package bench

import (
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/reference"
)

// BenchmarkSafety counts the solutions for twelve queens on one thread.
func BenchmarkSafety(b *testing.B) {
	const n, want = 12, 14200
	for _, safety := range []reference.Safety{reference.Scan, reference.ThreeVectors, reference.OneVector} {
		b.Run(string(safety), func(b *testing.B) {
			for b.Loop() {
				solver, err := reference.New(reference.Options{N: n, Safety: safety})
				if err != nil {
					b.Fatal(err)
				}
				if _, err := solver.Place(b.Context(), n); err != nil || solver.Found() != want {
					b.Fatal(solver.Found(), err)
				}
			}
		})
	}
	for _, engine := range []bitsolve.Engine{bitsolve.EngineBacktrack, bitsolve.EngineSplit} {
		b.Run(string(engine), func(b *testing.B) {
			for b.Loop() {
				count, err := bitsolve.Count(b.Context(), n, bitsolve.CountOptions{Engine: engine, Threads: 1})
				if err != nil || count.Int64() != want {
					b.Fatal(count, err)
				}
			}
		})
	}
}
