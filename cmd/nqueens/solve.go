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
A puzzle with up to %d queens left to place is searched completely; one with
more gets a local search, which may give up. It takes method first or random.`, methodLimits(), bitsolve.MaxQueensLeft),
		Example: `  nqueens solve 8 --format grid
  nqueens solve 1e7 -o solution.txt
  nqueens solve 1000 --method random --seed 7
  nqueens solve 30 --method first --base 1
  nqueens solve --puzzle board.txt --format svg -o solved.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	addChoice(cmd, &f.method, "method", "how to find it", bitsolve.Methods()...)
	addNatural(cmd, &f.seed, "seed", "make a random method repeatable, or choose among a puzzle's solutions")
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
	p, n, err := f.puzzle.loadOrSize(cmd, &f.Env, args, solveLimit(f.method))
	if err != nil {
		return err
	}
	if p == nil && f.method == "" {
		f.method = bitsolve.MethodConstruct
	}
	err = f.output.write(ctx, &f.Env, n, p, func(w *board.Writer) (err error) {
		if p == nil && f.method == bitsolve.MethodConstruct {
			return stream.WriteConstruction(ctx, w, n)
		}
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
