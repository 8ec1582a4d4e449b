package split

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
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

func TestEveryBudgetOfTheFirstReleaseStillDoes(t *testing.T) {
	for i, released := range []int64{
		16953181, 16777218, 16777218, 16953743, 16954355, 16954506, 16956789, 16957369,
		16961907, 16963006, 16977198, 16979613, 17035881, 17046989, 17224857, 17247402,
		18119498, 18165263, 22470261, 22557182, 45102661, 45290225, 169837663, 170356047,
		681301950, 683467009, 3987834861, 4004320105, 27808842963, 27900003313, 210347777829, 210987900041,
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
