package main

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/words"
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
	return forecast{e.Time.Seconds(), e.Memory, e.CoreHours, c.setup(bitsolve.EngineSplit)}
}

func (c *countCommand) estimateAnswer(n int, e bitsolve.Estimate) (answer estimateAnswer, solutions string) {
	return estimateAnswer{n, e.Solutions.String(), e.RelativeError, c.unique, c.forecast(e)},
		fmt.Sprintf("about %.4g ± %.1f%% solutions", new(big.Float).SetInt(e.Solutions), 100*e.RelativeError)
}

// estimateOptions returns the options of a forecast, which has warnings to show but no progress.
func (c *countCommand) estimateOptions() bitsolve.CountOptions {
	return c.optionsFor(progress.NewBar(&c.Env, ""))
}

func (c *countCommand) printEstimate(ctx context.Context, n int, prefix string) error {
	if c.machines > 0 {
		return c.printClusterEstimate(ctx, n, prefix)
	}
	opts := c.estimateOptions()
	e, err := bitsolve.EstimateCount(ctx, n, opts)
	if err != nil {
		return err
	}
	answer, solutions := c.estimateAnswer(n, e)
	return c.printForecast(n, e, opts.Memory, answer, prefix+solutions+"; ")
}

func (c *countCommand) printShardEstimate(ctx context.Context, n int) error {
	opts, shard := c.estimateOptions(), bitsolve.Shard(c.shard)
	e, err := bitsolve.EstimateShard(ctx, n, shard, opts)
	if err != nil {
		return err
	}
	return c.printForecast(n, e, opts.Memory, struct {
		N     int    `json:"n"`
		Shard string `json:"shard"`
		forecast
	}{n, shard.String(), c.forecast(e)}, fmt.Sprintf("shard %s of n = %d: ", shard, n))
}

// printForecast writes the core-hours to standard error, because programs parse the line on standard output
// and it must not change.
func (c *countCommand) printForecast(n int, e bitsolve.Estimate, budget int64, object any, prefix string) error {
	if e.Memory > budget {
		c.Notef("n = %d needs more than the budget of %s, so its time is extrapolated", n, humanize.IBytes(uint64(budget)))
	}
	err := c.Answer(object, fmt.Sprintf("%sabout %s and at most %s on %s",
		prefix, words.Duration(e.Time), humanize.IBytes(uint64(e.Memory)), english.Plural(c.threadCount(), "thread", "")))
	if !c.JSON {
		c.Notef("that is about %s", words.CoreHours(e.CoreHours))
	}
	return err
}

// budgetShare of a job's memory is the budget that scripts/slurm-count.sh gives to its count.
const budgetShare = 0.85

func (c *countCommand) printClusterEstimate(ctx context.Context, n int, prefix string) error {
	opts := c.estimateOptions()
	opts.Memory = int64(c.memory)
	e, shards, err := bitsolve.EstimateCluster(ctx, n, int(c.machines), opts)
	if err != nil {
		return err
	}
	answer, solutions := c.estimateAnswer(n, e)
	const mebi, gibi = 1 << 20, 1 << 30
	request := int64(math.Ceil(float64(e.Memory) / budgetShare / gibi))
	return c.Answer(struct {
		estimateAnswer
		Machines int   `json:"machines"`
		Shards   int   `json:"shards"`
		Request  int64 `json:"request_bytes"`
	}{answer, int(c.machines), shards, request * gibi},
		fmt.Sprintf("%s%s; about %s\non %s with %s each: about %s, in %s; ask for %d GiB on each, and give --memory %dMiB",
			prefix, solutions, words.CoreHours(e.CoreHours), english.Plural(shards, "machine", ""), english.Plural(c.threadCount(), "thread", ""),
			words.Duration(e.Time), english.Plural(shards, "shard", ""), request, (e.Memory+mebi-1)/mebi))
}
