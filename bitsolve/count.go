package bitsolve

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/tally"
)

// MaxCountN is the largest n that [Count] takes.
const MaxCountN = split.MaxN

// An Engine is a way to count. Its value is its name on the command line.
type Engine string

const (
	// EngineAuto takes the engine that is fastest for the board.
	EngineAuto Engine = "auto"
	// EngineSplit counts the queens on dark and on light squares apart, and visits
	// no solution. It is by far the fastest on all but small boards.
	EngineSplit Engine = "split"
	// EngineBacktrack visits each solution, row by row, with bit masks.
	EngineBacktrack Engine = "backtrack"
	// EngineReference is the textbook program of package reference, on one thread.
	EngineReference Engine = "reference"
)

// Engines returns every engine, the default first.
func Engines() []Engine { return []Engine{EngineAuto, EngineSplit, EngineBacktrack, EngineReference} }

// Kernel names the inner loops that [EngineSplit] uses on this CPU, such as "avx2"
// or "go". It is meant for reports.
func Kernel() string { return kernel.Fastest().Name }

// CountOptions configures [Count], [CountShard], [CountPuzzle] and [EstimateCount].
type CountOptions struct {
	// Engine is EngineAuto if empty.
	Engine Engine
	// Threads is the number of workers; 0 means every usable CPU.
	Threads int
	// Memory is the budget in bytes; 0 means [DefaultMemory]. A count keeps its
	// live data well inside it. To bound the whole process, also tell the garbage
	// collector, with [runtime/debug.SetMemoryLimit].
	Memory int64
	// Unique counts solutions that are rotations or reflections of each other once.
	Unique bool

	// Checkpoint, unless empty, is a file in which the count saves its work, and
	// from which it resumes. It needs EngineSplit, which EngineAuto then takes.
	Checkpoint string
	// CheckpointEvery is the time between saves; 0 means 30 seconds.
	CheckpointEvery time.Duration

	// Progress, unless nil, is called several times a second.
	Progress func(Progress)
	// Warn, unless nil, is told of trouble that the count survives: a failed save,
	// or a budget that slows it, which is an [ErrMemory].
	// Progress and Warn are called on the caller's goroutine.
	Warn func(error)
}

// Count returns the number of solutions for n, from 1 to [MaxCountN].
//
// Time grows about sixfold with each n, from seconds at n = 20. If one worker needs
// more memory than the budget, Count fails at once with [ErrMemory].
func Count(ctx context.Context, n int, opts CountOptions) (*big.Int, error) {
	run, err := newCountRun(n, opts)
	if err != nil {
		return nil, err
	}
	var total *big.Int
	switch run.engineFor(n) {
	case EngineReference:
		total, err = run.reference(ctx, n)
	case EngineBacktrack:
		total, err = run.backtrack(ctx, backtrack.OpenBoard(n))
	default:
		var done *tally.Tally
		if done, err = run.splitWhole(ctx, n); err == nil {
			total, err = wholeTotal(done)
		}
	}
	if err != nil || !opts.Unique {
		return total, err
	}
	return run.unique(ctx, n, total)
}

// A countRun is CountOptions, checked and with the defaults filled in.
type countRun struct{ CountOptions }

func newCountRun(n int, opts CountOptions) (*countRun, error) {
	if err := checkSize(n, MaxCountN); err != nil {
		return nil, err
	}
	return withDefaults(opts)
}

func withDefaults(opts CountOptions) (run *countRun, err error) {
	if opts.Threads, err = workerCount(opts.Threads); err != nil {
		return nil, err
	}
	if opts.Engine == "" {
		opts.Engine = EngineAuto
	}
	switch {
	case !slices.Contains(Engines(), opts.Engine):
		return nil, fmt.Errorf("%w: there is no engine %q", ErrOptions, opts.Engine)
	case opts.Memory < 0 || opts.CheckpointEvery < 0:
		return nil, fmt.Errorf("%w: memory and the time between saves cannot be negative", ErrOptions)
	case opts.Checkpoint != "" && opts.Engine != EngineAuto && opts.Engine != EngineSplit:
		return nil, fmt.Errorf("%w: only the split engine keeps checkpoints", ErrOptions)
	}
	if opts.CheckpointEvery == 0 {
		opts.CheckpointEvery = 30 * time.Second
	}
	if opts.Progress == nil {
		opts.Progress = func(Progress) {}
	}
	if opts.Warn == nil {
		opts.Warn = func(error) {}
	}
	return &countRun{opts}, nil
}

// smallestSplitN is where the split engine has earned back the cost of its lists.
const smallestSplitN = 14

func (r *countRun) engineFor(n int) Engine {
	switch {
	case r.Engine != EngineAuto:
		return r.Engine
	case n < smallestSplitN && r.Checkpoint == "":
		return EngineBacktrack
	}
	return EngineSplit
}
