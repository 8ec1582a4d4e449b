package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	output, report, tsv string
	check, twice        bool
	halfTurn            halfTurnFlag
}

func newMergeCommand() *cobra.Command {
	c := new(mergeCommand)
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up checkpoints and shards",
		Long: `Add up the checkpoint files of one count, and print the total if all the work is there.

Work that stands in several files counts once. If work is missing, merge says how
much is done, prints the commands that would finish it, and exits 3. If files disagree,
it lists every such record, for "nqueens recount" to settle.

A total that lacks the divisibility that symmetry demands, or is far from an estimate,
is refused with exit code 1. Records that are far out of line are named.

A record is confirmed when two different runs agree on it. With --twice, merge prints
nothing unless all are: it exits 3 and names the shards to count, or 1 if any disagree.`,
		Example: `  nqueens merge q25/*.ckpt
  nqueens merge q25/*.ckpt -o all.ckpt   # "count 25 --checkpoint all.ckpt" does the rest
  nqueens merge first/*.ckpt second/*.ckpt --twice --report q25.md --tsv q25.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: withFiles(c.run),
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "gather the work in the checkpoint `FILE`, even if some is missing")
	cmd.Flags().BoolVar(&c.check, "check", false, "compare with the published count and, for small n, the reference engine")
	cmd.Flags().BoolVar(&c.twice, "twice", false, "print the total only if two different runs agree on every record")
	cmd.Flags().StringVar(&c.report, "report", "", "once there is a total, write it and its evidence to `FILE`, in Markdown")
	cmd.Flags().StringVar(&c.tsv, "tsv", "", "once there is a total, write the subtotals to `FILE`, as tab-separated values")
	c.halfTurn.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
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
	Confirmed     int      `json:"records_confirmed"`
	Unconfirmed   []string `json:"unconfirmed_shards,omitempty"`
	Unique        string   `json:"unique_count,omitempty"`
	HalfTurnGiven bool     `json:"half_turn_given,omitempty"`
	Outliers      []string `json:"records_out_of_line,omitempty"`
	report.Commands
}

func (c *mergeCommand) run(cmd *cobra.Command, paths []string) error {
	ctx := c.start(cmd)
	reportFile, tsvFile := stream.Output{Flag: "report", Path: c.report}, stream.Output{Flag: "tsv", Path: c.tsv}
	c.Protect(stream.Checkpoint, paths...)
	if c.output != "" {
		c.Protect(stream.Checkpoint, c.output)
	}
	if err := cmp.Or(c.Check(reportFile), c.Check(tsvFile)); err != nil {
		return err
	}
	paper := report.Report{Files: paths, Output: c.output, Compared: c.check, Version: buildVersion()}
	if _, err := os.Stat(c.output); err == nil && !slices.Contains(paths, c.output) {
		paper.Files = append(slices.Clone(paths), c.output) // the work that is already there counts too
	}
	merged, err := c.merge(ctx, paths)
	if err != nil {
		return err
	}
	answer := newMergeAnswer(merged)
	if merged.Count == nil || c.twice && merged.Unconfirmed != nil {
		return c.refuseUnfinished(merged, answer, paths[0])
	}
	paper.HalfTurnGiven = c.halfTurn.isTrusted(merged.N)
	if merged.Checks.Symmetry, err = c.halfTurn.check(ctx, &c.commonFlags, merged.N, merged.Count, merged.Checks.Symmetry); err != nil {
		return err
	}
	if answer.Count = merged.Count.String(); merged.Checks.Symmetry != nil {
		answer.Unique, answer.HalfTurnGiven = merged.Checks.Symmetry.Unique.String(), paper.HalfTurnGiven
	}
	if c.check {
		if answer.Checks, err = grade.Count(ctx, merged.N, false, merged.Count); err != nil {
			return err
		}
		if err := compareHalfTurn(merged.N, merged.Checks.Symmetry); err != nil {
			return err
		}
		c.Notef("n = %d: %s", merged.N, answer.Checks)
	}
	if paper.MergeReport, paper.Comparison = merged, answer.Checks; c.report != "" {
		err = c.Write(ctx, reportFile, paper.Write)
		c.Protect(stream.Report, c.report) // --tsv may be another name of that file
	}
	if err == nil && c.tsv != "" {
		err = c.Write(ctx, tsvFile, func(out io.Writer) error { _, err := io.WriteString(out, merged.Subtotals); return err })
	}
	if err != nil {
		return err
	}
	return c.Answer(answer, answer.Count)
}

// merge lists whatever casts doubt on the files, and adds to an error what to do about it.
func (c *mergeCommand) merge(ctx context.Context, paths []string) (bitsolve.MergeReport, error) {
	merged, err := bitsolve.Merge(ctx, paths, bitsolve.MergeOptions{Output: c.output, Threads: int(c.threads)})
	if merged.Warning != nil {
		fmt.Fprintln(c.Err, "nqueens:", merged.Warning)
	}
	// These are listed even under --quiet, so that nobody misses that a total rests on a recount or a doubtful record.
	fmt.Fprint(c.Err, report.Disputes(merged.Evidence), report.Outliers(merged))
	switch {
	case errors.Is(err, bitsolve.ErrDisputed):
		if err = pointToRecount(err); c.twice {
			err = withExit(exitNo, err)
		}
	case errors.Is(err, bitsolve.ErrWrongCount) && merged.Unconfirmed != nil:
		c.printCommands(report.NewCommands(merged.N, merged.Tasks, paths[0]))
		err = fmt.Errorf("%w; a second count would show which record is wrong", err)
	}
	return merged, err
}

// pointToRecount adds to the error for files that disagree.
func pointToRecount(err error) error {
	if errors.Is(err, bitsolve.ErrDisputed) {
		return fmt.Errorf("%w; to settle that, run: nqueens recount FILE... -o OUTPUT", err)
	}
	return err
}

func newMergeAnswer(merged bitsolve.MergeReport) mergeAnswer {
	answer := mergeAnswer{
		N: merged.N, Done: merged.Done, RecordsDone: merged.RecordsDone, Records: merged.Records, Missing: shardNames(merged.Missing),
		Confirmed: merged.Evidence.Confirmed.Records, Unconfirmed: shardNames(merged.Unconfirmed),
	}
	for _, outlier := range merged.Outliers {
		answer.Outliers = append(answer.Outliers, outlier.Record)
	}
	return answer
}

// refuseUnfinished says what is left to do, in place of a total.
func (c *mergeCommand) refuseUnfinished(merged bitsolve.MergeReport, answer mergeAnswer, firstFile string) (err error) {
	commands := report.NewCommands(merged.N, merged.Tasks, firstFile)
	if c.twice {
		c.printCommands(commands)
		return withExit(exitNoAnswer, errors.New(report.Unconfirmed(merged)))
	}
	if answer.Finish = commands.Finish; c.JSON {
		err = c.Answer(answer, "")
	} else {
		c.printCommands(answer.Commands)
	}
	return cmp.Or(err, withExit(exitNoAnswer, errors.New(report.Incomplete(merged))))
}

func (c *mergeCommand) printCommands(commands report.Commands) {
	if !c.Quiet {
		fmt.Fprint(c.Err, commands)
	}
}

func shardNames(shards []bitsolve.Shard) (names []string) {
	for _, shard := range shards {
		names = append(names, shard.String())
	}
	return names
}
