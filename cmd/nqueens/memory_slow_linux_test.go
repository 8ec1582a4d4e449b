//go:build slow && !race

package main

import "testing"

// The larger counts are cut short. A shard of them reaches the large records, which need the most, at once.
func TestSlowRealPeaksAreWithinTheirBudgets(t *testing.T) {
	for line, budgetMiB := range map[string]int{
		"count 20 -t 2":                      24,
		"count 20 -t 64":                     64,
		"count 20 -t 4 --tuning alternative": 48,
		"count 22 -t 16 --timeout 8s":        128,
		"count 24 -t 8 --timeout 10s --shard 7/500 --checkpoint " + t.TempDir() + "/q":  128,
		"count 26 -t 4 --timeout 10s --shard 7/2000 --checkpoint " + t.TempDir() + "/q": 400,
		"count 28 -t 2 --timeout 15s --shard 7/9000 --checkpoint " + t.TempDir() + "/q": 1000,
	} {
		checkPeak(t, line, budgetMiB)
	}
}
