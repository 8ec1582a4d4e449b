package main

import (
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/puzzle"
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
code 3 if it finds no solution of a puzzle.`, montecarlo.MaxN),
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
	return explainNoneFound(c.output.write(ctx, &c.Env, n, p, func(w *board.Writer) error {
		if c.output.format == board.SVG {
			if err := checkSheet(n, int(c.count)); err != nil {
				return err
			}
		}
		if drawSeed(cmd, &c.seed) {
			c.Notef("seed %d", c.seed)
		}
		return stream.WriteAsFound(ctx, w, 0, func(ctx context.Context) iter.Seq2[board.Board, error] { return c.samples(ctx, n, p) })
	}))
}

// samples draws those of a puzzle, or of the open board if p is nil.
func (c *sampleCommand) samples(ctx context.Context, n int, p *puzzle.Puzzle) iter.Seq2[board.Board, error] {
	opts := montecarlo.SampleOptions{Seed: c.seed, Threads: int(c.threads)}
	if p != nil {
		return montecarlo.SamplePuzzle(ctx, p, int(c.count), opts)
	}
	return montecarlo.Sample(ctx, n, int(c.count), opts)
}
