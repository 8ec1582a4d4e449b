package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type countCommand struct {
	countingFlags
	bySquare                bool
	svg                     string
	pawns                   int
	machines                positiveInt
	unique, check, estimate bool
	shard                   shardFlag
	skip                    skipFlags
	record                  recordFlag
	symmetric               bitsolve.Turn
	halfTurn                halfTurnFlag
	puzzle                  puzzleFlags
}

func newCountCommand() *cobra.Command {
	c := &countCommand{countingFlags: countingFlags{engine: bitsolve.EngineAuto}}
	cmd := &cobra.Command{
		Use:   "count N|A..B",
		Short: "Count all solutions",
		Long: fmt.Sprintf(`Count all solutions for a board size from 1 to %d, on every core.

A range prints "n count" for each size as it finishes. Time grows steeply, from
seconds at n = 20 to hours at n = 25; --estimate tells what a size would take.
For a larger board, "nqueens estimate" estimates the count.`, bitsolve.MaxCountN),
		Example: `  nqueens count 8
  nqueens count 4..18 --check
  nqueens count 20 --unique --json
  nqueens count 24 --estimate
  nqueens count 26 --estimate --machines 8 -t 64
  nqueens count 24 --checkpoint q24.ckpt               # the same command resumes
  nqueens count 25 --shard 3/64 --checkpoint 3.ckpt    # see "nqueens merge"
  nqueens count 25 --shard 7/128 --checkpoint 7.ckpt --skip lost/*.ckpt
  nqueens count 25 --symmetric half
  nqueens count 8 --by-square --svg heat.svg
  nqueens count 8 --pawns 1                            # nine queens and a pawn
  nqueens count --puzzle board.txt`,
		Args: func(cmd *cobra.Command, args []string) error {
			if c.skip.uses != nil {
				return nil // the others are files
			}
			return cobra.MaximumNArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return pointToEstimate(cmd, c.run(cmd, args)) },
	}
	addChoice(cmd, &c.engine, "engine", "how to count", bitsolve.Engines()...)
	flags := cmd.Flags()
	flags.BoolVar(&c.unique, "unique", false, "count solutions that are rotations or reflections of each other once")
	flags.BoolVar(&c.check, "check", false, "compare with the published count and, for small n, the reference engine")
	flags.BoolVar(&c.estimate, "estimate", false, "forecast the count, its time and its memory from a sample")
	flags.Var(&c.machines, "machines", "with --estimate: plan for so many machines, each with --threads and, if given, --memory")
	flags.StringVar(&c.checkpoint, "checkpoint", "", "save the work in `FILE` as it goes, and resume from there")
	c.addCheckpointEvery(cmd)
	flags.Var(&c.shard, "shard", "do only share I of M, counting from 0; needs --checkpoint or --estimate")
	c.skip.add(cmd)
	flags.Var(&c.record, "record", "count only one record of a checkpoint, and print its subtotal")
	addChoice(cmd, &c.symmetric, "symmetric", "count only the solutions that such a turn of the board leaves unchanged", bitsolve.HalfTurn, bitsolve.QuarterTurn)
	c.halfTurn.add(cmd)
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
	ctx := c.start(cmd)
	args, err := c.skip.takeFiles(args)
	if err != nil {
		return err
	}
	if isRange(args) && !cmd.Flags().Changed("puzzle") {
		return c.countRange(ctx, cmd, args[0])
	}
	p, n, err := c.puzzle.loadOrSize(cmd, &c.Env, args, bitsolve.MaxCountN)
	switch {
	case err != nil:
		return err
	case c.bySquare:
		return c.countBySquare(ctx, n, p)
	case p != nil:
		return c.count(ctx, n, "", func(opts bitsolve.CountOptions) (*big.Int, error) { return bitsolve.CountPuzzle(ctx, p, opts) })
	case cmd.Flags().Changed("shard") && c.estimate:
		return c.printShardEstimate(ctx, n)
	case cmd.Flags().Changed("shard"):
		return c.countShard(ctx, n)
	case cmd.Flags().Changed("record"):
		return c.countRecord(ctx, n)
	}
	return c.countSize(ctx, cmd, n, "")
}

