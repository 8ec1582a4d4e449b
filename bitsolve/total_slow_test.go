//go:build slow

package bitsolve

import (
	"runtime"
	"testing"

	"example.com/nqueens/bitsolve/internal/sanity"
)

// The estimate has a fixed seed, so this shows that no right total up to n = 29 is ever refused.
func TestSlowEveryPublishedTotalPassesTheChecks(t *testing.T) {
	for n := 1; n <= 29; n++ {
		total, _ := PublishedCount(n)
		unique, _ := PublishedUniqueCount(n)
		checks, err := sanity.CheckTotal(t.Context(), runtime.NumCPU(), n, total)
		if err != nil || checks.Tolerance != 0.05 || n <= sanity.LargestQuickN && checks.Symmetry.Unique.Cmp(unique) != 0 {
			t.Errorf("n = %d: %+v, %v", n, checks, err)
		}
		found, _ := total.Float64()
		t.Logf("n = %d is %.4f times its estimate", n, found/checks.Estimate)
	}
}
