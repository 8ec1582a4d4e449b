package bitsolve

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/reference"
)

func TestAnImpossibleTotalIsRefused(t *testing.T) {
	good, record := fixture(t, "finished-14"), grid.Records(14)[12]
	for excess, reason := range map[int64]string{
		1: "multiple of 4", 2: "multiple of 4", -1: "multiple of 4", 4: "multiple of 8", 12: "multiple of 8", 24_000: "estimate", 8 << 50: "estimate",
		8: "", 8000: "",
	} {
		bad := changed(t, good, record, big.NewInt(grid.Thirds*excess))
		report, mergeErr := Merge(t.Context(), []string{bad}, MergeOptions{})
		resumed, countErr := Count(t.Context(), 14, CountOptions{Checkpoint: bad})
		skipped, skipErr := Count(t.Context(), 14, CountOptions{Skip: []string{bad}})
		for i, total := range []*big.Int{report.Count, resumed, skipped} {
			err := []error{mergeErr, countErr, skipErr}[i]
			if refused := errors.Is(err, ErrWrongCount) && strings.Contains(err.Error(), reason); refused != (reason != "") || refused != (total == nil) {
				t.Errorf("%d too many, call %d: %v, %v", excess, i, total, err)
			}
		}
	}
}

// describedSubtotals follows the words of the report that "merge --report" writes, and uses nothing of the split.
func describedSubtotals(n int) map[[2]int]int64 {
	// bracelet also returns the number of ones.
	bracelet := func(b []int, firstRow int) (least, ones int) {
		var bits []int
		for row := firstRow; row < n; row += 2 {
			bits = append(bits, 1-(row+b[row])%2)
			ones += bits[len(bits)-1]
		}
		least = 1 << len(bits)
		for range 2 {
			for start := range max(len(bits), 1) {
				number := 0
				for i := range bits {
					number += bits[(start+i)%len(bits)] << i
				}
				least = min(least, number)
			}
			slices.Reverse(bits)
		}
		return least, ones
	}
	subtotals := map[[2]int]int64{}
	for solution := range reference.Solutions(n) {
		var keys []int
		for image := slices.Clone(solution); len(keys) < 8; {
			least, ones := bracelet(image, 0)
			keys = append(keys, ones<<n+least)
			turned := make([]int, n)
			for row, column := range image {
				turned[column] = n - 1 - row
			}
			if image = turned; len(keys) == 4 {
				slices.Reverse(image)
			}
		}
		if own := keys[0]; own == slices.Min(keys) {
			a, _ := bracelet(solution, 0)
			c, _ := bracelet(solution, 1)
			subtotals[[2]int{a, c}] += 24 / int64(len(slices.DeleteFunc(keys, func(key int) bool { return key != own })))
		}
	}
	return subtotals
}

func TestRecordsMeanWhatTheReportSays(t *testing.T) {
	for n := 1; n <= 12; n++ {
		want := describedSubtotals(n)
		_, rows, _ := strings.Cut(must(Merge(t.Context(), []string{counted(t, n, "")}, MergeOptions{})).Subtotals, "\n")
		for row := range strings.Lines(rows) {
			var a, c int
			var stored int64
			must(fmt.Sscanf(row, "%d\t%d\t%d\n", &a, &c, &stored))
			if alone := must(CountRecord(t.Context(), n, a, c, CountOptions{})); stored != want[[2]int{a, c}] || alone.Int64() != stored {
				t.Errorf("n = %d: record %d %d is stored as %d and counts as %v, want %d", n, a, c, stored, alone, want[[2]int{a, c}])
			}
			delete(want, [2]int{a, c})
		}
		if len(want) > 0 {
			t.Errorf("n = %d lacks %v", n, want)
		}
	}
}
