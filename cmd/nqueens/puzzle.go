package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/puzzle"
)

// puzzleFlags holds --puzzle and --diagonals.
type puzzleFlags struct {
	path      string
	diagonals int
}

func (f *puzzleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "puzzle", "", "read a board with given queens and blocked squares from `FILE` (- for standard input)")
	cmd.Flags().IntVar(&f.diagonals, "diagonals", 0, "take only the first `D` excluded diagonals of the puzzle (default: all)")
}

// load returns the puzzle, or nil without --puzzle.
func (f *puzzleFlags) load(cmd *cobra.Command) (*puzzle.Puzzle, error) {
	if !cmd.Flags().Changed("puzzle") {
		return nil, refuseFlags(cmd, "without --puzzle", "diagonals")
	}
	var opts puzzle.ReadOptions
	if cmd.Flags().Changed("diagonals") {
		if f.diagonals < 0 {
			return nil, fmt.Errorf("--diagonals must be at least 0, not %d", f.diagonals)
		}
		opts.Diagonals = cmp.Or(f.diagonals, -1) // to the library, 0 means all
	}
	if info, err := os.Stat(f.path); err == nil && info.Size() > puzzle.MaxFileSize {
		return nil, fmt.Errorf("%s: a puzzle file may have at most %d MiB", f.path, puzzle.MaxFileSize>>20)
	}
	return readInput(cmd.Context(), cmd, f.path, func(text io.Reader) (*puzzle.Puzzle, error) {
		return puzzle.Read(text, opts)
	})
}

// loadOrSize returns the puzzle and its n, or else N, which may be up to limit.
func (f *puzzleFlags) loadOrSize(cmd *cobra.Command, args []string, limit int) (p *puzzle.Puzzle, n int, err error) {
	switch hasPuzzle := cmd.Flags().Changed("puzzle"); {
	case hasPuzzle && len(args) > 0:
		return nil, 0, errors.New("give N or --puzzle, not both")
	case !hasPuzzle && len(args) == 0:
		return nil, 0, fmt.Errorf("give N or --puzzle, as in: %s 8", cmd.CommandPath())
	}
	if p, err = f.load(cmd); err != nil {
		return nil, 0, err
	}
	if p != nil {
		return p, p.N(), nil
	}
	n, err = parseSize(args[0], limit)
	return nil, n, err
}
