package main

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/pawns"
)

func addPawns(cmd *cobra.Command, k *int) {
	addNatural(cmd, k, "pawns", "place N + `K` queens and K pawns, which block lines of attack")
}

func hasPawns(cmd *cobra.Command) bool { return cmd.Flags().Changed("pawns") }

// countPawns is like Count, for the options that apply.
func (c *countCommand) countPawns(ctx context.Context, n int, opts bitsolve.CountOptions) (*big.Int, error) {
	opts.Chosen(bitsolve.EngineBacktrack)
	return pawns.Count(ctx, n, c.pawns, pawns.Options{Threads: opts.Threads, Unique: opts.Unique, Progress: opts.Progress})
}

// pawnBoardSize reads the argument of list or solve.
func pawnBoardSize(cmd *cobra.Command, args []string) (int, error) {
	if len(args) == 0 {
		return 0, fmt.Errorf("give N, as in: %s 8 --pawns 1", cmd.CommandPath())
	}
	return parseSize(args[0], pawns.MaxN)
}

func (f *listFlags) listPawns(ctx context.Context, cmd *cobra.Command, args []string) error {
	n, err := pawnBoardSize(cmd, args)
	if err != nil {
		return err
	}
	return f.output.writePositions(ctx, &f.Env, n, int(f.limit), func(ctx context.Context) iter.Seq2[board.Position, error] {
		return pawns.Solutions(ctx, n, f.pawns, pawns.Options{Threads: int(f.threads), Unique: f.unique})
	})
}

func (f *solveFlags) solvePawns(ctx context.Context, cmd *cobra.Command, args []string) error {
	n, err := pawnBoardSize(cmd, args)
	if err != nil {
		return err
	}
	return f.output.writePositions(ctx, &f.Env, n, 1, func(ctx context.Context) iter.Seq2[board.Position, error] {
		return func(yield func(board.Position, error) bool) { yield(pawns.Solve(ctx, n, f.pawns, f.seed)) }
	})
}
