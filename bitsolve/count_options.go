package bitsolve

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// CountOptions configures [Count], [CountShard], [CountPuzzle] and [EstimateCount].
type CountOptions struct {
	// Engine is EngineAuto if empty.
	Engine Engine
	// Kernel is one of [Kernels]; empty means the fastest. Naming one needs
	// EngineSplit, which EngineAuto then takes.
	Kernel string
	// Tuning is TuningStandard if empty. Naming one needs EngineSplit likewise.
	Tuning Tuning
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
	// Skip and SkipConfirmed name checkpoint files of the same n, and need EngineSplit likewise. The count leaves out
	// the records that the former hold, and those that the latter confirm. Checkpoint receives only what is
	// counted, but the total of [Count] includes the work in these files. SkipConfirmed needs a Checkpoint.
	Skip, SkipConfirmed []string

	// Progress, unless nil, is called several times a second, and with Done = 1 once
	// the count has succeeded.
	Progress func(Progress)
	// Warn, unless nil, is told of trouble that the count survives: a failed save, a missing
	// lock or a doubtful or disputed record, which are an [ErrCheckpoint], or a budget that slows it, which is an [ErrMemory].
	Warn func(error)
	// Chosen, unless nil, is told which engine counts: never EngineAuto. The search
	// that EngineAuto may take for a puzzle is called "search".
	// Progress, Warn and Chosen are called on the caller's goroutine.
	Chosen func(Engine)
}

func (opts CountOptions) skips() bool { return len(opts.Skip)+len(opts.SkipConfirmed) > 0 }

func (opts CountOptions) usesFiles() bool { return opts.Checkpoint != "" || opts.skips() }

// A counting is one call's options, checked and with the defaults filled in.
type counting struct {
	opts     CountOptions
	settings run.Settings
}

func newCounting(n int, opts CountOptions) (*counting, error) {
	if err := limits.CheckSize(n, MaxCountN); err != nil {
		return nil, err
	}
	return withDefaults(opts)
}

func withDefaults(opts CountOptions) (*counting, error) {
	threads, err := limits.Workers(opts.Threads)
	if err != nil {
		return nil, err
	}
	instructions, err := instructionSet(opts.Kernel)
	if err != nil {
		return nil, err
	}
	opts.Engine, opts.CheckpointEvery = cmp.Or(opts.Engine, EngineAuto), cmp.Or(opts.CheckpointEvery, 30*time.Second)
	tuning := slices.Index(phase.TuningNames[:], string(cmp.Or(opts.Tuning, TuningStandard)))
	switch maySplit := opts.Engine == EngineAuto || opts.Engine == EngineSplit; {
	case !slices.Contains(Engines(), opts.Engine):
		return nil, fmt.Errorf("%w: there is no engine %q", ErrOptions, opts.Engine)
	case opts.Memory < 0 || opts.CheckpointEvery < 0:
		return nil, fmt.Errorf("%w: memory and the time between saves cannot be negative", ErrOptions)
	case opts.usesFiles() && !maySplit:
		return nil, fmt.Errorf("%w: only the split engine keeps checkpoints", ErrOptions)
	case len(opts.SkipConfirmed) > 0 && opts.Checkpoint == "":
		return nil, fmt.Errorf("%w: a second count needs a checkpoint, or what it confirms and disputes would be lost", ErrOptions)
	case opts.Kernel != "" && !maySplit:
		return nil, fmt.Errorf("%w: only the split engine has kernels", ErrOptions)
	case opts.Tuning != "" && !maySplit:
		return nil, fmt.Errorf("%w: only the split engine has tunings", ErrOptions)
	case tuning < 0:
		return nil, fmt.Errorf("%w: there is no tuning %q", ErrOptions, opts.Tuning)
	case opts.Kernel != "" || opts.Tuning != "":
		opts.Engine = EngineSplit
	}
	return &counting{opts, run.Settings{
		Threads:      threads,
		Instructions: instructions,
		Tuning:       phase.Tuning(tuning),
		Memory: sync.OnceValue(func() int64 {
			if opts.Memory == 0 {
				return DefaultMemory()
			}
			return opts.Memory
		}),
		Progress: func(p par.Progress) {
			if opts.Progress != nil {
				opts.Progress(Progress(p))
			}
		},
		Warn: func(err error) {
			if opts.Warn != nil {
				opts.Warn(err)
			}
		},
	}}, nil
}

func (c *counting) announce(engine Engine) {
	if c.opts.Chosen != nil {
		c.opts.Chosen(engine)
	}
}

// finish passes on the outcome of a count, and reports the end of one that succeeded.
func (c *counting) finish(err error) error {
	if err == nil {
		c.settings.Progress(par.Progress{Done: 1})
	}
	return err
}
