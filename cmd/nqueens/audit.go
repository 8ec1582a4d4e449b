package main

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type auditCommand struct {
	countingFlags
	samples           positiveInt
	seed              uint64
	seedFromSubtotals bool
}

func newAuditCommand() *cobra.Command {
	c := &auditCommand{samples: 16}
	cmd := &cobra.Command{
		Use:   "audit FILE...",
		Short: "Check a random sample of checkpoints",
		Long: `Count a random sample of the records in some checkpoints again. Also count as many
cells by backtracking, and compare with what the split gives them and their images,
symmetry weights included.

It says beforehand what that will cost, and afterwards what it covered. A fault
gives exit code 1. Run it on another machine than the one that counted.`,
		Example: `  nqueens audit q24.ckpt
  nqueens audit all.ckpt --seed-from-subtotals   # a sample that nobody chose
  nqueens audit q25/*.ckpt --samples 200 --seed 7 --tuning alternative`,
		Args: cobra.MinimumNArgs(1),
		RunE: withFiles(c.run),
	}
	cmd.Flags().Var(&c.samples, "samples", "number of records to count again, and of cells to check")
	addNatural(cmd, &c.seed, "seed", "seed of the sample, to repeat an audit (default: a random one)")
	cmd.Flags().BoolVar(&c.seedFromSubtotals, "seed-from-subtotals", false, "take the seed from the SHA-256 of the sorted subtotals, so that nobody chooses the sample")
	c.addKernel(cmd)
	c.addTuning(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *auditCommand) run(cmd *cobra.Command, args []string) error {
	ctx := c.start(cmd)
	drawSeed(cmd, &c.seed)
	bar := c.newBar("audit")
	opts := bitsolve.AuditOptions{
		Samples: int(c.samples), Seed: c.seed, SeedFromSubtotals: c.seedFromSubtotals,
		Kernel: c.kernel, Tuning: c.tuning, Threads: int(c.threads), Memory: c.memory.enforce(), Progress: bar.Update,
	}
	if !c.Quiet {
		opts.Planned = func(plan bitsolve.AuditPlan) {
			c.Notef("auditing %s and %s with seed %d will take about %s; cells are checked with their symmetry weights",
				english.Plural(plan.Sampled, "record", ""), english.Plural(plan.Cells, "cell", ""), plan.Seed, words.Duration(plan.Time))
		}
	}
	plan, err := bitsolve.AuditFiles(ctx, args, opts)
	bar.Clear()
	if err != nil {
		return err
	}
	verdict := fmt.Sprintf("no fault found for n = %d: %d of %s counted again (%.3g%% of the file's work), %s checked by backtracking",
		plan.N, plan.Sampled, english.Plural(plan.Records, "record", ""), 100*plan.Work, english.Plural(plan.Cells, "cell", ""))
	if c.seedFromSubtotals {
		verdict += fmt.Sprintf("; the seed %d is the first 48 bits of the subtotals' SHA-256, %s", plan.Seed, plan.SubtotalsSHA256)
	}
	return c.Answer(struct {
		N       int     `json:"n"`
		Sampled int     `json:"records_sampled"`
		Records int     `json:"records"`
		Work    float64 `json:"work_sampled"`
		Cells   int     `json:"cells"`
		Seed    uint64  `json:"seed"`
		Hash    string  `json:"subtotals_sha256,omitempty"`
	}{plan.N, plan.Sampled, plan.Records, plan.Work, plan.Cells, plan.Seed, plan.SubtotalsSHA256}, verdict)
}
