package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type auditCommand struct {
	commonFlags
	samples positiveInt
	seed    uint64
	kernel  kernelFlag
	memory  memoryFlag
}

func newAuditCommand() *cobra.Command {
	c := &auditCommand{samples: 16}
	cmd := &cobra.Command{
		Use:   "audit FILE",
		Short: "Check a random sample of a checkpoint",
		Long: `Count a random sample of a checkpoint's records again, and count as many cells
with both the split and the backtracking engine.

It says beforehand what that will cost, and afterwards what it covered. A fault
gives exit code 1. Run it on another machine than the one that counted.`,
		Example: `  nqueens audit q24.ckpt
  nqueens audit q24.ckpt --samples 200 --seed 7`,
		Args: cobra.ExactArgs(1),
		RunE: c.run,
	}
	cmd.Flags().Var(&c.samples, "samples", "number of records to count again, and of cells to check")
	cmd.Flags().Uint64Var(&c.seed, "seed", 0, "seed of the sample, to repeat an audit (default: a random one)")
	c.kernel.add(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *auditCommand) run(cmd *cobra.Command, args []string) error {
	ctx, cancel := c.context(cmd)
	defer cancel()
	if !cmd.Flags().Changed("seed") {
		c.seed = uint64(rand.Uint32())
	}
	bar := newProgressBar(cmd, c.quiet, "audit")
	opts := bitsolve.AuditOptions{
		Samples: int(c.samples), Seed: c.seed, Kernel: c.kernel.name, Threads: int(c.threads), Memory: c.memory.enforce(), Progress: bar.update,
	}
	if !c.quiet {
		opts.Planned = func(plan bitsolve.AuditPlan) {
			c.notef(cmd, "auditing %s and %s with seed %d will take about %s",
				english.Plural(plan.Sampled, "record", ""), english.Plural(plan.Cells, "cell", ""), c.seed, roughly(plan.Time))
		}
	}
	plan, err := bitsolve.Audit(ctx, args[0], opts)
	bar.clear()
	switch {
	case errors.Is(err, bitsolve.ErrWrongCount):
		return fmt.Errorf("%s: %w", args[0], err)
	case err != nil:
		return err
	}
	return c.answer(cmd, struct {
		N       int     `json:"n"`
		Sampled int     `json:"records_sampled"`
		Records int     `json:"records"`
		Work    float64 `json:"work_sampled"`
		Cells   int     `json:"cells"`
		Seed    uint64  `json:"seed"`
	}{plan.N, plan.Sampled, plan.Records, plan.Work, plan.Cells, c.seed},
		fmt.Sprintf("no fault found for n = %d: %d of %s counted again (%.3g%% of the file's work), %s checked by backtracking",
			plan.N, plan.Sampled, english.Plural(plan.Records, "record", ""), 100*plan.Work, english.Plural(plan.Cells, "cell", "")))
}
