package main

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/reach"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type reachCommand struct {
	countingFlags
	budget positiveDuration
	task   reach.Task
	misses int
}

func newReachCommand() *cobra.Command {
	c := &reachCommand{countingFlags: countingFlags{engine: bitsolve.EngineAuto}, budget: positiveDuration(time.Minute), task: reach.Count}
	cmd := &cobra.Command{
		Use:   "reach",
		Short: "Find how large an n fits in a minute",
		Long: `Time a task for ever larger n, and report the largest that fits the budget.

  count   count all solutions, checked against the published count
  list    write all solutions as text, to nowhere; their number is checked
  first   find the lexicographically first solution, and verify it
  one     write any one solution as text, to nowhere; n goes 1, 2, 5, 10, ...

The budget is for each n. A size that plainly cannot fit is not started.
The time of task first jumps up and down, so --misses lets it try larger sizes.`,
		Example: `  nqueens reach
  nqueens reach --budget 5s --engine backtrack
  nqueens reach --task first --misses 5
  nqueens reach --task one --json`,
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	cmd.Flags().Var(&c.budget, "budget", "time allowed for each n")
	addChoice(cmd, &c.task, "task", "what to time", reach.Count, reach.List, reach.First, reach.One)
	addChoice(cmd, &c.engine, "engine", "how to count; with task first, reference times the textbook program", bitsolve.Engines()...)
	addNatural(cmd, &c.misses, "misses", "with task first, go on past up to `K` sizes that do not fit")
	c.addKernel(cmd)
	c.memory.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

// reachSummary is the last line of --json.
type reachSummary struct {
	reach.Timing
	Task            reach.Task      `json:"task"`
	BudgetSeconds   float64         `json:"budget_seconds"`
	NextN           int             `json:"next_n,omitempty"`
	ForecastSeconds float64         `json:"forecast_seconds,omitempty"`
	CPU             string          `json:"cpu"`
	Threads         int             `json:"threads"`
	Engine          bitsolve.Engine `json:"engine,omitempty"`
	Kernel          string          `json:"kernel,omitempty"`
	Missed          []int           `json:"missed,omitempty"`
	AlsoFit         []int           `json:"also_fit,omitempty"`
}

const reachRow = "%13v  %19v  %9v  %7v"

func (c *reachCommand) run(cmd *cobra.Command, _ []string) error {
	ctx := c.start(cmd)
	if !c.JSON {
		if err := c.Answer(nil, fmt.Sprintf(reachRow, "n", "count", "time", "growth")); err != nil {
			return err
		}
	}
	opts := reach.Options{Task: c.task, Budget: time.Duration(c.budget), Misses: c.misses}
	opts.Count = bitsolve.CountOptions{Engine: c.engine, Threads: int(c.threads)}
	if c.task == reach.Count {
		opts.Count = c.options() // only a count has a memory budget
	}
	result, err := reach.Climb(ctx, &c.Env, opts, c.printRow)
	if err != nil {
		return err
	}
	if result.Largest.N == 0 {
		return withExit(exitNoAnswer, fmt.Errorf("not even n = 1 fits in %s", c.budget.String()))
	}
	return c.conclude(result)
}

func (c *reachCommand) printRow(row reach.Timing) error {
	growth := ""
	if row.Growth > 0 {
		growth = fmt.Sprintf("%.1f×", row.Growth)
	}
	line := fmt.Sprintf(reachRow, row.N, cmp.Or(row.Count, "-"), words.Duration(time.Duration(row.Seconds*float64(time.Second))), growth)
	return c.Answer(row, strings.TrimRight(line, " "))
}

func (c *reachCommand) conclude(result reach.Result) error {
	budget := time.Duration(c.budget)
	s := reachSummary{
		Timing: result.Largest, Task: c.task, BudgetSeconds: budget.Seconds(),
		NextN: result.NextN, ForecastSeconds: result.ForecastSeconds, Missed: result.Missed, AlsoFit: result.AlsoFit,
	}
	used := c.setup(c.engine)
	if s.CPU, s.Threads = cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), used.Threads; c.task == reach.One {
		s.Threads = 1
	}
	machine := s.CPU + ", " + english.Plural(s.Threads, "thread", "")
	if c.task == reach.Count || c.engine == bitsolve.EngineReference {
		s.Engine, s.Kernel = used.Engine, used.Kernel
		if machine += fmt.Sprintf(", %s engine", s.Engine); s.Kernel != "" {
			machine += fmt.Sprintf(", %s kernel", s.Kernel)
		}
	}
	next := "That is the largest n that this task takes."
	switch {
	case s.NextN != 0 && s.ForecastSeconds <= s.BudgetSeconds:
		next = fmt.Sprintf("n = %d did not finish; forecast: over %s.", s.NextN, words.Duration(budget))
	case s.NextN != 0:
		next = fmt.Sprintf("Forecast for n = %d: about %s.", s.NextN, words.Duration(time.Duration(s.ForecastSeconds*float64(time.Second))))
	}
	switch {
	case c.misses > 0 && s.Missed != nil:
		next = fmt.Sprintf("Did not finish: %s. Larger sizes that fit: %s.", listSizes(s.Missed), listSizes(s.AlsoFit))
	case c.task == reach.First && s.Missed != nil:
		c.Notef("a larger n may still fit: --misses goes on")
		fallthrough
	default:
		s.Missed = nil
	}
	return c.Answer(s, fmt.Sprintf("\nLargest n within %s: %d\n%s\n%s", words.Duration(budget), s.N, next, machine))
}

func listSizes(sizes []int) string {
	return cmp.Or(strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), "none")
}
