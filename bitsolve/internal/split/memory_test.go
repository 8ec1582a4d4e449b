package split

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// These tests are of the plan. Those of the command measure the memory that a count really takes.

func TestSmallestBudgetIsWhatTheErrorSays(t *testing.T) {
	for _, n := range []int{8, 21, 27, grid.MaxN} {
		least := leastBudget(t, Config{N: n})
		if _, err := NewCounter(Config{N: n, Workers: 8, Memory: least - 8}); err == nil {
			t.Errorf("n = %d: less than %d bytes would do", n, least)
		}
		c := newTestCounter(t, Config{N: n, Workers: 8, Memory: least})
		if workers, _ := c.Economy(); workers != 1 || c.memory.live() > usableMemory(least) {
			t.Errorf("n = %d: %d workers and %d bytes of data in %d bytes", n, workers, c.memory.live(), least)
		}
	}
}

// These are the least that any release has needed.
func TestEveryBudgetOfAReleaseStillDoes(t *testing.T) {
	for i, released := range []int64{
		13994731, 13991938, 13991938, 13996633, 13997253, 13998558, 14000825, 14004875,
		14008698, 14014689, 14027787, 14051410, 14092074, 14141831, 14305901, 14593686,
		15151346, 15959197, 18309885, 22248895, 31593559, 44109999, 66526786, 100426333,
		137451803, 243628738, 478803994, 907183662, 3045800582, 5894894743, 23018241929, 45216288075,
	} {
		if least := leastBudget(t, Config{N: i + 1}); least > released {
			t.Errorf("n = %d needs %d bytes, and once ran in %d", i+1, least, released)
		}
	}
}

func TestTheLargestBoardsRunOnEveryThread(t *testing.T) {
	for _, n := range []int{27, 28} {
		for _, threads := range []int{2, 16, 64, 192} {
			budget := 8<<30 + int64(threads)*128<<20
			c := newTestCounter(t, Config{N: n, Workers: threads, Memory: budget})
			if workers, _ := c.Economy(); workers != threads || c.memory.live() > usableMemory(budget) {
				t.Errorf("n = %d: %d of %d threads, and %d bytes of data in %d bytes", n, workers, threads, c.memory.live(), budget)
			}
		}
	}
}

func TestTheOpenCountsRunWellOn64Threads(t *testing.T) {
	for n, budget := range map[int]int64{29: 32 << 30, 30: 96 << 30} {
		for tuning := range phase.TuningNames {
			c := newTestCounter(t, Config{N: n, Workers: 64, Memory: budget, Tuning: phase.Tuning(tuning)})
			if workers, cramped := c.Economy(); workers != 64 || cramped || c.memory.live() > usableMemory(budget) {
				t.Errorf("n = %d: %d threads, cramped %v, and %d bytes of data in %d bytes", n, workers, cramped, c.memory.live(), budget)
			}
		}
	}
}
