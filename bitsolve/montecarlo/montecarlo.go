// Package montecarlo tells how many solutions a large board has, and what a typical one looks like. [Count]
// estimates their number without bias, and [Sample] draws them at random, each equally likely or very nearly so.
//
// Both place queens at random, guided by each square's share of the solutions. docs/estimates.md has the method, and
// what was measured. Errors wrap those of package bitsolve, or [ErrGaveUp].
package montecarlo

import (
	"errors"
	"runtime"

	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxN is the largest board or puzzle. Time grows about as n².
const MaxN = 10_000

// ErrGaveUp reports a puzzle of which a fixed amount of random work found no solution, or too few to go by.
// It may still have many.
var ErrGaveUp = errors.New("gave up")

// maxWorkers keeps the memory under 1 GiB at n = 2,000, where each needs 4 MiB.
const maxWorkers = 192

// workerCount resolves a Threads option. More workers than CPUs would only cost memory.
func workerCount(threads int) (int, error) {
	workers, err := limits.Workers(threads)
	return min(workers, runtime.GOMAXPROCS(0), maxWorkers), err
}

func emptyBoard(n int) (*puzzle.Puzzle, error) {
	if err := limits.CheckSize(n, MaxN); err != nil {
		return nil, err
	}
	return puzzle.New(n)
}
