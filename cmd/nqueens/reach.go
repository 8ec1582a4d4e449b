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
)

type reachCommand struct {
	commonFlags
	budget positiveDuration
	task   taskName
	misses int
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
	addChoice(cmd, &c.task, "task", "what to time", taskCount, taskList, taskFirst, taskOne)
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
	Missed          []int           `json:"missed,omitempty"`
	AlsoFit         []int           `json:"also_fit,omitempty"`
}

const reachRow = "%13v  %19v  %9v  %7v"

func (c *reachCommand) refuseUnused(cmd *cobra.Command) error {
	unused := []string{"engine", "kernel", "memory", "misses"}
	switch {
	case c.task == taskCount:
		unused = []string{"misses"}
	case c.task == taskFirst && (c.engine == bitsolve.EngineAuto || c.engine == bitsolve.EngineReference):
		unused = []string{"kernel", "memory"}
	}
	return refuseFlags(cmd, "to task "+string(c.task), unused...)
}

func (c *reachCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.refuseUnused(cmd); err != nil {
		return err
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

func (c *reachCommand) conclude(cmd *cobra.Command, s reachSummary) error {
	budget := time.Duration(c.budget)
	s.Task, s.BudgetSeconds = c.task, budget.Seconds()
	used := c.setup(c.engine, c.threadCount())
	if s.CPU, s.Threads = cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), used.Threads; c.task == taskOne {
		s.Threads = 1
	}
	machine := s.CPU + ", " + english.Plural(s.Threads, "thread", "")
	if c.task == taskCount || c.engine == bitsolve.EngineReference {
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
	switch {
	case c.misses > 0 && s.Missed != nil:
		next = fmt.Sprintf("Did not finish: %s. Larger sizes that fit: %s.", listSizes(s.Missed), listSizes(s.AlsoFit))
	case c.task == taskFirst && s.Missed != nil:
		c.notef(cmd, "a larger n may still fit: --misses goes on")
		fallthrough
	default:
		s.Missed = nil
	}
	return c.answer(cmd, s, fmt.Sprintf("\nLargest n within %s: %d\n%s\n%s", roughly(budget), s.N, next, machine))
}

func listSizes(sizes []int) string {
	return cmp.Or(strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), "none")
}
