package main

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/cmd/nqueens/internal/report"
)

type recountCommand struct{ countingFlags }

func newRecountCommand() *cobra.Command {
	c := new(recountCommand)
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
		RunE: withFiles(c.run),
	}
	cmd.Flags().StringVarP(&c.checkpoint, "output", "o", "", "gather the work and the recount in the checkpoint `FILE`")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	c.addCheckpointEvery(cmd)
	c.addKernel(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *recountCommand) run(cmd *cobra.Command, paths []string) error {
	ctx := c.start(cmd)
	bar := c.newBar("recount")
	summary, err := bitsolve.Recount(ctx, paths, bar.Follow(c.options()))
	bar.Clear()
	if err != nil {
		return err
	}
	if err := c.Answer(newRecountAnswer(summary), report.Recount(summary)); err != nil || summary.Open() == 0 {
		return err
	}
	return withExit(exitNo, fmt.Errorf("%s still open, as no side has more runs than the others; run the same command on another machine",
		english.Plural(summary.Open(), "dispute is", "disputes are")))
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
			answer.Disputes[i].Claims = append(answer.Disputes[i].Claims, claimJSON{claim.Subtotal.String(), report.Verdict(d, side), claim.Runs, claim.Files})
		}
	}
	return answer
}
