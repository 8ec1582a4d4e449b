package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type countCommand struct {
	commonFlags
	engine bitsolve.Engine
	splitFlags
	bySquare                bool
	svg                     string
	pawns                   int
	machines                positiveInt
	memory                  memoryFlag
	unique, check, estimate bool
	checkpoint              string
	checkpointEvery         positiveDuration
	shard                   shardFlag
	puzzle                  puzzleFlags
}

func newCountCommand() *cobra.Command {
	c := &countCommand{engine: bitsolve.EngineAuto, checkpointEvery: positiveDuration(30 * time.Second)}
	cmd := &cobra.Command{
		Use:   "count N|A..B",
		Short: "Count all solutions",
		Long: fmt.Sprintf(`Count all solutions for a board size from 1 to %d, on every core.

A range prints "n count" for each size as it finishes. Time grows about sixfold
with each n, from seconds at n = 20; --estimate tells what a size would take.`, bitsolve.MaxCountN),
		Example: `  nqueens count 8
  nqueens count 4..18 --check
  nqueens count 20 --unique --json
  nqueens count 24 --estimate
  nqueens count 26 --estimate --machines 8 -t 64
  nqueens count 24 --checkpoint q24.ckpt               # the same command resumes
  nqueens count 25 --shard 3/64 --checkpoint 3.ckpt    # see "nqueens merge"
  nqueens count 8 --by-square --svg heat.svg
  nqueens count 8 --pawns 1                            # nine queens and a pawn
  nqueens count --puzzle board.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	addChoice(cmd, &c.engine, "engine", "how to count", bitsolve.Engines()...)
	flags := cmd.Flags()
	flags.BoolVar(&c.unique, "unique", false, "count solutions that are rotations or reflections of each other once")
	flags.BoolVar(&c.check, "check", false, "compare with the published count and, for small n, the reference engine")
	flags.BoolVar(&c.estimate, "estimate", false, "forecast the count, its time and its memory from a sample")
	flags.Var(&c.machines, "machines", "with --estimate: plan for so many machines, each with --threads and, if given, --memory")
	flags.StringVar(&c.checkpoint, "checkpoint", "", "save the work in `FILE` as it goes, and resume from there")
	flags.Var(&c.checkpointEvery, "checkpoint-every", "time between saves")
	flags.Var(&c.shard, "shard", "do only share I of M, counting from 0; needs --checkpoint or --estimate")
	flags.BoolVar(&c.bySquare, "by-square", false, "print, for each square, the solutions with a queen there")
	flags.StringVar(&c.svg, "svg", "", "with --by-square: also draw a heat map in `FILE`; with -, print only that")
	addPawns(cmd, &c.pawns)
	c.addKernel(cmd)
	c.addTuning(cmd)
	c.memory.add(cmd)
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *countCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.refuseMixtures(cmd); err != nil {
		return err
	}
	ctx, cancel := c.context(cmd)
	defer cancel()

	if len(args) == 1 && strings.Contains(args[0], "..") && !cmd.Flags().Changed("puzzle") {
		return c.countRange(ctx, cmd, args[0])
	}
	p, n, err := c.puzzle.loadOrSize(cmd, args, bitsolve.MaxCountN)
	switch {
	case err != nil:
		return err
	case c.bySquare:
		return c.countBySquare(ctx, cmd, n, p)
	case p != nil:
		return c.count(ctx, cmd, n, "", func(opts bitsolve.CountOptions) (*big.Int, error) { return bitsolve.CountPuzzle(ctx, p, opts) })
	case cmd.Flags().Changed("shard") && c.estimate:
		return c.printShardEstimate(ctx, cmd, n)
	case cmd.Flags().Changed("shard"):
		return c.countShard(ctx, cmd, n)
	}
	return c.countSize(ctx, cmd, n, "")
}

func (c *countCommand) refuseMixtures(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	forTheSplit := []string{"check", "estimate", "machines", "engine", "kernel", "tuning", "memory", "checkpoint", "checkpoint-every", "shard"}
	switch {
	case given("svg") && (!c.bySquare || c.svg == "" || c.svg == "-" && c.json):
		return errors.New("--svg needs --by-square and a file name, which under --json cannot be -")
	case c.bySquare:
		return refuseFlags(cmd, "to --by-square", append(forTheSplit, "unique", "pawns")...)
	case hasPawns(cmd):
		return refuseFlags(cmd, "to a board with pawns", append(forTheSplit, "puzzle")...)
	case given("puzzle"):
		return refuseFlags(cmd, "to a puzzle", "unique", "check", "estimate", "checkpoint", "checkpoint-every", "shard", "machines")
	case c.estimate && given("shard"):
		return refuseFlags(cmd, "to --estimate --shard", "check", "checkpoint", "checkpoint-every", "unique", "machines")
	case c.estimate:
		return refuseFlags(cmd, "to --estimate", "check", "checkpoint", "checkpoint-every")
	case given("machines"):
		return refuseFlags(cmd, "without --estimate", "machines")
	case !given("checkpoint"):
		return refuseFlags(cmd, "without --checkpoint", "checkpoint-every", "shard")
	case c.checkpoint == "":
		return errors.New("--checkpoint needs a file name")
	case given("shard"):
		return refuseFlags(cmd, "to a shard, which has no total", "check", "unique")
	}
	return nil
}

func (c *countCommand) countRange(ctx context.Context, cmd *cobra.Command, text string) error {
	if err := refuseFlags(cmd, "to a range", "checkpoint", "shard", "by-square", "diagonals", "puzzle-layout", "queen", "blocked"); err != nil {
		return err
	}
	from, to, _ := strings.Cut(text, "..")
	first, err := parseSize(from, bitsolve.MaxCountN)
	if err != nil {
		return err
	}
	last, err := parseSize(to, bitsolve.MaxCountN)
	if err != nil {
		return err
	}
	if first > last {
		return fmt.Errorf("the range %s runs backward: write %d..%d", text, last, first)
	}
	for n := first; n <= last; n++ {
		if err := c.countSize(ctx, cmd, n, fmt.Sprint(n, " ")); err != nil {
			return err
		}
	}
	return nil
}

// countSize prints the answer for the open board, after a prefix.
func (c *countCommand) countSize(ctx context.Context, cmd *cobra.Command, n int, prefix string) error {
	if c.estimate {
		return c.printEstimate(ctx, cmd, n, prefix)
	}
	if hasPawns(cmd) {
		return c.count(ctx, cmd, n, prefix, func(opts bitsolve.CountOptions) (*big.Int, error) { return c.countPawns(ctx, n, opts) })
	}
	return c.count(ctx, cmd, n, prefix, func(opts bitsolve.CountOptions) (*big.Int, error) { return bitsolve.Count(ctx, n, opts) })
}

func (c *countCommand) options(cmd *cobra.Command, bar *progressBar) bitsolve.CountOptions {
	return bitsolve.CountOptions{
		Engine:          c.engine,
		Kernel:          c.kernel,
		Tuning:          c.tuning,
		Threads:         int(c.threads),
		Memory:          c.memory.enforce(),
		Unique:          c.unique,
		Checkpoint:      c.checkpoint,
		CheckpointEvery: time.Duration(c.checkpointEvery),
		Progress:        bar.update,
		Warn:            func(err error) { bar.warn(cmd, c.quiet, err) },
	}
}

func (c *countCommand) newBar(cmd *cobra.Command, label string) *progressBar {
	details := "on " + english.Plural(c.setup(c.engine, c.threadCount()).Threads, "thread", "")
	if c.checkpoint != "" {
		details += fmt.Sprintf(", saving to %q", c.checkpoint)
	}
	return newLoggingBar(cmd, c.quiet, label, details)
}

type countAnswer struct {
	N       int      `json:"n"`
	Count   string   `json:"count"`
	Unique  bool     `json:"unique,omitempty"`
	Pawns   int      `json:"pawns,omitempty"`
	Seconds float64  `json:"seconds"`
	Checked []string `json:"checked,omitempty"`
	setup
}

func (c *countCommand) count(ctx context.Context, cmd *cobra.Command, n int, prefix string, count func(bitsolve.CountOptions) (*big.Int, error)) error {
	bar := c.newBar(cmd, fmt.Sprint("n = ", n))
	var engine bitsolve.Engine
	opts := c.options(cmd, bar)
	opts.Chosen = func(chosen bitsolve.Engine) { engine = chosen }
	total, err := count(opts)
	took := time.Since(bar.began)
	bar.clear()
	if err != nil {
		return err
	}
	answer := countAnswer{N: n, Count: total.String(), Unique: c.unique, Pawns: c.pawns, Seconds: took.Seconds(), setup: c.setup(engine, c.threadCount())}
	if c.check {
		if answer.Checked, err = checkCount(ctx, n, c.unique, total); err != nil {
			return err
		}
		c.notef(cmd, "n = %d: %s", n, describeChecks(answer.Checked))
	}
	if took >= barDelay {
		outliveReader(func() { c.notef(cmd, "n = %d took %s", n, roughly(took)) })
	}
	return c.answer(cmd, answer, prefix+answer.Count)
}
