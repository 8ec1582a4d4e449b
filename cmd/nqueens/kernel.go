package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

// kernelFlag is --kernel; empty until set.
type kernelFlag struct{ name string }

func (k *kernelFlag) add(cmd *cobra.Command) {
	addChoice(cmd, &k.name, "kernel", "inner loops of the split engine (default: the last), of those that this CPU has", bitsolve.Kernels()...)
}

func (k *kernelFlag) used() string { return cmp.Or(k.name, bitsolve.Kernel()) }

// A setup makes a timing in JSON describe itself.
type setup struct {
	Engine  bitsolve.Engine `json:"engine"`
	Kernel  string          `json:"kernel,omitempty"`
	Threads int             `json:"threads"`
	Version string          `json:"version"`
}

func (c *countCommand) setup(engine bitsolve.Engine) setup {
	s := setup{Engine: engine, Threads: c.threadCount(), Version: buildVersion()}
	switch engine {
	case bitsolve.EngineSplit:
		s.Kernel = c.kernel.used()
	case bitsolve.EngineReference:
		s.Threads = 1
	}
	return s
}
