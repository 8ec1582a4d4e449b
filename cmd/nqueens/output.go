package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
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
	return writeWhole(f.path, writeTo)
}

// writeWhole gives the file at path all that write writes, or leaves it as it was.
func writeWhole(path string, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case isNew:
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		// A device or pipe, such as /dev/null, must be written and never replaced.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(write(file), file.Close())
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}

	reader, writer := io.Pipe()
	saved := make(chan error)
	go func() {
		err := atomic.WriteFile(path, reader)
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
		reader.CloseWithError(err)
		saved <- err
	}()
	// An empty write waits for the reader, so a bad path fails before any search.
	if _, err = writer.Write(nil); err == nil {
		err = write(writer)
	}
	writer.CloseWithError(err)
	if err := cmp.Or(err, <-saved); err != nil || !isNew {
		return err
	}
	return os.Chmod(path, 0o644) // it was made as a temporary file, which is private
}
