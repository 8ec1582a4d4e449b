package main

import (
	"context"
	"fmt"
	"math/big"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

func (c *countCommand) printEstimate(ctx context.Context, cmd *cobra.Command, n int, prefix string) error {
	opts := c.options(cmd, new(progressBar))
	e, err := bitsolve.EstimateCount(ctx, n, opts)
	if err != nil {
		return err
	}
	if e.Memory > opts.Memory {
		c.notef(cmd, "n = %d needs more than the budget of %s, so its time is extrapolated", n, humanize.IBytes(uint64(opts.Memory)))
	}
	return c.answer(cmd, struct {
		N             int     `json:"n"`
		Estimate      string  `json:"estimate"`
		RelativeError float64 `json:"relative_error"`
		Unique        bool    `json:"unique,omitempty"`
		Seconds       float64 `json:"seconds"`
		MemoryBytes   int64   `json:"memory_bytes"`
		Threads       int     `json:"threads"`
	}{n, e.Solutions.String(), e.RelativeError, c.unique, e.Time.Seconds(), e.Memory, c.threadCount()},
		fmt.Sprintf("%sabout %.4g ± %.1f%% solutions; about %s and at most %s on %s", prefix, new(big.Float).SetInt(e.Solutions),
			100*e.RelativeError, roughly(e.Time), humanize.IBytes(uint64(e.Memory)), english.Plural(c.threadCount(), "thread", "")))
}
