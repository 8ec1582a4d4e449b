package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type reachCommand struct {
	commonFlags
	budget positiveDuration
	task   taskName
	engine bitsolve.Engine
	splitFlags
	memory memoryFlag
}

func newReachCommand() *cobra.Command {
	c := &reachCommand{budget: positiveDuration(time.Minute), task: taskCount, engine: bitsolve.EngineAuto}
	cmd := &cobra.Command{
		Use:   "reach",
		Short: "Find how large an n fits in a minute",
		Long: `Time a task for ever larger n, and report the largest that fits the budget.

  count   count all solutions, checked against the published count
  list    write all solutions as text, to nowhere; their number is checked
  first   find the lexicographically first solution, and verify it
  one     write any one solution as text, to nowhere; n goes 1, 2, 5, 10, ...

The budget is for each n. A size that plainly cannot fit is not started.`,
		Example: `  nqueens reach
  nqueens reach --budget 5s --engine backtrack
  nqueens reach --task one --json`,
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	cmd.Flags().Var(&c.budget, "budget", "time allowed for each n")
	addChoice(cmd, &c.task, "task", "what to time", taskCount, taskList, taskFirst, taskOne)
	addChoice(cmd, &c.engine, "engine", "how to count", bitsolve.Engines()...)
	c.addKernel(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

// A timing is one finished size.
type timing struct {
	N       int     `json:"n"`
	Count   string  `json:"count,omitempty"`
	Seconds float64 `json:"seconds"`
	Growth  float64 `json:"growth,omitempty"` // of the time, since the size before
}

// reachSummary is the last line of --json.
type reachSummary struct {
	timing
	Task            taskName        `json:"task"`
	BudgetSeconds   float64         `json:"budget_seconds"`
	NextN           int             `json:"next_n,omitempty"`
	ForecastSeconds float64         `json:"forecast_seconds,omitempty"`
	CPU             string          `json:"cpu"`
	Threads         int             `json:"threads"`
	Engine          bitsolve.Engine `json:"engine,omitempty"`
	Kernel          string          `json:"kernel,omitempty"`
}

const reachRow = "%13v  %19v  %9v  %7v"

func (c *reachCommand) run(cmd *cobra.Command, _ []string) error {
	if c.task != taskCount {
		if err := refuseFlags(cmd, "to task "+string(c.task), "engine", "kernel", "memory"); err != nil {
			return err
		}
	}
	ctx, cancel := c.context(cmd)
	defer cancel()
	if !c.json {
		if err := c.answer(cmd, nil, fmt.Sprintf(reachRow, "n", "count", "time", "growth")); err != nil {
			return err
		}
	}
	summary, err := c.climb(ctx, cmd, c.newTask())
	if err != nil {
		return err
	}
	if summary.N == 0 {
		return withExit(exitNoAnswer, fmt.Errorf("not even n = 1 fits in %s", c.budget.String()))
	}
	return c.conclude(cmd, summary)
}

// hopeless is how far over the budget a forecast must be for a size to be skipped.
const hopeless = 1.25

func (c *reachCommand) climb(ctx context.Context, cmd *cobra.Command, task reachTask) (summary reachSummary, err error) {
	budget := time.Duration(c.budget)
	var history []timing
	for n := 1; n <= task.maxN; n = task.next(n) {
		summary.NextN, summary.ForecastSeconds = n, task.forecast(history, n)
		if summary.ForecastSeconds > max(hopeless*budget.Seconds(), 0.1) {
			return summary, nil
		}
		bar := newProgressBar(cmd, c.quiet, fmt.Sprint("n = ", n))
		attempt, cancel := context.WithTimeout(ctx, budget)
		count, err := task.run(attempt, n, bar)
		took := time.Since(bar.began)
		cancel()
		bar.clear()
		switch {
		case ctx.Err() != nil:
			return summary, ctx.Err()
		case errors.Is(err, bitsolve.ErrMemory) && n > 1:
			c.notef(cmd, "%v", err)
			return summary, nil
		case errors.Is(err, context.DeadlineExceeded), err == nil && took > budget:
			summary.ForecastSeconds = max(summary.ForecastSeconds, budget.Seconds())
			return summary, nil
		case err != nil:
			return summary, err
		}

		row, growth := timing{N: n, Seconds: took.Seconds()}, ""
		if count != nil {
			if _, err := checkPublished(n, false, count); err != nil {
				return summary, err
			}
			row.Count = count.String()
		}
		if summary.Seconds >= reliableSeconds {
			row.Growth = row.Seconds / summary.Seconds
			growth = fmt.Sprintf("%.1f×", row.Growth)
		}
		line := fmt.Sprintf(reachRow, n, cmp.Or(row.Count, "-"), roughly(took), growth)
		if err := c.answer(cmd, row, strings.TrimRight(line, " ")); err != nil {
			return summary, err
		}
		summary, history = reachSummary{timing: row}, append(history, row)
	}
	return summary, nil
}

func (c *reachCommand) conclude(cmd *cobra.Command, s reachSummary) error {
	budget := time.Duration(c.budget)
	s.Task, s.BudgetSeconds = c.task, budget.Seconds()
	used := c.setup(c.engine, c.threadCount())
	if s.CPU, s.Threads = cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), used.Threads; c.task == taskOne {
		s.Threads = 1
	}
	machine := s.CPU + ", " + english.Plural(s.Threads, "thread", "")
	if c.task == taskCount {
		s.Engine, s.Kernel = used.Engine, used.Kernel
		if machine += fmt.Sprintf(", %s engine", s.Engine); s.Kernel != "" {
			machine += fmt.Sprintf(", %s kernel", s.Kernel)
		}
	}
	next := "That is the largest n that this task takes."
	switch {
	case s.NextN != 0 && s.ForecastSeconds <= s.BudgetSeconds:
		next = fmt.Sprintf("n = %d did not finish; forecast: over %s.", s.NextN, roughly(budget))
	case s.NextN != 0:
		next = fmt.Sprintf("Forecast for n = %d: about %s.", s.NextN, roughly(time.Duration(s.ForecastSeconds*float64(time.Second))))
	}
	return c.answer(cmd, s, fmt.Sprintf("\nLargest n within %s: %d\n%s\n%s", roughly(budget), s.N, next, machine))
}
