package main

import (
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

type listFlags struct {
	commonFlags
	puzzle puzzleFlags
	output outputFlags
	limit  positiveInt // 0 until set: no limit
	unique bool
	pawns  int
}

func newListCommand() *cobra.Command {
	var f listFlags
	cmd := &cobra.Command{
		Use:   "list {N | --puzzle FILE}",
		Short: "Print every solution, in lexicographic order",
		Long: fmt.Sprintf(`Print every solution, in lexicographic order, as it is found.

The output is the same on any number of threads, and memory stays small however
long the list is. N may be up to %d. A puzzle may be larger, with up to %d queens
left to place.`, bitsolve.MaxListN, bitsolve.MaxQueensLeft),
		Example: `  nqueens list 8
  nqueens list 20 --limit 3 --base 1
  nqueens list 8 --unique --format svg -o unique.svg
  nqueens list 8 --pawns 1 --unique
  nqueens list --puzzle board.txt --format grid`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().Var(&f.limit, "limit", "stop after this many solutions")
	cmd.Flags().BoolVar(&f.unique, "unique", false, "print only the least of each set of rotations and reflections")
	addPawns(cmd, &f.pawns)
	f.output.add(cmd)
	f.puzzle.add(cmd)
	f.addThreads(cmd)
	f.addTimeout(cmd)
	f.addQuiet(cmd)
	return cmd
}

func (f *listFlags) run(cmd *cobra.Command, args []string) error {
	ctx := f.start(cmd)
	if hasPawns(cmd) {
		return f.listPawns(ctx, cmd, args)
	}
	p, n, err := f.puzzle.loadOrSize(cmd, &f.Env, args, bitsolve.MaxListN)
	if err != nil {
		return err
	}
	return f.output.write(ctx, &f.Env, n, p, func(w *board.Writer) error {
		return stream.WriteAsFound(ctx, w, int(f.limit), func(ctx context.Context) iter.Seq2[board.Board, error] { return f.solutions(ctx, n, p) })
	})
}

// solutions lists those of a puzzle, or of the open board if p is nil. It shows the progress of the search
// until the first is found.
func (f *listFlags) solutions(ctx context.Context, n int, p *puzzle.Puzzle) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		display := progress.ShowSearch(&f.Env, f.output.base)
		defer display.End(nil)
		opts := bitsolve.ListOptions{Threads: int(f.threads), Unique: f.unique, ReuseBoard: true, Watch: &display.Watch}
		all := bitsolve.Solutions(ctx, n, opts)
		if p != nil {
			all = bitsolve.PuzzleSolutions(ctx, p, opts)
		}
		all(func(b board.Board, err error) bool {
			display.End(err)
			return yield(b, err)
		})
	}
}
