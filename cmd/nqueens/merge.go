package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type mergeCommand struct {
	commonFlags
	output string
	check  bool
}

func newMergeCommand() *cobra.Command {
	c := new(mergeCommand)
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up checkpoints and shards",
		Long: `Add up the checkpoint files of one count, and print the total if all the work is there.

Work that stands in several files counts once; files that disagree are refused.
If work is missing, merge says how much is done, names the missing shards and
exits 3. It only reads its files, so it also shows the progress of a running count.`,
		Example: `  nqueens merge q25/*.ckpt
  nqueens merge q25/*.ckpt -o all.ckpt   # "count 25 --checkpoint all.ckpt" does the rest`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "gather the work in the checkpoint `FILE`, even if some is missing")
	cmd.Flags().BoolVar(&c.check, "check", false, "compare with the published count and, for small n, the reference engine")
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
}

func (c *mergeCommand) run(cmd *cobra.Command, paths []string) error {
	if cmd.Flags().Changed("output") && (c.output == "" || c.output == "-") {
		return errors.New("--output needs a file name")
	}
	report, err := bitsolve.Merge(cmd.Context(), paths, bitsolve.MergeOptions{Output: c.output})
	if err != nil {
		return err
	}
	answer := mergeAnswer{N: report.N, Done: report.Done, RecordsDone: report.RecordsDone, Records: report.Records}
	if report.Count == nil {
		return c.incomplete(cmd, answer, report.Missing)
	}
	answer.Count = report.Count.String()
	if c.check {
		if answer.Checked, err = checkCount(cmd.Context(), report.N, false, report.Count); err != nil {
			return err
		}
		c.notef(cmd, "n = %d: %s", report.N, describeChecks(answer.Checked))
	}
	return c.answer(cmd, answer, answer.Count)
}

func (c *mergeCommand) incomplete(cmd *cobra.Command, answer mergeAnswer, missing []bitsolve.Shard) error {
	for _, shard := range missing {
		answer.Missing = append(answer.Missing, shard.String())
	}
	if c.json {
		if err := c.answer(cmd, answer, ""); err != nil {
			return err
		}
	}
	percent := min(math.Floor(1000*answer.Done)/10, 99.9)
	message := fmt.Sprintf("n = %d is %.1f%% done (%d of %d records)", answer.N, percent, answer.RecordsDone, answer.Records)
	if missing[0].Of > 1 {
		message += "; shards missing or unfinished: " + listShards(missing)
	}
	return withExit(exitNoAnswer, errors.New(message))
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
