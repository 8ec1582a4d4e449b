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
	return c.answer(cmd, struct {
		N             int     `json:"n"`
		Estimate      string  `json:"estimate"`
		RelativeError float64 `json:"relative_error"`
		Unique        bool    `json:"unique,omitempty"`
		forecast
	}{n, e.Solutions.String(), e.RelativeError, c.unique, c.forecast(cmd, n, e, opts.Memory)},
		fmt.Sprintf("%sabout %.4g ± %.1f%% solutions; %s", prefix, new(big.Float).SetInt(e.Solutions), 100*e.RelativeError, c.describeForecast(e)))
}

func (c *countCommand) printShardEstimate(ctx context.Context, cmd *cobra.Command, n int) error {
	opts, shard := c.options(cmd, new(progressBar)), bitsolve.Shard(c.shard)
	e, err := bitsolve.EstimateShard(ctx, n, shard, opts)
	if err != nil {
		return err
	}
	return c.answer(cmd, struct {
		N     int    `json:"n"`
		Shard string `json:"shard"`
		forecast
	}{n, shard.String(), c.forecast(cmd, n, e, opts.Memory)}, fmt.Sprintf("shard %s of n = %d: %s", shard, n, c.describeForecast(e)))
}

type forecast struct {
	Seconds     float64 `json:"seconds"`
	MemoryBytes int64   `json:"memory_bytes"`
	setup
}

// forecast also notes a budget that is too small.
func (c *countCommand) forecast(cmd *cobra.Command, n int, e bitsolve.Estimate, budget int64) forecast {
	if e.Memory > budget {
		c.notef(cmd, "n = %d needs more than the budget of %s, so its time is extrapolated", n, humanize.IBytes(uint64(budget)))
	}
	return forecast{e.Time.Seconds(), e.Memory, c.setup(bitsolve.EngineSplit)}
}

func (c *countCommand) describeForecast(e bitsolve.Estimate) string {
	return fmt.Sprintf("about %s and at most %s on %s", roughly(e.Time), humanize.IBytes(uint64(e.Memory)), english.Plural(c.threadCount(), "thread", ""))
}
