package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// puzzleFlags holds --puzzle, and the flags that say how to read it.
type puzzleFlags struct {
	path    string
	options puzzle.ReadOptions
}

func (f *puzzleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "puzzle", "", "read a board with given queens and blocked squares from `FILE` (- for standard input)")
	addChoice(cmd, &f.options.Layout, "puzzle-layout", "the only layout to read the puzzle in", puzzle.Layouts()...)
	cmd.Flags().StringVar(&f.options.Queens, "queen", "", "other `SIGNS` that stand for a queen in a grid")
	cmd.Flags().StringVar(&f.options.Blocked, "blocked", "", "all the `SIGNS` that stand for a blocked square in the puzzle's grid (default x # *)")
	addNatural(cmd, &f.options.Diagonals, "diagonals", "take only the first `D` excluded diagonals of the puzzle (default: all)")
}

// load returns the puzzle, or nil without --puzzle.
func (f *puzzleFlags) load(cmd *cobra.Command, env *stream.Env) (*puzzle.Puzzle, error) {
	if !cmd.Flags().Changed("puzzle") {
		return nil, nil
	}
	opts := f.options
	if opts.Summary = new(puzzle.ReadSummary); cmd.Flags().Changed("diagonals") {
		opts.Diagonals = cmp.Or(opts.Diagonals, -1) // to the library, 0 means all
	}
	if info, err := os.Stat(f.path); err == nil && info.Size() > puzzle.MaxFileSize {
		return nil, fmt.Errorf("%s: a puzzle file may have at most %d MiB", f.path, puzzle.MaxFileSize>>20)
	}
	p, err := stream.ReadInput(cmd.Context(), env, f.path, func(text io.Reader) (*puzzle.Puzzle, error) { return puzzle.Read(text, opts) })
	switch {
	case errors.Is(err, puzzle.ErrSigns):
		return nil, fmt.Errorf("%w; name them with --queen and --blocked", err)
	case errors.Is(err, puzzle.ErrHoles):
		return nil, fmt.Errorf("%w; if they are blocked and count from 0, say --puzzle-layout holes", err)
	case err == nil:
		read := opts.Summary
		env.Notef("%s: read as %s, with n = %d, %s and %s; %s", words.Printable(stream.InputName(f.path)), read.Layout, p.N(),
			english.Plural(read.Queens, "given queen", ""), english.Plural(read.Blocked, "blocked square", ""), passedOver(read.PassedOver))
	}
	return p, err
}

func passedOver(lines int) string { return english.Plural(lines, "line", "") + " passed over" }

// loadOrSize returns the puzzle and its n, or else N, which may be up to limit.
func (f *puzzleFlags) loadOrSize(cmd *cobra.Command, env *stream.Env, args []string, limit int) (p *puzzle.Puzzle, n int, err error) {
	switch hasPuzzle := cmd.Flags().Changed("puzzle"); {
	case hasPuzzle && len(args) > 0:
		return nil, 0, errors.New("give N or --puzzle, not both")
	case !hasPuzzle && len(args) == 0:
		return nil, 0, fmt.Errorf("give N or --puzzle, as in: %s 8", cmd.CommandPath())
	}
	if p, err = f.load(cmd, env); err != nil {
		return nil, 0, err
	}
	if p != nil {
		return p, p.N(), nil
	}
	n, err = parseSize(args[0], limit)
	return nil, n, err
}
