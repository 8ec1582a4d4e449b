package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

// hopeless is how far over the budget a forecast must be for a size to be skipped.
const hopeless = 1.25

// errMissed is a size that did not finish within the budget.
var errMissed = errors.New("missed")

// climb returns the largest size up to which all fit, and what came after it.
func (c *reachCommand) climb(ctx context.Context, cmd *cobra.Command, task reachTask) (summary reachSummary, err error) {
	budget := time.Duration(c.budget)
	var history []timing
	for n := 1; n <= task.maxN && len(summary.Missed) <= c.misses; n = task.next(n) {
		unbroken := summary.Missed == nil
		if unbroken {
			if summary.NextN, summary.ForecastSeconds = n, task.forecast(history, n); summary.ForecastSeconds > max(hopeless*budget.Seconds(), 0.1) {
				break
			}
		}
		count, took, err := c.attempt(ctx, cmd, task, n)
		switch {
		case errors.Is(err, bitsolve.ErrMemory) && n > 1:
			c.notef(cmd, "%v", err)
			return summary, nil
		case errors.Is(err, errMissed):
			summary.ForecastSeconds, summary.Missed = max(summary.ForecastSeconds, budget.Seconds()), append(summary.Missed, n)
			continue
		case err != nil:
			return summary, err
		}
		row := timing{N: n, Seconds: took.Seconds()}
		if unbroken && summary.Seconds >= reliableSeconds {
			row.Growth = row.Seconds / summary.Seconds
		}
		if row, err = c.printRow(cmd, row, count); err != nil {
			return summary, err
		}
		if unbroken {
			summary, history = reachSummary{timing: row}, append(history, row)
		} else {
			summary.AlsoFit = append(summary.AlsoFit, n)
		}
	}
	return summary, nil
}

func (c *reachCommand) attempt(ctx context.Context, cmd *cobra.Command, task reachTask, n int) (count *big.Int, took time.Duration, err error) {
	bar := newProgressBar(cmd, c.quiet, fmt.Sprint("n = ", n))
	defer bar.clear()
	attempt, cancel := context.WithTimeout(ctx, time.Duration(c.budget))
	defer cancel()
	count, err = task.run(attempt, n, bar)
	switch took = time.Since(bar.began); {
	case ctx.Err() != nil:
		return nil, took, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded), err == nil && took > time.Duration(c.budget):
		return nil, took, errMissed
	}
	return count, took, err
}

// printRow checks the count, unless that is nil, and returns the row with it.
func (c *reachCommand) printRow(cmd *cobra.Command, row timing, count *big.Int) (timing, error) {
	if count != nil {
		if _, err := checkPublished(row.N, false, count); err != nil {
			return row, err
		}
		row.Count = count.String()
	}
	growth := ""
	if row.Growth > 0 {
		growth = fmt.Sprintf("%.1f×", row.Growth)
	}
	line := fmt.Sprintf(reachRow, row.N, cmp.Or(row.Count, "-"), roughly(time.Duration(row.Seconds*float64(time.Second))), growth)
	return row, c.answer(cmd, row, strings.TrimRight(line, " "))
}
