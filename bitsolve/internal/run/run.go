// Package run does one count by the colour split, from start to end and in memory.
//
// Package split turns the records of a board into a job, whose tasks the workers share. Meanwhile the
// caller's goroutine reports progress. At the end the subtotals of the records are added up.
//
// Package forecast tells beforehand how long that takes, and package ledger keeps the work in files.
package run

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// Package bitsolve exports these errors under the same names, and documents them.
var (
	ErrMemory     = errors.New("not enough memory")
	ErrWrongCount = errors.New("wrong count")
)

// ErrWrongTotal reports a total that cannot be right, although no single part of it is known to be wrong.
var ErrWrongTotal = fmt.Errorf("%w: the total fails the divisibility that symmetry demands", ErrWrongCount)

// Settings say what a count may use, and whom it keeps informed. Every field must be set.
type Settings struct {
	Threads int
	// Memory returns the budget in bytes. It is a function because finding the default takes longer
	// than counting a small board, which never needs it.
	Memory       func() int64
	Instructions kernel.InstructionSet
	Tuning       phase.Tuning
	// Progress and Warn are called on the caller's goroutine.
	Progress func(par.Progress)
	Warn     func(error)
}

// Config describes the count of a board under these settings. Allowed has a mask of the usable columns
// for each row, or is nil for the open board.
func (s Settings) Config(n int, allowed []uint64) split.Config {
	return split.Config{N: n, Allowed: allowed, Workers: s.Threads, Memory: s.Memory(), Instructions: s.Instructions, Tuning: s.Tuning}
}

func (s Settings) budget() string { return humanize.IBytes(uint64(s.Memory())) }

// NewCounter plans the count that s.Config describes. A budget that is too small is an ErrMemory.
func NewCounter(s Settings, n int, allowed []uint64) (*split.Counter, error) {
	counter, err := split.NewCounter(s.Config(n, allowed))
	if short, ok := errors.AsType[*split.MemoryError](err); ok {
		return nil, fmt.Errorf("%w: n = %d needs at least %dMiB, and the budget is %s", ErrMemory, n, short.Needed>>20+1, s.budget())
	}
	return counter, err
}

// WarnIfCramped warns if the memory budget will slow a counter down.
func WarnIfCramped(s Settings, counter *split.Counter) {
	if workers, cramped := counter.Economy(); workers < s.Threads {
		s.Warn(fmt.Errorf("%w for full speed: in %s, the count runs on %d of %d threads", ErrMemory, s.budget(), workers, s.Threads))
	} else if cramped {
		s.Warn(fmt.Errorf("%w for full speed: in %s, parts of the count take a slower way", ErrMemory, s.budget()))
	}
}
