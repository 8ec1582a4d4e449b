//go:build slow

package montecarlo

import (
	"math"
	"math/big"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/puzzle"
)

func TestSlowSamplesAgreeWithCountsBySquare(t *testing.T) {
	empty := must(puzzle.New(16))
	bySquare := must(bitsolve.CountBySquare(t.Context(), empty, bitsolve.CountOptions{}))
	checkSquaresOf16(t, "exact", Sample(t.Context(), 16, math.MaxInt, SampleOptions{}), 30_000, bySquare)
	checkSquaresOf16(t, "runs", fromRuns(t.Context(), empty, 6), 30_000, bySquare)
}

func checkSquaresOf16(t *testing.T, name string, sequence boards, count int, bySquare [][]*big.Int) {
	t.Helper()
	const n = 16
	var seen [n][n]float64
	for _, b := range must(take(sequence, count)) {
		for row, col := range b {
			seen[row][col]++
		}
	}
	total, _ := bitsolve.PublishedCount(n)
	chiSquare := 0.0
	for row, counts := range bySquare {
		for col, through := range counts {
			want := float64(count) * float64(through.Int64()) / float64(total.Int64())
			chiSquare += square(seen[row][col]-want) / want
		}
	}
	// The rows of a board depend on each other a little, which widens the spread.
	checkChiSquare(t, name, chiSquare, n*(n-1), 1.25)
}
