package bitsolve

import (
	"example.com/nqueens/bitsolve/internal/ledger"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/internal/run"
)

var (
	// ErrSize reports a board size outside the limits of the function called.
	ErrSize = limits.ErrSize

	// ErrOptions reports options that are invalid, alone or together.
	ErrOptions = limits.ErrOptions

	// ErrNoSolution reports that a board is proven to have no solution.
	ErrNoSolution = remainder.ErrNoSolution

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
