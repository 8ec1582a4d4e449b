//go:build slow

package split

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func TestSlowLargeRecordsKeepTheirReleasedSubtotals(t *testing.T) {
	onEveryPath(t, func(t *testing.T, config Config) {
		if config.Instructions.Name == "go" && len(kernel.Available()) > 1 {
			t.Skip("this kernel would take minutes, and has the quick records")
		}
		if sizes := checkLargeRecords(t, config, ways[1-config.Tuning], "slow"); len(sizes) != 7 {
			t.Errorf("records were counted only for n in %v", sizes)
		}
		if config.Tuning == phase.Standard && len(checkLargeRecords(t, config, 0, "skipped")) == 0 {
			t.Error("no record is labelled as skipped")
		}
	})
}
