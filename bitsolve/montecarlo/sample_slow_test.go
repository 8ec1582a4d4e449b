//go:build slow

package montecarlo

import (
	"math"
	"testing"
)

// So many boards come from a count of all 14,772,512.
func TestSlowExactSamplesAgreeWithCountsBySquare(t *testing.T) {
	checkSquaresOf16(t, "exact", Sample(t.Context(), 16, math.MaxInt, SampleOptions{}), 30_000)
}
