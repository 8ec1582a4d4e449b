package main

import (
	"runtime/debug"
	"testing"
)

func TestTheCollectorIsHeldBelowTheBudget(t *testing.T) {
	const unchanged = -1
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(unchanged))
	flag := memoryFlag(512 << 20)
	if budget, limit := flag.enforce(), debug.SetMemoryLimit(unchanged); budget != int64(flag) || limit >= budget || limit < budget/2 {
		t.Errorf("the budget is %d, and the collector's limit %d", budget, limit)
	}
}
