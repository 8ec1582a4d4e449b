package localsearch_test

import (
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/localsearch"
)

func TestTraceShowsTheSearchOfSolve(t *testing.T) {
	const n = 8
	for _, method := range localsearch.Methods() {
		for seed := range uint64(5) {
			options := localsearch.Options{Method: method, Seed: seed}
			var last []int
			err := localsearch.Trace(t.Context(), n, options, func(m localsearch.Moment) bool {
				pairs := 0
				for row, col := range m.Columns {
					for above, other := range m.Columns[:row] {
						if other == col || other-col == row-above || col-other == row-above {
							pairs++
						}
					}
				}
				if last = slices.Clone(m.Columns); pairs != m.Pairs {
					t.Fatalf("%s: %v has %d attacking pairs, not %d", method, last, pairs, m.Pairs)
				}
				return true
			})
			if want, _ := localsearch.Solve(t.Context(), n, options); err != nil || !slices.Equal(last, want) {
				t.Errorf("%s, seed %d: ends at %v, %v; want %v", method, seed, last, err, want)
			}
		}
	}
}
