package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

type solveFlags struct {
	commonFlags
	puzzle puzzleFlags
	output outputFlags
	method bitsolve.Method // empty until set
	seed   uint64
	pawns  int
	rows   string
}

func newSolveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve {N | --puzzle FILE}",
		Short: "Print one solution",
		Long: fmt.Sprintf(`Print one solution, or exit with code 1 if it is proven that there is none.

Method construct, the default, is a formula; first gives the lexicographically
first solution; random is a fast randomised search, which favours some solutions
(for a fair draw, see "nqueens sample"). The rest are classroom methods, which
may give up, with exit code 3. The largest N for each:

%s
With --rows, only some rows of the construction are printed, at once, and N may
be up to %d. Rows count from --base.

A puzzle with up to %d queens left to place is searched completely; one with
more gets a local search, which may give up. It takes method first or random.`, methodLimits(), bitsolve.MaxConstructionRowsN, bitsolve.MaxQueensLeft),
		Example: `  nqueens solve 8 --format grid
  nqueens solve 1e7 -o solution.txt
  nqueens solve 1e18 --rows 5e17..500000000000000009 --format pairs
  nqueens solve 1000 --method random --seed 7
  nqueens solve 30 --method first --base 1
  nqueens solve --puzzle board.txt --format svg -o solved.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	addChoice(cmd, &f.method, "method", "how to find it", bitsolve.Methods()...)
	addNatural(cmd, &f.seed, "seed", "make a random method repeatable, or choose among a puzzle's solutions")
	cmd.Flags().StringVar(&f.rows, "rows", "", "print only the rows `A..B` of the construction, both included, or one row")
	addPawns(cmd, &f.pawns)
	f.output.add(cmd)
	f.puzzle.add(cmd)
	f.addThreads(cmd)
	f.addTimeout(cmd)
	f.addQuiet(cmd)
	return cmd
}

// solveLimit returns the largest N for a method, which is the default if empty.
func solveLimit(method bitsolve.Method) int {
	if method == "" || method == bitsolve.MethodConstruct {
		return bitsolve.MaxConstructionN
	}
	return method.MaxN()
}

func methodLimits() string {
	var table strings.Builder
	for _, method := range bitsolve.Methods() {
		fmt.Fprintf(&table, "  %-14s %d\n", method, solveLimit(method))
	}
	return table.String()
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	ctx := f.start(cmd)
	if hasPawns(cmd) {
		return f.solvePawns(ctx, cmd, args)
	}
	limit := solveLimit(f.method)
	if cmd.Flags().Changed("rows") {
		limit = bitsolve.MaxConstructionRowsN
	}
	p, n, err := f.puzzle.loadOrSize(cmd, &f.Env, args, limit)
	if size, ok := errors.AsType[sizeError](err); ok && limit == bitsolve.MaxConstructionN && size.n > limit && size.n <= bitsolve.MaxConstructionRowsN {
		return fmt.Errorf("%w; --rows prints a part of so large a board", err)
	} else if err != nil {
		return err
	}
	if p == nil && (f.method == "" || f.method == bitsolve.MethodConstruct) {
		return f.construct(ctx, cmd, n)
	}
	err = f.output.write(ctx, &f.Env, n, p, func(w *board.Writer) error {
		b, err := f.search(ctx, cmd, n, p)
		if err != nil {
			return err
		}
		if err := w.Write(b); err != nil {
			return err
		}
		return w.Close()
	})
	if errors.Is(err, localsearch.ErrGaveUp) {
		return withExit(exitNoAnswer, fmt.Errorf("%w; there may still be a solution", err))
	}
	return err
}

// construct writes the constructed solution, or the rows of it that --rows names.
func (f *solveFlags) construct(ctx context.Context, cmd *cobra.Command, n int) (err error) {
	first, last := 0, n-1
	if cmd.Flags().Changed("rows") {
		if first, last, err = parseRows(f.rows, n, f.output.base); err != nil {
			return err
		}
	}
	return f.output.write(ctx, &f.Env, n, nil, func(w *board.Writer) error { return stream.WriteConstruction(ctx, w, n, first, last) })
}

// parseRows reads rows of an n×n board, typed as 3..7 or 3 in some base, and returns them counted from 0.
func parseRows(text string, n int, base board.Base) (first, last int, err error) {
	top := 0
	if base == board.OneBased {
		top = 1
	}
	both := text
	if !strings.Contains(text, "..") {
		both = text + ".." + text
	}
	first, last, err = parseRangeOf(both, func(number string) (int, error) {
		row, ok := parseWhole(number)
		if !ok || row < top || row > top+n-1 {
			return 0, fmt.Errorf("--rows takes A..B or one row, as whole numbers from %d to %d, not %q", top, top+n-1, text)
		}
		return row, nil
	})
	return first - top, last - top, err
}

// search solves a puzzle, or the open board if p is nil.
func (f *solveFlags) search(ctx context.Context, cmd *cobra.Command, n int, p *puzzle.Puzzle) (b board.Board, err error) {
	opts := f.options(cmd)
	if f.method == bitsolve.MethodFirst || p != nil && n-len(p.Queens()) <= bitsolve.MaxQueensLeft {
		display := progress.ShowSearch(&f.Env, f.output.base)
		opts.Watch = &display.Watch
		defer func() { display.End(err) }()
	}
	if p != nil {
		return bitsolve.SolvePuzzle(ctx, p, opts)
	}
	return bitsolve.Solve(ctx, n, opts)
}

func (f *solveFlags) randomised() bool {
	return f.method != "" && f.method != bitsolve.MethodConstruct && f.method != bitsolve.MethodFirst
}

// options picks a seed for a randomised method that was given none, and notes it.
func (f *solveFlags) options(cmd *cobra.Command) bitsolve.SolveOptions {
	if f.randomised() && drawSeed(cmd, &f.seed) {
		f.Notef("seed %d", f.seed)
	}
	return bitsolve.SolveOptions{Method: f.method, Seed: f.seed, Threads: int(f.threads)}
}
