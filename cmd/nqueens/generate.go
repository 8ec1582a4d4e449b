package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// asSVG is the format of a sheet of puzzles. The others are layouts that can be read back.
const asSVG puzzle.Layout = "svg"

type generateCommand struct {
	commonFlags
	seed            uint64
	count           positiveInt
	format          puzzle.Layout
	output, answers stream.Output
	coordinates     bool
}

func newGenerateCommand() *cobra.Command {
	c := &generateCommand{count: 1, format: puzzle.LayoutGrid, output: stream.Output{Flag: "output"}, answers: stream.Output{Flag: "answers"}}
	cmd := &cobra.Command{
		Use:   "generate N",
		Short: "Make a puzzle with exactly one solution",
		Long: fmt.Sprintf(`Make a puzzle with exactly one solution and no given queen to spare.

N is 1, or from 4 to %d. With --format svg, --count makes a sheet of several, from
the seed and those after it. --answers keeps their solutions apart.`, bitsolve.MaxGenerateN),
		Example: `  nqueens generate 8 --seed 1
  nqueens generate 10 --count 6 --format svg -o sheet.svg --answers answers.svg`,
		Args: cobra.ExactArgs(1),
		RunE: c.run,
	}
	addNatural(cmd, &c.seed, "seed", "make the puzzle of this seed (default: a new one)")
	addChoice(cmd, &c.format, "format", "how to write it", puzzle.LayoutGrid, puzzle.LayoutParameters, puzzle.LayoutJSON, asSVG)
	cmd.Flags().Var(&c.count, "count", "number of puzzles on an SVG sheet")
	cmd.Flags().StringVarP(&c.output.Path, "output", "o", "-", "write to `FILE`")
	cmd.Flags().StringVar(&c.answers.Path, "answers", "", "write the solutions to `FILE`: as a sheet for svg, or else as a grid")
	cmd.Flags().BoolVar(&c.coordinates, "coordinates", false, "number the rows and columns of an SVG board")
	c.addTimeout(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *generateCommand) run(cmd *cobra.Command, args []string) error {
	ctx := c.start(cmd)
	n, err := parseSize(args[0], bitsolve.MaxGenerateN)
	if err := cmp.Or(err, checkSheet(n, int(c.count))); err != nil {
		return err
	}
	if c.answers.Path != "" && filepath.Clean(c.answers.Path) == filepath.Clean(c.output.Path) {
		return errors.New("the answers need a file of their own")
	}
	if err := c.Check(c.answers); err != nil {
		return err
	}
	if drawSeed(cmd, &c.seed) {
		c.Notef("seed %d", c.seed)
	}
	return c.Write(ctx, c.output, func(out io.Writer) error { return c.generate(ctx, out, n) })
}

func (c *generateCommand) generate(ctx context.Context, out io.Writer, n int) error {
	var first *puzzle.Puzzle
	var questions, answers []board.Diagram
	for i := range uint64(c.count) {
		p, solution, err := bitsolve.Generate(ctx, n, c.seed+i)
		if err != nil {
			return err
		}
		first = cmp.Or(first, p)
		questions = append(questions, board.Diagram{Position: board.Position{N: n, Queens: p.Queens()}, Marks: p})
		answers = append(answers, board.Diagram{Position: solution.Position(), Marks: p})
	}
	opts := board.SVGOptions{Coordinates: c.coordinates}
	if c.answers.Path != "" {
		err := c.Write(ctx, c.answers, func(out io.Writer) error {
			if c.format == asSVG {
				return board.WriteSVG(out, answers, opts)
			}
			_, err := io.WriteString(out, answers[0].String())
			return err
		})
		if err != nil {
			return err
		}
	}
	if c.format == asSVG {
		return board.WriteSVG(out, questions, opts)
	}
	return first.Write(out, c.format)
}
