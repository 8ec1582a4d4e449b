package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type estimateAnswer struct {
	N             int     `json:"n"`
	Estimate      string  `json:"estimate"`
	RelativeError float64 `json:"relative_error"`
	Unique        bool    `json:"unique,omitempty"`
	forecast
}

type forecast struct {
	Seconds     float64 `json:"seconds"`
	MemoryBytes int64   `json:"memory_bytes"`
	CoreHours   float64 `json:"core_hours"`
	setup
}

func (c *countCommand) forecast(e bitsolve.Estimate) forecast {
	return forecast{e.Time.Seconds(), e.Memory, e.CoreHours, c.setup(bitsolve.EngineSplit, c.threadCount())}
}

func (c *countCommand) estimateAnswer(n int, e bitsolve.Estimate) (answer estimateAnswer, solutions string) {
	return estimateAnswer{n, e.Solutions.String(), e.RelativeError, c.unique, c.forecast(e)},
		fmt.Sprintf("about %.4g ± %.1f%% solutions", new(big.Float).SetInt(e.Solutions), 100*e.RelativeError)
}

func (c *countCommand) printEstimate(ctx context.Context, cmd *cobra.Command, n int, prefix string) error {
	if c.machines > 0 {
		return c.printClusterEstimate(ctx, cmd, n, prefix)
	}
	opts := c.options(cmd, new(progressBar))
	e, err := bitsolve.EstimateCount(ctx, n, opts)
	if err != nil {
		return err
	}
	answer, solutions := c.estimateAnswer(n, e)
	return c.printForecast(cmd, n, e, opts.Memory, answer, prefix+solutions+"; ")
}

func (c *countCommand) printShardEstimate(ctx context.Context, cmd *cobra.Command, n int) error {
	opts, shard := c.options(cmd, new(progressBar)), bitsolve.Shard(c.shard)
	e, err := bitsolve.EstimateShard(ctx, n, shard, opts)
	if err != nil {
		return err
	}
	return c.printForecast(cmd, n, e, opts.Memory, struct {
		N     int    `json:"n"`
		Shard string `json:"shard"`
		forecast
	}{n, shard.String(), c.forecast(e)}, fmt.Sprintf("shard %s of n = %d: ", shard, n))
}

// printForecast leaves the core-hours to a note, since programs may read the line as it is.
func (c *countCommand) printForecast(cmd *cobra.Command, n int, e bitsolve.Estimate, budget int64, object any, prefix string) error {
	if e.Memory > budget {
		c.notef(cmd, "n = %d needs more than the budget of %s, so its time is extrapolated", n, humanize.IBytes(uint64(budget)))
	}
	err := c.answer(cmd, object, fmt.Sprintf("%sabout %s and at most %s on %s",
		prefix, roughly(e.Time), humanize.IBytes(uint64(e.Memory)), english.Plural(c.threadCount(), "thread", "")))
	if !c.json {
		c.notef(cmd, "that is about %s", coreHours(e.CoreHours))
	}
	return err
}

// budgetShare of a job's memory is the budget that scripts/slurm-count.sh gives to its count.
const budgetShare = 0.85

func (c *countCommand) printClusterEstimate(ctx context.Context, cmd *cobra.Command, n int, prefix string) error {
	opts := c.options(cmd, new(progressBar))
	opts.Memory = int64(c.memory)
	e, shards, err := bitsolve.EstimateCluster(ctx, n, int(c.machines), opts)
	if err != nil {
		return err
	}
	answer, solutions := c.estimateAnswer(n, e)
	const mebi, gibi = 1 << 20, 1 << 30
	request := int64(math.Ceil(float64(e.Memory) / budgetShare / gibi))
	return c.answer(cmd, struct {
		estimateAnswer
		Machines int   `json:"machines"`
		Shards   int   `json:"shards"`
		Request  int64 `json:"request_bytes"`
	}{answer, int(c.machines), shards, request * gibi},
		fmt.Sprintf("%s%s; about %s\non %s with %s each: about %s, in %s; ask for %d GiB on each, and give --memory %dMiB",
			prefix, solutions, coreHours(e.CoreHours), english.Plural(shards, "machine", ""), english.Plural(c.threadCount(), "thread", ""),
			roughly(e.Time), english.Plural(shards, "shard", ""), request, (e.Memory+mebi-1)/mebi))
}

// coreHours writes two or three figures.
func coreHours(hours float64) string {
	if hours >= 10 {
		return humanize.Comma(int64(math.Round(hours))) + " core-hours"
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", hours), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " core-hours"
}
