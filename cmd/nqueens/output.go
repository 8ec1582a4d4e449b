package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// outputFlags holds the flags that say how and where boards are written.
type outputFlags struct {
	format      board.Format
	base        board.Base
	path        string
	coordinates bool
}

func (f *outputFlags) add(cmd *cobra.Command) {
	f.format = board.Columns
	addChoice(cmd, &f.format, "format", "how to write boards", board.Formats()...)
	addChoice(cmd, &f.base, "base", "number of the first row and column, 0 unless given", board.ZeroBased, board.OneBased)
	cmd.Flags().StringVarP(&f.path, "output", "o", "-", "write to `FILE`, replacing it only once the answer is complete")
	cmd.Flags().BoolVar(&f.coordinates, "coordinates", false, "number the rows and columns of an SVG board")
}

func (f *outputFlags) destination() stream.Output { return stream.Output{Flag: "output", Path: f.path} }

// write calls produce with a writer of n×n boards, which produce must close. The puzzle may be nil.
func (f *outputFlags) write(ctx context.Context, env *stream.Env, n int, p *puzzle.Puzzle, produce func(*board.Writer) error) error {
	opts := board.WriterOptions{Format: f.format, Base: f.base, Coordinates: f.coordinates, Marks: marksOf(p)}
	return env.Write(ctx, f.destination(), func(out io.Writer) error {
		w, err := board.NewWriter(out, n, opts)
		if err != nil {
			return err
		}
		return produce(w)
	})
}

// workAndDraw does some work and, unless the path of --svg is empty, draws its result there. The file is opened
// first, so that a bad path fails before the work starts.
func workAndDraw(ctx context.Context, env *stream.Env, svg string, work func() error, draw func(io.Writer) error) error {
	if svg == "" {
		return work()
	}
	return env.Write(ctx, stream.Output{Flag: "svg", Path: svg}, func(out io.Writer) error {
		if err := work(); err != nil {
			return err
		}
		return draw(out)
	})
}

// marksOf returns no marks for the open board. As marks, a nil puzzle would block every square.
func marksOf(p *puzzle.Puzzle) board.Marks {
	if p == nil {
		return nil
	}
	return p
}

// checkSheet refuses, before they are made, more boards than one picture holds.
func checkSheet(n, boards int) error {
	return forbid(boards > board.SheetLimit(n), fmt.Sprintf("a sheet holds at most %d boards of n = %d", board.SheetLimit(n), n))
}

// writePositions writes boards with pawns, up to limit of them unless that is 0: as a picture if that was
// asked for, and otherwise as grids.
func (f *outputFlags) writePositions(ctx context.Context, env *stream.Env, n, limit int, search stream.Search[board.Position]) error {
	return env.Write(ctx, f.destination(), func(out io.Writer) error {
		if f.format == board.SVG {
			return stream.DrawPositions(ctx, out, n, limit, board.SVGOptions{Coordinates: f.coordinates, Base: f.base}, search)
		}
		return stream.PrintPositions(ctx, out, limit, search)
	})
}
