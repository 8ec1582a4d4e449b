package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
)

type recountCommand struct {
	commonFlags
	splitFlags
	output          string
	checkpointEvery positiveDuration
	memory          memoryFlag
}

func newRecountCommand() *cobra.Command {
	c := &recountCommand{checkpointEvery: positiveDuration(30 * time.Second)}
	cmd := &cobra.Command{
		Use:   "recount FILE... -o OUTPUT",
		Short: "Count the records on which checkpoints disagree, and show which was wrong",
		Long: `Count just the records on which some checkpoints disagree, under both tunings,
and show which side was wrong. Run it on a machine that you trust.

OUTPUT receives all the work of the files, the wrong subtotals too, and the recount.
Merge it alone or beside them. The same command resumes a recount that was stopped.
The exit code is 1 if a dispute is still open: then recount on another machine.`,
		Example: `  nqueens recount first/*.ckpt second/*.ckpt -o all.ckpt
  nqueens merge all.ckpt --twice`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "gather the work and the recount in the checkpoint `FILE`")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.Flags().Var(&c.checkpointEvery, "checkpoint-every", "time between saves")
	c.addKernel(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *recountCommand) run(cmd *cobra.Command, paths []string) error {
	if err := needFileName(cmd, "output"); err != nil {
		return err
	}
	ctx, cancel := c.context(cmd)
	defer cancel()
	bar := newLoggingBar(cmd, c.quiet, "recount", fmt.Sprintf("on %s, saving to %q", english.Plural(c.threadCount(), "thread", ""), c.output))
	summary, err := bitsolve.Recount(ctx, paths, bitsolve.CountOptions{
		Kernel: c.kernel, Threads: int(c.threads), Memory: c.memory.enforce(), Checkpoint: c.output, CheckpointEvery: time.Duration(c.checkpointEvery),
		Progress: bar.update, Warn: func(err error) { bar.warn(cmd, c.quiet, err) },
	})
	bar.clear()
	if err != nil {
		return err
	}
	if err := c.answer(cmd, newRecountAnswer(summary), describeRecount(summary)); err != nil || summary.Open() == 0 {
		return err
	}
	return withExit(exitNo, fmt.Errorf("%s still open, as no side has more runs than the others; run the same command on another machine",
		english.Plural(summary.Open(), "dispute is", "disputes are")))
}

func describeRecount(s evidence.Summary) string {
	if len(s.Disputes) == 0 {
		return "the files agree, so there was nothing to count again"
	}
	var text strings.Builder
	text.WriteString(describeDisputes(s))
	for _, run := range s.Runs {
		if run.Overruled > 0 {
			fmt.Fprintf(&text, "%s was wrong on %d of its %s\n", describeRun(run.Run), run.Overruled, english.Plural(run.Records, "record", ""))
		}
	}
	fmt.Fprintf(&text, "%d of %s settled", len(s.Disputes)-s.Open(), english.Plural(len(s.Disputes), "dispute", ""))
	return text.String()
}

type recountAnswer struct {
	Open     int           `json:"disputes_open"`
	Disputes []disputeJSON `json:"disputes"`
}

type disputeJSON struct {
	Record string      `json:"record"`
	Claims []claimJSON `json:"claims"`
}

type claimJSON struct {
	Subtotal string   `json:"subtotal"`
	Verdict  string   `json:"verdict,omitempty"`
	Runs     []string `json:"runs"`
	Files    []string `json:"files"`
}

func newRecountAnswer(s evidence.Summary) recountAnswer {
	answer := recountAnswer{Open: s.Open(), Disputes: make([]disputeJSON, len(s.Disputes))}
	for i, d := range s.Disputes {
		answer.Disputes[i].Record = d.Record
		for side, claim := range d.Claims {
			answer.Disputes[i].Claims = append(answer.Disputes[i].Claims, claimJSON{claim.Subtotal.String(), verdictOn(d, side, ""), claim.Runs, claim.Files})
		}
	}
	return answer
}
