package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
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

// write calls produce with a writer of n×n boards, which produce must close.
// The puzzle may be nil.
func (f *outputFlags) write(cmd *cobra.Command, n int, p *puzzle.Puzzle, produce func(*board.Writer) error) error {
	opts := board.WriterOptions{Format: f.format, Base: f.base, Coordinates: f.coordinates}
	if p != nil {
		opts.Marks = p
	}
	return writeOutput(cmd, f.path, func(out io.Writer) error {
		w, err := board.NewWriter(out, n, opts)
		if err != nil {
			return err
		}
		return produce(w)
	})
}

// writeOutput takes the value of a flag that names a file, or - for standard output.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	switch path {
	case "-":
		return write(cmd.OutOrStdout())
	case "":
		return errors.New("--output needs a file name")
	}
	return writeWhole(cmd.Context(), path, write)
}
