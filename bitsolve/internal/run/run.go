// Package run sees a long count through: the errgroup of workers, progress, saving,
// merging, auditing and forecasts.
//
// A count by the colour split goes like this. Package tally says which records are
// missing, package split turns those into a job, and each worker of the errgroup takes
// tasks from the job's queue until none is left. Meanwhile the caller's goroutine
// reports progress, and a journal saves the subtotals that have come in.
//
// Merging, recounting, auditing and the status all start from a ledger of files.
package run

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// Package bitsolve exports and explains these.
var (
	ErrMemory     = errors.New("not enough memory")
	ErrWrongCount = errors.New("wrong count")
	ErrCheckpoint = errors.New("checkpoint")
	ErrDisputed   = errors.New("subtotals disagree")
)

// ErrWrongTotal is a total that cannot be right, whatever its parts are.
var ErrWrongTotal = fmt.Errorf("%w: the total fails the divisibility that symmetry demands", ErrWrongCount)

func checkpointError(err error) error { return fmt.Errorf("%w %w", ErrCheckpoint, err) }

// A Runner is what a count may use, and whom it tells. Every field is set.
type Runner struct {
	Threads      int
	Memory       func() int64 // the budget, in bytes, which small counts never ask for
	Instructions kernel.InstructionSet
	Tuning       split.Tuning
	// Progress and Warn are called on the caller's goroutine.
	Progress func(Progress)
	Warn     func(error)
}

func (r *Runner) config(n int, allowed []uint64) split.Config {
	return split.Config{N: n, Allowed: allowed, Workers: r.Threads, Memory: r.Memory(), Instructions: r.Instructions, Tuning: r.Tuning}
}

// NewCounter takes the allowed squares of each row, or nil for the open board.
func (r *Runner) NewCounter(n int, allowed []uint64) (*split.Counter, error) {
	counter, err := split.NewCounter(r.config(n, allowed))
	if short, ok := errors.AsType[*split.MemoryError](err); ok {
		return nil, fmt.Errorf("%w: n = %d needs at least %dMiB, and the budget is %s", ErrMemory, n, short.Needed>>20+1, r.budget())
	}
	return counter, err
}

func (r *Runner) budget() string { return humanize.IBytes(uint64(r.Memory())) }

func (r *Runner) warnOfEconomy(counter *split.Counter) {
	if workers, smallerPools := counter.Economy(); workers < r.Threads {
		r.Warn(fmt.Errorf("%w for full speed: in %s, the count runs on %d of %d threads", ErrMemory, r.budget(), workers, r.Threads))
	} else if smallerPools {
		r.Warn(fmt.Errorf("%w for full speed: in %s, parts of the count pool fewer lists", ErrMemory, r.budget()))
	}
}
