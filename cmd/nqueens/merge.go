package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/report"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

type mergeCommand struct {
	commonFlags
	output, report string
	check, twice   bool
}

func newMergeCommand() *cobra.Command {
	c := new(mergeCommand)
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up checkpoints and shards",
		Long: `Add up the checkpoint files of one count, and print the total if all the work is there.

Work that stands in several files counts once. If work is missing, merge says how
much is done, names the missing shards and exits 3. If files disagree, it lists
every such record, for "nqueens recount" to settle.

A record is confirmed when two different runs agree on it. With --twice, merge prints
nothing unless all are: it exits 3 and names the shards to count, or 1 if any disagree.`,
		Example: `  nqueens merge q25/*.ckpt
  nqueens merge q25/*.ckpt -o all.ckpt   # "count 25 --checkpoint all.ckpt" does the rest
  nqueens merge first/*.ckpt second/*.ckpt --twice --report q25.md`,
		Args: cobra.MinimumNArgs(1),
		RunE: withFiles(c.run),
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "gather the work in the checkpoint `FILE`, even if some is missing")
	cmd.Flags().BoolVar(&c.check, "check", false, "compare with the published count and, for small n, the reference engine")
	cmd.Flags().BoolVar(&c.twice, "twice", false, "print the total only if two different runs agree on every record")
	cmd.Flags().StringVar(&c.report, "report", "", "once there is a total, write it and its evidence to `FILE`, in Markdown")
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

type mergeAnswer struct {
	N           int      `json:"n"`
	Count       string   `json:"count,omitempty"`
	Done        float64  `json:"done"`
	RecordsDone int      `json:"records_done"`
	Records     int      `json:"records"`
	Missing     []string `json:"missing_shards,omitempty"`
	grade.Checks
	Confirmed   int      `json:"records_confirmed"`
	Unconfirmed []string `json:"unconfirmed_shards,omitempty"`
}

func (c *mergeCommand) run(cmd *cobra.Command, paths []string) error {
	ctx := c.start(cmd)
	reportFile := stream.Output{Flag: "report", Path: c.report}
	c.Protect(stream.Checkpoint, paths...)
	if c.output != "" {
		c.Protect(stream.Checkpoint, c.output)
	}
	if err := c.Check(reportFile); err != nil {
		return err
	}
	sources := paths
	if _, err := os.Stat(c.output); err == nil && !slices.Contains(paths, c.output) {
		sources = append(slices.Clone(paths), c.output) // the work that is already there counts too
	}
	merged, err := bitsolve.Merge(ctx, paths, bitsolve.MergeOptions{Output: c.output})
	if merged.Warning != nil {
		cmd.PrintErrln("nqueens:", merged.Warning)
	}
	// Disputes are listed even under --quiet, so that nobody misses that a total rests on a recount.
	cmd.PrintErr(report.Disputes(merged.Evidence))
	if errors.Is(err, bitsolve.ErrDisputed) {
		if err = fmt.Errorf("%w; to settle that, run: nqueens recount FILE... -o OUTPUT", err); c.twice {
			return withExit(exitNo, err)
		}
	}
	if err != nil {
		return err
	}
	answer := mergeAnswer{
		N: merged.N, Done: merged.Done, RecordsDone: merged.RecordsDone, Records: merged.Records, Missing: shardNames(merged.Missing),
		Confirmed: merged.Evidence.Confirmed.Records, Unconfirmed: shardNames(merged.Unconfirmed),
	}
	switch {
	case c.twice && merged.Unconfirmed != nil:
		return withExit(exitNoAnswer, errors.New(report.Unconfirmed(merged)))
	case merged.Count == nil:
		if c.JSON {
			err = c.Answer(answer, "")
		}
		return cmp.Or(err, withExit(exitNoAnswer, errors.New(report.Incomplete(merged))))
	}
	answer.Count = merged.Count.String()
	if c.check {
		if answer.Checks, err = grade.Count(ctx, merged.N, false, merged.Count); err != nil {
			return err
		}
		c.Notef("n = %d: %s", merged.N, answer.Checks)
	}
	if c.report != "" {
		paper := report.Report{MergeReport: merged, Files: sources, Compared: c.check, Checks: answer.Checks, Version: buildVersion()}
		if err := c.Write(ctx, reportFile, paper.Write); err != nil {
			return err
		}
	}
	return c.Answer(answer, answer.Count)
}

func shardNames(shards []bitsolve.Shard) (names []string) {
	for _, shard := range shards {
		names = append(names, shard.String())
	}
	return names
}
