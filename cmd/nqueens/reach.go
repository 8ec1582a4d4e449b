package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/reach"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type reachCommand struct {
	countingFlags
	budget      positiveDuration
	task        reach.Task
	misses      int
	svg         string
	scaling     bool
	size        positiveInt
	interrupted error        // the signal that came during the score, if any
	score       *reach.Score // nil until it is measured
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
The time of task first jumps up and down, so --misses lets it try larger sizes.

Most machines reach much the same n, so task count ends with a score that ranks
them, on standard error and in --json. It takes a quarter of the budget, from 1
to 15 seconds, and needs an idle machine. Under -q it is only in JSON or SVG.

With --scaling, one size is timed on 1, 2, 4, ... threads instead: by default
the largest that fits the budget on one thread.`,
		Example: `  nqueens reach
  nqueens reach --budget 5s --engine backtrack
  nqueens reach --svg climb.svg
  nqueens reach --scaling --budget 10s
  nqueens reach --task first --misses 5
  nqueens reach --task one --json`,
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	cmd.Flags().Var(&c.budget, "budget", "time allowed for each n")
	addChoice(cmd, &c.task, "task", "what to time", reach.Count, reach.List, reach.First, reach.One)
	addChoice(cmd, &c.engine, "engine", "how to count; with task first, reference times the textbook program", bitsolve.Engines()...)
	addNatural(cmd, &c.misses, "misses", "with task first, go on past up to `K` sizes that do not fit")
	cmd.Flags().StringVar(&c.svg, "svg", "", "draw the times in `FILE`")
	cmd.Flags().BoolVar(&c.scaling, "scaling", false, "time one size on 1, 2, 4, ... threads, and print the speed-up of each")
	cmd.Flags().Var(&c.size, "size", "with --scaling, the n to time")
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
	Task            reach.Task `json:"task"`
	BudgetSeconds   float64    `json:"budget_seconds"`
	NextN           int        `json:"next_n,omitempty"`
	ForecastSeconds float64    `json:"forecast_seconds,omitempty"`
	*reach.Score
	timedMachine
	Missed  []int `json:"missed,omitempty"`
	AlsoFit []int `json:"also_fit,omitempty"`
}

// A timedMachine says what did the work.
type timedMachine struct {
	CPU     string          `json:"cpu"`
	Threads int             `json:"threads"`
	Engine  bitsolve.Engine `json:"engine,omitempty"`
	Kernel  string          `json:"kernel,omitempty"`
}

func (m timedMachine) String() string {
	text := m.CPU + ", " + english.Plural(m.Threads, "thread", "")
	if m.Engine != "" {
		text += fmt.Sprintf(", %s engine", m.Engine)
	}
	if m.Kernel != "" {
		text += fmt.Sprintf(", %s kernel", m.Kernel)
	}
	return text
}

func (c *reachCommand) machine() timedMachine {
	used := c.setup(c.engine)
	m := timedMachine{CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Threads: used.Threads}
	if c.task == reach.One {
		m.Threads = 1
	}
	if c.task == reach.Count || c.engine == bitsolve.EngineReference {
		m.Engine, m.Kernel = used.Engine, used.Kernel
	}
	return m
}

func (c *reachCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, measure := c.start(cmd), c.climb
	if c.scaling {
		measure = c.scale
	}
	var chart reach.Chart
	err := workAndDraw(ctx, &c.Env, c.svg, func() (err error) {
		chart, err = measure(ctx)
		return err
	}, func(out io.Writer) error {
		var footnote string
		if c.score != nil {
			footnote = c.score.String()
		}
		return chart.WriteSVG(out, c.machine().String(), footnote)
	})
	return cmp.Or(err, c.interrupted)
}

func (c *reachCommand) reachOptions() reach.Options {
	opts := reach.Options{Task: c.task, Budget: time.Duration(c.budget), Misses: c.misses}
	opts.Count = bitsolve.CountOptions{Engine: c.engine, Threads: int(c.threads)}
	if c.task == reach.Count {
		opts.Count = c.options() // only a count has a memory budget
	}
	return opts
}

func (c *reachCommand) printUnlessJSON(text string) error {
	if c.JSON {
		return nil
	}
	return c.Answer(nil, text)
}

func (c *reachCommand) nothingFits() error {
	return withExit(exitNoAnswer, fmt.Errorf("not even n = 1 fits in %s", c.budget.String()))
}

const reachRow = "%13v  %19v  %9v  %7v"

// climb is reach without --scaling. It returns the chart of what it has printed.
func (c *reachCommand) climb(ctx context.Context) (chart reach.Chart, err error) {
	if err := c.printUnlessJSON(fmt.Sprintf(reachRow, "n", "count", "time", "growth")); err != nil {
		return chart, err
	}
	var rows []reach.Timing
	opts := c.reachOptions()
	result, err := reach.Climb(ctx, &c.Env, opts, func(row reach.Timing) error {
		rows = append(rows, row)
		return c.printRow(row)
	})
	if err != nil {
		return chart, err
	}
	if result.Largest.N == 0 {
		return chart, c.nothingFits()
	}
	summary, text := c.conclude(result)
	if err := c.printUnlessJSON(text); err != nil {
		return chart, err
	}
	// Under --quiet the score would be shown nowhere, unless in JSON or a picture.
	if c.task == reach.Count && (!c.Quiet || c.JSON || c.svg != "") {
		if err := c.measureScore(ctx, opts); err != nil {
			return chart, err
		}
	}
	if summary.Score = c.score; c.JSON {
		err = c.Answer(summary, "")
	}
	return reach.ClimbChart(opts, rows, result), err
}

func (c *reachCommand) printRow(row reach.Timing) error {
	growth := ""
	if row.Growth > 0 {
		growth = fmt.Sprintf("%.1f×", row.Growth)
	}
	line := fmt.Sprintf(reachRow, row.N, cmp.Or(row.Count, "-"), words.Seconds(row.Seconds), growth)
	return c.Answer(row, strings.TrimRight(line, " "))
}

// measureScore notes the score, or why there is none. The climb has its answer by now, so --timeout only cuts this
// short, and a signal ends the command only after that answer has been written.
func (c *reachCommand) measureScore(ctx context.Context, opts reach.Options) error {
	duration := reach.ScoreTime(opts.Budget)
	if duration > 2*progress.Delay {
		c.Notef("measuring the score, for %s", words.WholeSeconds(duration))
	}
	score, err := reach.MeasureScore(ctx, opts.Count, duration)
	switch {
	case errors.Is(err, reach.ErrNoScore):
		c.Notef("%v", err)
		return nil
	case errors.Is(err, context.Canceled):
		c.interrupted = err
		return nil
	case err == nil:
		c.score = &score
		c.Notef("%v", score)
	}
	return err
}

// conclude returns the end of a climb, for JSON and as text.
func (c *reachCommand) conclude(result reach.Result) (reachSummary, string) {
	budget := time.Duration(c.budget)
	s := reachSummary{
		Timing: result.Largest, Task: c.task, BudgetSeconds: budget.Seconds(), timedMachine: c.machine(),
		NextN: result.NextN, ForecastSeconds: result.ForecastSeconds, Missed: result.Missed, AlsoFit: result.AlsoFit,
	}
	next := "That is the largest n that this task takes."
	switch {
	case s.NextN != 0 && s.ForecastSeconds <= s.BudgetSeconds:
		next = fmt.Sprintf("n = %d did not finish; forecast: over %s.", s.NextN, words.Duration(budget))
	case s.NextN != 0:
		next = fmt.Sprintf("Forecast for n = %d: about %s.", s.NextN, words.Seconds(s.ForecastSeconds))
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
	return s, fmt.Sprintf("\nLargest n within %s: %d\n%s\n%s", words.Duration(budget), s.N, next, s.timedMachine)
}

func listSizes(sizes []int) string {
	return cmp.Or(strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), "none")
}
