package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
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
		RunE: c.run,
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
	Checked     []string `json:"checked,omitempty"`
	Confirmed   int      `json:"records_confirmed"`
	Unconfirmed []string `json:"unconfirmed_shards,omitempty"`
}

func (c *mergeCommand) run(cmd *cobra.Command, paths []string) error {
	if err := cmp.Or(needFileName(cmd, "output"), needFileName(cmd, "report"), c.protectCheckpoints(paths)); err != nil {
		return err
	}
	merged, err := bitsolve.Merge(cmd.Context(), paths, bitsolve.MergeOptions{Output: c.output})
	if merged.Warning != nil {
		cmd.PrintErrln("nqueens:", merged.Warning)
	}
	// Even under --quiet: no total may rest on a recount without a word.
	cmd.PrintErr(describeDisputes(merged.Evidence))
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
		return unconfirmed(merged)
	case merged.Count == nil:
		return c.incomplete(cmd, answer, merged.Missing)
	}
	answer.Count = merged.Count.String()
	if c.check {
		if answer.Checked, err = checkCount(cmd.Context(), merged.N, false, merged.Count); err != nil {
			return err
		}
		c.notef(cmd, "n = %d: %s", merged.N, describeChecks(answer.Checked))
	}
	if c.report != "" {
		paper := report{MergeReport: merged, Files: paths, Compared: c.check, Agreed: answer.Checked, Version: buildVersion()}
		if err := writeWhole(cmd.Context(), c.report, paper.write); err != nil {
			return err
		}
	}
	return c.answer(cmd, answer, answer.Count)
}

// protectCheckpoints catches "--report *.ckpt", in which the shell gives the flag the first of them.
func (c *mergeCommand) protectCheckpoints(paths []string) error {
	if c.report == "" {
		return nil
	}
	if _, err := bitsolve.Status(context.Background(), []string{c.report}); err == nil || slices.Contains(paths, c.report) || c.output != "" && filepath.Clean(c.report) == filepath.Clean(c.output) {
		return fmt.Errorf("--report would replace the checkpoint %s", c.report)
	}
	return nil
}

func (c *mergeCommand) incomplete(cmd *cobra.Command, answer mergeAnswer, missing []bitsolve.Shard) error {
	if c.json {
		if err := c.answer(cmd, answer, ""); err != nil {
			return err
		}
	}
	message := fmt.Sprintf("n = %d is %s done (%d of %d records)", answer.N, percent(min(answer.Done, 0.9995)), answer.RecordsDone, answer.Records)
	if missing[0].Of > 1 {
		message += "; shards missing or unfinished: " + listShards(missing)
	}
	return withExit(exitNoAnswer, errors.New(message))
}

func unconfirmed(merged bitsolve.MergeReport) error {
	message := fmt.Sprintf("n = %d has %d of %d records confirmed; shards to count again, or to finish counting again: %s",
		merged.N, merged.Evidence.Confirmed.Records, merged.Records, listShards(merged.Unconfirmed))
	if merged.Missing != nil {
		message += "; not yet counted even once: " + listShards(merged.Missing)
	}
	return withExit(exitNoAnswer, errors.New(message))
}

func shardNames(shards []bitsolve.Shard) (names []string) {
	for _, shard := range shards {
		names = append(names, shard.String())
	}
	return names
}

// listShards writes runs of more than three shards as "4/64 to 9/64".
func listShards(shards []bitsolve.Shard) string {
	var parts []string
	for len(shards) > 0 {
		run := 1
		for run < len(shards) && shards[run].Index == shards[0].Index+run {
			run++
		}
		if run > 3 {
			parts, shards = append(parts, fmt.Sprintf("%s to %s", shards[0], shards[run-1])), shards[run:]
		} else {
			parts, shards = append(parts, shards[0].String()), shards[1:]
		}
	}
	return strings.Join(parts, ", ")
}
