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

func TestTheCollectorsLimitLeavesRoomOnBothSides(t *testing.T) {
	const mebibyte = 1 << 20
	for budget := int64(20 * mebibyte); budget <= 1<<40; budget += budget / 7 {
		limit := collectorLimit(budget)
		// The command's code and the C library take nearly 12 MiB, and the collector's limit is only an aim.
		// The smallest budgets cannot spare that much.
		if budget-limit < min(max(13*mebibyte, budget/20), budget/3) {
			t.Errorf("a limit of %d leaves too little of a budget of %d", limit, budget)
		}
		// The plan in split/memory.go may keep this much in use, and the runtime has data of its own.
		if live := (budget - 13*mebibyte) * 3 / 4; limit < live+5*mebibyte {
			t.Errorf("a limit of %d leaves no room for garbage beside %d bytes of data", limit, live)
		}
	}
}
