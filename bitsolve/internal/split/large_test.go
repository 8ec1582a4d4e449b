package split

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/matrices"
)

// checkLargeRecords counts the records of testdata/subtotals.txt that have a label, and returns the sizes
// of their boards.
func checkLargeRecords(t *testing.T, config Config, way matrices.Way, label string) (sizes map[int]bool) {
	t.Helper()
	text, err := os.ReadFile("testdata/subtotals.txt")
	if err != nil {
		t.Fatal(err)
	}
	sizes = map[int]bool{}
	var c *Counter
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") || !strings.HasSuffix(strings.TrimSpace(line), label) {
			continue
		}
		var record grid.Record
		var want int64
		if _, err := fmt.Sscan(line, &config.N, &record.Even, &record.Odd, &want); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if !sizes[config.N] {
			c, sizes[config.N] = newCounterFor(t, config, way), true
		}
		if got := count(t, c, record)[record]; got != want {
			t.Errorf("n = %d: record %v is %d, want %d", config.N, record, got, want)
		}
	}
	return sizes
}

func TestLargeRecordsKeepTheirReleasedSubtotals(t *testing.T) {
	onEveryPath(t, func(t *testing.T, config Config) {
		// Each way has one of the tunings here, and the other on the slow records.
		if sizes := checkLargeRecords(t, config, ways[config.Tuning], "quick"); len(sizes) != 6 {
			t.Errorf("records were counted only for n in %v", sizes)
		}
	})
}
