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
	format board.Format
	base   board.Base
	path   string
}

func (f *outputFlags) add(cmd *cobra.Command) {
	f.format = board.Columns
	addChoice(cmd, &f.format, "format", "how to write boards", board.Formats()...)
	addChoice(cmd, &f.base, "base", "number of the first row and column, 0 unless given", board.ZeroBased, board.OneBased)
	cmd.Flags().StringVarP(&f.path, "output", "o", "", "write to `FILE`, replacing it only once the answer is complete")
}

// write calls produce with a writer of n×n boards, which produce must close.
// The puzzle may be nil.
func (f *outputFlags) write(cmd *cobra.Command, n int, p *puzzle.Puzzle, produce func(*board.Writer) error) error {
	opts := board.WriterOptions{Format: f.format, Base: f.base}
	if p != nil {
		opts.Marks = p
	}
	writeTo := func(out io.Writer) error {
		w, err := board.NewWriter(out, n, opts)
		if err != nil {
			return err
		}
		return produce(w)
	}
	switch {
	case !cmd.Flags().Changed("output") || f.path == "-":
		return writeTo(cmd.OutOrStdout())
	case f.path == "":
		return errors.New("--output needs a file name")
	}
	return writeWhole(cmd.Context(), f.path, writeTo)
}
