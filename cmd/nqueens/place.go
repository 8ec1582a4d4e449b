package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/reference"
)

// displayMode says which boards place draws.
type displayMode string

const (
	displayNone       displayMode = "0"
	displaySolutions  displayMode = "1"
	displayPlacements displayMode = "2"
)

// printMode says which solutions place prints as pairs.
type printMode string

const (
	printNone  printMode = "none"
	printFirst printMode = "first"
	printAll   printMode = "all"
)

// An exercise holds the answers to the questions of the classic exercise.
type exercise struct {
	n       int
	all     bool
	stats   bool
	display displayMode
	print   printMode
	safety  reference.Safety
}

func newPlaceCommand() *cobra.Command {
	var flags commonFlags
	e := exercise{display: displayNone, print: printAll, safety: reference.Scan}
	cmd := &cobra.Command{
		Use:   "place [N]",
		Short: "Run the classic recursive exercise, and watch it backtrack",
		Long: fmt.Sprintf(`Run the classic recursive exercise, and watch it backtrack.

Place(k) puts k queens on the last k rows, given the first n−k. It stops at the
first solution unless --all is given. Solutions print as (row,column) pairs,
counted from 0, and the last line says how many were found.

Without N it asks for n and for whatever the flags leave open. N is at most %d,
but this is the textbook program: it is slow beyond 13 for all solutions, and
beyond 29 for one. For speed use count, list and solve.`, reference.MaxN),
		Example: `  nqueens place                        # be asked
  nqueens place 8 --display 1          # the first solution, as a grid
  nqueens place 4 --all --display 2    # the board after every legal placement
  nqueens place 12 --all --print none --safety three`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx := flags.start(cmd)
			if len(args) == 1 {
				e.n, err = parseSize(args[0], reference.MaxN)
			} else if err = e.ask(cmd); errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			return e.run(ctx, cmd)
		},
	}
	cmd.Flags().BoolVar(&e.all, "all", false, "find all solutions, not only the first")
	addChoice(cmd, &e.display, "display", "draw no board, each solution, or every legal placement", displayNone, displaySolutions, displayPlacements)
	addChoice(cmd, &e.print, "print", "solutions to print as pairs", printNone, printFirst, printAll)
	addChoice(cmd, &e.safety, "safety", "check a square by scanning the board, or in three vectors or one", reference.Scan, reference.ThreeVectors, reference.OneVector)
	cmd.Flags().BoolVar(&e.stats, "stats", false, "end with the placements and safety checks of each row")
	flags.addTimeout(cmd)
	return cmd
}

func (e *exercise) run(ctx context.Context, cmd *cobra.Command) error {
	// Output is not buffered: each board is to be seen as the search reaches it.
	out := cmd.OutOrStdout()
	options := reference.Options{N: e.n, FirstOnly: !e.all, Safety: e.safety}
	if e.display == displayPlacements {
		options.OnPlacement = func(columns []int) error {
			_, err := io.WriteString(out, e.grid(columns))
			return err
		}
	}
	first := true
	options.OnSolution = func(columns []int) (err error) {
		if text := e.describeSolution(columns, first); text != "" {
			_, err = io.WriteString(out, text)
		}
		first = false
		return err
	}
	solver, err := reference.New(options)
	if err != nil {
		return err
	}
	if _, err := solver.Place(ctx, e.n); err != nil {
		return err
	}
	noun := "solutions"
	if solver.Found() == 1 {
		noun = "solution"
	}
	if _, err = fmt.Fprintln(out, solver.Found(), noun, "found"); err != nil || !e.stats {
		return err
	}
	return writeStats(out, solver.Work())
}

func (e *exercise) describeSolution(columns []int, first bool) (text string) {
	if e.display == displaySolutions {
		text = e.grid(columns)
	}
	if e.print == printNone || e.print == printFirst && !first {
		return text
	}
	pairs := make([]string, len(columns))
	for row, col := range columns {
		pairs[row] = board.Square{Row: row, Col: col}.String()
	}
	text += strings.Join(pairs, " ") + "\n"
	if e.display != displayNone {
		text += "\n"
	}
	return text
}

// grid draws a board and a blank line. Unlike the boards of package board, this
// one may have queens on its first rows only.
func (e *exercise) grid(columns []int) string {
	squares := []byte(strings.Repeat(strings.Repeat(".", e.n)+"\n", e.n) + "\n")
	for row, col := range columns {
		squares[row*(e.n+1)+col] = 'Q'
	}
	return string(squares)
}