// pointToEstimate adds to the refusal of a board that is too large to count, but not to estimate.
func pointToEstimate(cmd *cobra.Command, err error) error {
	if size, ok := errors.AsType[sizeError](err); ok && size.n > bitsolve.MaxCountN && size.n <= montecarlo.MaxN && !hasPawns(cmd) {
		return fmt.Errorf(`%w; for an estimate, try "nqueens estimate %d"`, err, size.n)
	}
	if errors.Is(err, bitsolve.ErrTooOpen) {
		return fmt.Errorf(`%w; for an estimate, try "nqueens estimate --puzzle"`, err)
	}
	return err
}

func (c *countCommand) countRange(ctx context.Context, cmd *cobra.Command, text string) error {
	first, last, err := parseRange(text, bitsolve.MaxCountN)
	if err != nil {
		return err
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
		return c.printEstimate(ctx, n, prefix)
	}
	if hasPawns(cmd) {
		return c.count(ctx, n, prefix, func(opts bitsolve.CountOptions) (*big.Int, error) { return c.countPawns(ctx, n, opts) })
	}
	return c.count(ctx, n, prefix, func(opts bitsolve.CountOptions) (*big.Int, error) {
		if c.symmetric != "" {
			opts.Chosen(bitsolve.EngineBacktrack)
			return bitsolve.CountSymmetric(ctx, n, c.symmetric, opts)
		}
		opts.Unique = c.unique && !c.halfTurn.asked // that check gives the unique count too
		return bitsolve.Count(ctx, n, opts)
	})
}

// optionsFor returns the options of a count that reports to a bar.
func (c *countCommand) optionsFor(bar *progress.Bar) bitsolve.CountOptions {
	opts := bar.Follow(c.options())
	opts.Unique, opts.Skip, opts.SkipConfirmed = c.unique, c.skip.held, c.skip.confirmed
	return opts
}

type countAnswer struct {
	N         int           `json:"n"`
	Count     string        `json:"count"`
	Unique    bool          `json:"unique,omitempty"`
	Symmetric bitsolve.Turn `json:"symmetric,omitempty"`
	Pawns     int           `json:"pawns,omitempty"`
	Seconds   float64       `json:"seconds"`
	grade.Checks
	setup
	HalfTurnGiven bool `json:"half_turn_given,omitempty"`
}

func (c *countCommand) count(ctx context.Context, n int, prefix string, count func(bitsolve.CountOptions) (*big.Int, error)) error {
	bar := c.newBar(fmt.Sprint("n = ", n))
	var engine bitsolve.Engine
	opts := c.optionsFor(bar)
	opts.Chosen = func(chosen bitsolve.Engine) { engine = chosen }
	total, err := count(opts)
	took := bar.Elapsed()
	bar.Clear()
	if err != nil {
		return pointToRecount(err)
	}
	symmetry, err := c.halfTurn.check(ctx, &c.commonFlags, n, total, nil)
	if err == nil && c.check {
		err = compareHalfTurn(n, symmetry)
	}
	if err != nil {
		return err
	}
	if c.unique && symmetry != nil {
		total = symmetry.Unique
	}
	answer := countAnswer{N: n, Count: total.String(), Unique: c.unique, Symmetric: c.symmetric, Pawns: c.pawns, Seconds: took.Seconds(), setup: c.setup(engine)}
	if answer.HalfTurnGiven = c.unique && c.halfTurn.isTrusted(n); answer.HalfTurnGiven {
		c.Notef("n = %d: the unique count rests on the number given with --half-turn", n)
	}
	if c.check {
		if answer.Checks, err = c.grade(ctx, n, total); err != nil {
			return err
		}
		c.Notef("n = %d: %s", n, answer.Checks)
	}
	if took >= progress.Delay {
		stream.OutliveReader(func() { c.Notef("n = %d took %s", n, words.Duration(took)) })
	}
	return c.Answer(answer, prefix+answer.Count)
}

func (c *countCommand) grade(ctx context.Context, n int, total *big.Int) (grade.Checks, error) {
	if c.symmetric != "" {
		return grade.Symmetric(n, c.symmetric, total)
	}
	return grade.Count(ctx, n, c.unique, total)
}
