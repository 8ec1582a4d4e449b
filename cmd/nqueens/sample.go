package main

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

type sampleCommand struct {
	commonFlags
	count  positiveInt
	seed   uint64
	puzzle puzzleFlags
	output outputFlags
}

func newSampleCommand() *cobra.Command {
	c := &sampleCommand{count: 1}
	cmd := &cobra.Command{
		Use:   "sample {N | --puzzle FILE}",
		Short: "Print random solutions, each equally likely",
		Long: fmt.Sprintf(`Print independent random solutions, each equally likely, for N from 1 to %d.

Up to n = 16 that holds exactly, and beyond it very nearly. The same solution may
come twice. It exits with code 1 if it is proven that there is none, and with
code 3 if a puzzle is too tight to sample.`, montecarlo.MaxN),
		Example: `  nqueens sample 8 --format grid
  nqueens sample 200 --count 100 --seed 1 -o boards.txt
  nqueens sample --puzzle board.txt --count 6 --format svg -o sheet.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	cmd.Flags().Var(&c.count, "count", "number of solutions")
	addNatural(cmd, &c.seed, "seed", "draw the solutions of this seed (default: a new one)")
	c.output.add(cmd)
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *sampleCommand) run(cmd *cobra.Command, args []string) error {
	ctx := c.start(cmd)
	p, n, err := c.puzzle.loadOrSize(cmd, &c.Env, args, montecarlo.MaxN)
	if err != nil {
		return err
	}
	return explainGivingUp(c.output.write(ctx, &c.Env, n, p, func(w *board.Writer) error {
		if c.output.format == board.SVG {
			if err := checkSheet(n, int(c.count)); err != nil {
				return err
			}
		}
		if drawSeed(cmd, &c.seed) {
			c.Notef("seed %d", c.seed)
		}
		return stream.WriteAsFound(ctx, w, 0, func(ctx context.Context) iter.Seq2[board.Board, error] { return c.withBar(n, c.samples(ctx, n, p)) })
	}))
}

// withBar shows how many boards are done, if they go to a file. Elsewhere they might land in the middle of the bar.
func (c *sampleCommand) withBar(n int, boards iter.Seq2[board.Board, error]) iter.Seq2[board.Board, error] {
	if c.output.path == "-" {
		return boards
	}
	return func(yield func(board.Board, error) bool) {
		bar := progress.NewBar(&c.Env, fmt.Sprint("n = ", n))
		defer bar.Clear()
		drawn, shown := 0, time.Duration(0)
		for b, err := range boards {
			if drawn++; err == nil && bar.Elapsed()-shown >= 100*time.Millisecond {
				shown = bar.Elapsed()
				done := float64(drawn) / float64(c.count)
				bar.Update(bitsolve.Progress{Done: done, Remaining: time.Duration(min(float64(shown)*(1/done-1), 1<<62))})
			}
			if !yield(b, err) {
				return
			}
		}
	}
}

// samples draws those of a puzzle, or of the open board if p is nil.
func (c *sampleCommand) samples(ctx context.Context, n int, p *puzzle.Puzzle) iter.Seq2[board.Board, error] {
	opts := montecarlo.SampleOptions{Seed: c.seed, Threads: int(c.threads)}
	if p != nil {
		return montecarlo.SamplePuzzle(ctx, p, int(c.count), opts)
	}
	return montecarlo.Sample(ctx, n, int(c.count), opts)
}
