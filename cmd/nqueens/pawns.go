package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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

// pawnBoardSize takes the arguments of list or solve.
func pawnBoardSize(cmd *cobra.Command, args []string, output *outputFlags, inapplicable ...string) (int, error) {
	if !cmd.Flags().Changed("format") {
		output.format = board.Grid
	}
	if output.format != board.SVG {
		inapplicable = append(inapplicable, "base", "coordinates")
	}
	err := refuseFlags(cmd, "to a board with pawns", append(inapplicable, "puzzle", "puzzle-layout", "queen", "blocked", "diagonals")...)
	switch {
	case err != nil:
		return 0, err
	case output.format != board.Grid && output.format != board.SVG:
		return 0, fmt.Errorf("format %s cannot show pawns: use grid or svg", output.format)
	case output.base != "" && !output.coordinates:
		return 0, errors.New("--base does not apply without --coordinates")
	case len(args) == 0:
		return 0, fmt.Errorf("give N, as in: %s 8 --pawns 1", cmd.CommandPath())
	}
	return parseSize(args[0], pawns.MaxN)
}

type positions = iter.Seq2[board.Position, error]

// writePositions writes up to limit of them, or all if that is 0.
func (f *outputFlags) writePositions(ctx context.Context, cmd *cobra.Command, n, limit int, search func(context.Context) positions) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return writeOutput(cmd, f.path, func(out io.Writer) error {
		if f.format == board.SVG {
			return drawPositions(out, n, search(ctx), limit, board.SVGOptions{Coordinates: f.coordinates, Base: f.base})
		}
		return printPositions(out, search(ctx), limit, stop)
	})
}

func printPositions(out io.Writer, all positions, limit int, stop func()) (stopped error) {
	buffer := bufio.NewWriterSize(out, 64<<10)
	prompt := flusher{flush: buffer.Flush, stop: stop}
	written, gap := 0, ""
	for p, err := range all {
		if stopped = err; err != nil {
			break
		}
		text := gap + p.String()
		prompt.Lock()
		if buffer.Available() < len(text) { // so that boards reach the reader whole
			_ = buffer.Flush()
		}
		_, err = buffer.WriteString(text)
		prompt.flushSoon()
		prompt.Unlock()
		if written, gap = written+1, "\n"; err != nil || written == limit {
			break
		}
	}
	prompt.Lock()
	defer prompt.Unlock()
	return cmp.Or(buffer.Flush(), stopped) // Flush repeats any error of an earlier write
}

func drawPositions(out io.Writer, n int, all positions, limit int, opts board.SVGOptions) (stopped error) {
	var sheet []board.Diagram
	for p, err := range all {
		if stopped = err; err != nil {
			break
		}
		if sheet = append(sheet, board.Diagram{Position: p}); len(sheet) == limit || len(sheet) > board.SheetLimit(n) {
			break
		}
	}
	switch {
	case sheet != nil:
		return cmp.Or(board.WriteSVG(out, sheet, opts), stopped)
	case stopped != nil:
		return stopped
	}
	empty, _ := board.NewWriter(out, n, board.WriterOptions{Format: board.SVG})
	return empty.Close()
}

func (f *listFlags) listPawns(ctx context.Context, cmd *cobra.Command, args []string) error {
	n, err := pawnBoardSize(cmd, args, &f.output)
	if err != nil {
		return err
	}
	return f.output.writePositions(ctx, cmd, n, int(f.limit), func(ctx context.Context) positions {
		return pawns.Solutions(ctx, n, f.pawns, pawns.Options{Threads: int(f.threads), Unique: f.unique})
	})
}

func (f *solveFlags) solvePawns(ctx context.Context, cmd *cobra.Command, args []string) error {
	n, err := pawnBoardSize(cmd, args, &f.output, "method")
	if err != nil {
		return err
	}
	err = f.output.writePositions(ctx, cmd, n, 1, func(ctx context.Context) positions {
		return func(yield func(board.Position, error) bool) { yield(pawns.Solve(ctx, n, f.pawns, f.seed)) }
	})
	if errors.Is(err, bitsolve.ErrNoSolution) {
		return withExit(exitNo, err)
	}
	return err
}
