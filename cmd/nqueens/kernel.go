package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

// splitFlags holds --kernel and --tuning, which are empty until set.
type splitFlags struct {
	kernel string
	tuning bitsolve.Tuning
}

func (f *splitFlags) addKernel(cmd *cobra.Command) {
	addChoice(cmd, &f.kernel, "kernel", "inner loops of the split engine (default: the last), of those that this CPU has", bitsolve.Kernels()...)
}

func (f *splitFlags) addTuning(cmd *cobra.Command) {
	addChoice(cmd, &f.tuning, "tuning", "choices of the split engine; the alternative is for a second count", bitsolve.TuningStandard, bitsolve.TuningAlternative)
}

// A setup makes a timing in JSON describe itself.
type setup struct {
	Engine  bitsolve.Engine `json:"engine"`
	Kernel  string          `json:"kernel,omitempty"`
	Tuning  bitsolve.Tuning `json:"tuning,omitempty"`
	Threads int             `json:"threads"`
	Version string          `json:"version"`
}

func (f *splitFlags) setup(engine bitsolve.Engine, threads int) setup {
	s := setup{Engine: engine, Threads: threads, Version: buildVersion()}
	switch engine {
	case bitsolve.EngineSplit, bitsolve.EngineAuto:
		s.Kernel, s.Tuning = cmp.Or(f.kernel, bitsolve.Kernel()), f.tuning
	case bitsolve.EngineReference:
		s.Threads = 1
	}
	return s
}
