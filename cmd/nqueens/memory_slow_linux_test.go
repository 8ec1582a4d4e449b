//go:build slow && !race

package main

import "testing"

// The larger counts are cut short, so they show the peak only of the records that they reach.
func TestSlowRealPeaksAreWithinTheirBudgets(t *testing.T) {
	for line, budgetMiB := range map[string]int{
		"count 20 -t 2 --timeout 5s":                                                   32,
		"count 19 -t 64 --tuning alternative":                                          64,
		"count 22 -t 16 --timeout 5s":                                                  128,
		"count 24 -t 8 --timeout 8s --shard 7/500 --checkpoint " + t.TempDir() + "/q":  128,
		"count 26 -t 4 --timeout 8s --shard 7/2000 --checkpoint " + t.TempDir() + "/q": 300,
	} {
		checkPeak(t, line, budgetMiB)
	}
}
