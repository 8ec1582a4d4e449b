package bitsolve

import (
	"errors"
	"fmt"
	"runtime"

	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
)

var (
	// ErrSize reports a board size outside the limits of the function called.
	ErrSize = errors.New("board size out of range")

	// ErrOptions reports options that are invalid, alone or together.
	ErrOptions = errors.New("invalid options")

	// ErrNoSolution reports that a board is proven to have no solution.
	ErrNoSolution = errors.New("no solution")

	// ErrMemory reports a memory budget that is too small for a count, or, given
	// to CountOptions.Warn, for its full speed.
	ErrMemory = run.ErrMemory

	// ErrWrongCount reports that a check proved a count, or a part of it, wrong.
	ErrWrongCount = run.ErrWrongCount

	// ErrCheckpoint reports a checkpoint file that cannot be read, used or written.
	// The file is then as it was.
	ErrCheckpoint = ledger.ErrCheckpoint

	// ErrDisputed reports files that give a record different subtotals. [Recount] settles that.
	ErrDisputed = ledger.ErrDisputed
)

// MaxThreads is the most that the Threads field of any options may ask for.
const MaxThreads = par.MaxThreads

func checkSize(n, limit int) error {
	if n < 1 || n > limit {
		return fmt.Errorf("%w: n must be from 1 to %d, not %d", ErrSize, limit, n)
	}
	return nil
}

// workerCount resolves a Threads option, in which 0 means every usable CPU.
func workerCount(threads int) (int, error) {
	switch {
	case threads == 0:
		return runtime.GOMAXPROCS(0), nil
	case threads < 0 || threads > MaxThreads:
		return 0, fmt.Errorf("%w: threads must be from 1 to %d, not %d", ErrOptions, MaxThreads, threads)
	}
	return threads, nil
}
