package stream

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
)

// WriteConstruction streams the rows first to last of the constructed solution, and closes w.
func WriteConstruction(ctx context.Context, w *board.Writer, n, first, last int) error {
	runs, err := bitsolve.ConstructionRows(n, first, last)
	if err != nil {
		return err
	}
	if err := w.WriteRuns(ctx, runs); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return w.Close()
}

// PrintPositions writes boards with pawns as grids, up to limit of them unless that is 0.
func PrintPositions(ctx context.Context, out io.Writer, limit int, search Search[board.Position]) error {
	return WriteAsFound(ctx, &gridBuffer{text: bufio.NewWriterSize(out, 64<<10)}, limit, search)
}

// A gridBuffer writes positions with a blank line between them.
type gridBuffer struct {
	text *bufio.Writer
	gap  string // what goes before the next position
}

func (g *gridBuffer) Write(p board.Position) error {
	grid := g.gap + p.String()
	g.gap = "\n"
	if g.text.Available() < len(grid) {
		// Flush now, so that the buffer never ends in half a board. If this fails, so does the write below.
		_ = g.text.Flush()
	}
	_, err := g.text.WriteString(grid)
	return err
}

func (g *gridBuffer) Flush() error { return g.text.Flush() }
func (g *gridBuffer) Close() error { return g.text.Flush() }

// DrawPositions writes n×n boards with pawns as one SVG sheet, up to limit of them unless that is 0. If the
// search is stopped, the sheet has those found so far.
func DrawPositions(ctx context.Context, out io.Writer, n, limit int, opts board.SVGOptions, search Search[board.Position]) (stopped error) {
	var sheet []board.Diagram
	for p, err := range search(ctx) {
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
