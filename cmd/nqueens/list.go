package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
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
	ctx, cancel := f.context(cmd)
	defer cancel()
	if hasPawns(cmd) {
		return f.listPawns(ctx, cmd, args)
	}
	p, n, err := f.puzzle.loadOrSize(cmd, args, bitsolve.MaxListN)
	if err != nil {
		return err
	}
	if p != nil {
		if err := refuseFlags(cmd, "to a puzzle", "unique"); err != nil {
			return err
		}
	}
	return f.output.write(cmd, n, p, func(w *board.Writer) error {
		return writeSolutions(w, f.solutions(ctx, cmd, n, p), int(f.limit), cancel)
	})
}

// solutions shows the search for the first. It takes a nil puzzle for the open board.
func (f *listFlags) solutions(ctx context.Context, cmd *cobra.Command, n int, p *puzzle.Puzzle) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		display := showSearch(cmd, f.quiet, f.output.base)
		defer display.end(nil)
		opts := bitsolve.ListOptions{Threads: int(f.threads), Unique: f.unique, ReuseBoard: true, Watch: &display.Watch}
		all := bitsolve.Solutions(ctx, n, opts)
		if p != nil {
			all = bitsolve.PuzzleSolutions(ctx, p, opts)
		}
		all(func(b board.Board, err error) bool {
			display.end(err)
			return yield(b, err)
		})
	}
}

// writeSolutions writes up to limit solutions, or all if that is 0, and closes w.
// It calls stop to end the search if a write fails between two solutions.
func writeSolutions(w *board.Writer, solutions iter.Seq2[board.Board, error], limit int, stop context.CancelFunc) error {
	prompt := flusher{flush: w.Flush, stop: stop}
	written := 0
	var searchErr error
	for b, err := range solutions {
		if searchErr = err; err != nil {
			break
		}
		prompt.Lock()
		err = w.Write(b)
		prompt.flushSoon()
		prompt.Unlock()
		if written++; err != nil || written == limit {
			break
		}
	}
	if written == 0 && searchErr != nil {
		return searchErr // an empty JSON array or sheet would look like an answer
	}
	prompt.Lock()
	defer prompt.Unlock()
	return cmp.Or(w.Close(), searchErr) // Close repeats any error of an earlier write
}
