package sanity

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Package bitsolve tests the subtotals of real counts.

func TestEqualSubtotalsAreInLineAtAnySize(t *testing.T) {
	const n = 21
	work := grid.Work(n)
	for _, size := range []float64{0, 1, 24, 1e30} {
		subtotal := func(r grid.Record) float64 { return min(work[r]*1e300, size) } // 0 in the empty phases
		if got := Outliers(n, grid.Records(n), subtotal); len(got) > 0 {
			t.Errorf("%d subtotals of %g are out of line", len(got), size)
		}
	}
}

func TestAnythingInAnEmptyPhaseIsOutOfLine(t *testing.T) {
	const n = 21
	wrong := grid.Record{Even: 1, Odd: 0}
	got := Outliers(n, grid.Records(n), func(r grid.Record) float64 { return map[grid.Record]float64{wrong: 24}[r] })
	if _, named := got[wrong]; !named || len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
