package main

import (
	"context"
	"fmt"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/reach"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

const scalingRow = "%7v  %9v  %9v  %10v"

// scale is reach --scaling. It returns the chart of what it has printed.
func (c *reachCommand) scale(ctx context.Context) (chart reach.Chart, err error) {
	opts := c.reachOptions()
	size, err := c.sizeToScale(ctx, opts)
	if err != nil {
		return chart, err
	}
	opts.Count.Threads = c.threadCount()
	opts.Count.Warn = func(err error) { c.Notef("nqueens: %v", err) } // a count that is short of memory does not show what the cores give
	var rows []reach.Speedup
	machine := c.machine()
	err = reach.Scale(ctx, &c.Env, opts, size, func(row reach.Speedup) error {
		if rows = append(rows, row); len(rows) == 1 { // no sooner, as the first run may be refused
			if err := c.printUnlessJSON(fmt.Sprintf(scalingRow, "threads", "time", "speed-up", "efficiency")); err != nil {
				return err
			}
		}
		return c.Answer(struct {
			reach.Speedup
			Task   reach.Task      `json:"task"`
			CPU    string          `json:"cpu"`
			Engine bitsolve.Engine `json:"engine,omitempty"`
			Kernel string          `json:"kernel,omitempty"`
		}{row, c.task, machine.CPU, machine.Engine, machine.Kernel},
			fmt.Sprintf(scalingRow, row.Threads, words.Seconds(row.Seconds), fmt.Sprintf("%.2f×", row.Factor), fmt.Sprintf("%.0f%%", 100*row.Efficiency)))
	})
	if err != nil {
		return chart, err
	}
	return reach.ScalingChart(c.task, rows), c.printUnlessJSON(fmt.Sprintf("\nTask %s, n = %d\n%s", c.task, size.N, machine))
}

// sizeToScale returns the size that --size names, or else the largest that one thread finishes within the budget.
func (c *reachCommand) sizeToScale(ctx context.Context, opts reach.Options) (size reach.Timing, err error) {
	if size.N = int(c.size); size.N > opts.MaxN() {
		return size, fmt.Errorf("--size must be from 1 to %d for task %s, not %d", opts.MaxN(), c.task, size.N)
	} else if size.N > 0 {
		return size, nil
	}
	c.Notef("finding the largest n that fits in %s on one thread; --size names one", words.Duration(opts.Budget))
	if size, err = reach.LargestOnOneThread(ctx, &c.Env, opts); err == nil && size.N == 0 {
		err = c.nothingFits()
	}
	return size, err
}
