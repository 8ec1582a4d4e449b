//go:build slow

package bitsolve

import (
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/internal/sanity"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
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

func TestSlowWrongRecordsAreNamedAndNoOthers(t *testing.T) {
	for n, record := range map[int]grid.Record{17: {Even: 47, Odd: 23}, 18: {Even: 23, Odd: 43}} {
		good := counted(t, n, "")
		if outliers := must(Merge(t.Context(), []string{good}, MergeOptions{})).Outliers; outliers != nil {
			t.Errorf("n = %d has the false alarms %v", n, outliers)
		}
		name := fmt.Sprint(record.Even, " ", record.Odd)
		subtotal := must(tally.Load(good)).Claims[record][0].Subtotal
		for _, factor := range []int64{0, 3, 1 << 40} {
			bad := changed(t, good, record, new(big.Int).Mul(subtotal, big.NewInt(factor-1)))
			report, _ := Merge(t.Context(), []string{bad}, MergeOptions{})
			if o := report.Outliers; len(o) != 1 || o[0].Record != name || !slices.Equal(o[0].Files, []string{bad}) {
				t.Errorf("n = %d, with a record %d times too large: %v", n, factor, o)
			}
			var warnings []error
			_, _ = Count(t.Context(), n, CountOptions{Checkpoint: bad, Warn: func(err error) { warnings = append(warnings, err) }})
			if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "record "+name+" ") {
				t.Errorf("n = %d, with a record %d times too large, warns of %v", n, factor, warnings)
			}
		}
	}
}
