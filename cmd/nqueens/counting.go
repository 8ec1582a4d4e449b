package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/progress"
)

// countingFlags holds the flags of the commands that count. Each command adds those that apply to it, and
// the others stay empty, which gives the library's defaults.
type countingFlags struct {
	commonFlags
	engine          bitsolve.Engine
	kernel          string
	tuning          bitsolve.Tuning
	memory          memoryFlag
	checkpoint      string
	checkpointEvery positiveDuration
}

func (f *countingFlags) addCheckpointEvery(cmd *cobra.Command) {
	f.checkpointEvery = positiveDuration(30 * time.Second)
	cmd.Flags().Var(&f.checkpointEvery, "checkpoint-every", "time between saves")
}

func (f *countingFlags) addKernel(cmd *cobra.Command) {
	addChoice(cmd, &f.kernel, "kernel", "inner loops of the split engine (default: the last), of those that this CPU has", bitsolve.Kernels()...)
}

func (f *countingFlags) addTuning(cmd *cobra.Command) {
	addChoice(cmd, &f.tuning, "tuning", "choices of the split engine; the alternative is for a second count", bitsolve.TuningStandard, bitsolve.TuningAlternative)
}

// options returns the flags as options for the library, and holds the process to the memory budget.
func (f *countingFlags) options() bitsolve.CountOptions {
	return bitsolve.CountOptions{
		Engine:          f.engine,
		Kernel:          f.kernel,
		Tuning:          f.tuning,
		Threads:         int(f.threads),
		Memory:          f.memory.enforce(),
		Checkpoint:      f.checkpoint,
		CheckpointEvery: time.Duration(f.checkpointEvery),
	}
}

// newBar returns a bar whose log starts by naming the threads and any checkpoint.
func (f *countingFlags) newBar(label string) *progress.Bar {
	details := "on " + english.Plural(f.setup(f.engine).Threads, "thread", "")
	if f.checkpoint != "" {
		details += fmt.Sprintf(", saving to %q", f.checkpoint)
	}
	return progress.NewLoggingBar(&f.Env, label, details)
}

// A setup goes with every timing in JSON, and says what was timed.
type setup struct {
	Engine  bitsolve.Engine `json:"engine"`
	Kernel  string          `json:"kernel,omitempty"`
	Tuning  bitsolve.Tuning `json:"tuning,omitempty"`
	Threads int             `json:"threads"`
	Version string          `json:"version"`
}

func (f *countingFlags) setup(engine bitsolve.Engine) setup {
	s := setup{Engine: engine, Threads: f.threadCount(), Version: buildVersion()}
	switch engine {
	case bitsolve.EngineSplit, bitsolve.EngineAuto:
		s.Kernel, s.Tuning = cmp.Or(f.kernel, bitsolve.Kernel()), f.tuning
	case bitsolve.EngineReference:
		s.Threads = 1
	}
	return s
}
