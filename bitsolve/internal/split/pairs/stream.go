package pairs

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A Stream is the placements on a set of rows, in a group for each of some sets of columns.
type Stream struct {
	Rows    grid.Set
	Columns []grid.Set
	Shelf   *subboard.Shelf // may be nil
}

// A streamFormat says how streamed placements with some number of queens are
// packed. The bits that their table entries leave are tags: one for each of the most
// crowded diagonals, which are the only ones that clusters use.
//
// The rank of a diagonal is its position among all of them, the most crowded first.
type streamFormat struct {
	queens, tables int
	diagonals      []int                // that have tags, by rank
	crowding       [mostTags]int        // of the sub-board, by rank; 0 for a rank with no tag
	rankOf         [64]uint             // by diagonal
	tagOf          [64]kernel.Placement // by diagonal
}

// mostTags is as many as the key of a lane has room for. The most tables leave just that many bits.
const mostTags = halfBits

func newStreamFormat(b *subboard.Board, queens int) *streamFormat {
	f := &streamFormat{queens: queens, tables: max((queens+1)/2, 1)}
	crowding, tags := b.Crowding(), kernel.Tags(f.tables)
	ranked := make([]int, len(crowding))
	for diagonal := range ranked {
		ranked[diagonal] = diagonal
	}
	slices.SortStableFunc(ranked, func(x, y int) int { return crowding[y] - crowding[x] })
	for rank, diagonal := range ranked {
		if f.rankOf[diagonal] = uint(rank); rank < mostTags && crowding[diagonal] > 0 {
			f.diagonals, f.crowding[rank], f.tagOf[diagonal] = append(f.diagonals, diagonal), crowding[diagonal], tags&-tags
			tags &= tags - 1
		}
	}
	return f
}

// streamedRows is a set of rows of a sub-board, and the same as the kernels see it.
type streamedRows struct {
	board  *subboard.Board
	set    grid.Set
	rows   []subboard.Row
	tabled []kernel.Row
}

// without marks as used only the squares that lie on none of some diagonals.
func (s *streamedRows) without(diagonals uint64) []kernel.Row {
	for i := range s.rows {
		s.tabled[i].Used = uint16(s.rows[i].Free(0, diagonals))
	}
	return s.tabled
}

// reset keeps the memory of s.
func (s *streamedRows) reset(c *Colour, set grid.Set) {
	b := c.streamed
	*s = streamedRows{board: b, set: set, rows: b.AppendRows(s.rows[:0], set), tabled: s.tabled[:0]}
	for _, row := range s.rows {
		s.tabled = append(s.tabled, kernel.Row{Sum: uint8(row.Sum), Difference: uint8(row.Difference), Width: uint8(b.Width())})
	}
	// The tables take whole pairs of rows: add rows of one square that attacks nothing.
	for unused := uint8(b.UnusedDiagonal()); len(s.tabled) < 2*c.format.tables; {
		s.tabled = append(s.tabled, kernel.Row{Sum: unused, Difference: unused, Width: 1, Used: 1})
	}
}

// codes packs each square.
func (s *streamedRows) codes(format *streamFormat) []subboard.RowCodes {
	codes := make([]subboard.RowCodes, len(s.rows))
	for i, row := range s.rows {
		step := uint64(1) << (8 * (i / 2))
		if i%2 == 0 {
			step *= uint64(s.tabled[i+1].Width)
		}
		for j := range uint(s.board.Width()) {
			codes[i][j] = uint64(kernel.Entries(step*uint64(j)) | format.tagOf[row.Sum+j] | format.tagOf[row.Difference-j])
		}
	}
	return codes
}

// streamLister returns the lister, prepared for the streamed rows.
func (w *Workspace) streamLister(c *Colour) *subboard.Lister {
	if s, wanted := &w.streamed, (listing{c, c.streamed, w.streamed.set}); w.prepared != wanted {
		w.lister.Prepare(s.board, s.rows, s.codes(c.format))
		w.prepared = wanted
	}
	return w.lister
}

// listStream puts the stream at the root of the path.
func (w *Workspace) listStream(ctx context.Context, lanes *Lanes, stream Stream) error {
	c := lanes.colour
	if w.streamed.board != c.streamed || w.streamed.set != stream.Rows {
		w.streamed.reset(c, stream.Rows)
	}
	root, kept := &w.path[0], stream.Shelf.Fetch(c.streamed, stream.Rows, func() *subboard.Lister { return w.streamLister(c) })
	root.Placements, root.Ends = root.Placements[:0], buffer.Resized(root.Ends, len(stream.Columns))
	for group, columns := range stream.Columns {
		if kept != nil {
			root.Placements = subboard.Append(root.Placements, kept, columns)
		} else {
			root.Placements = subboard.List(w.streamLister(c), root.Placements, columns)
			if err := subboard.CheckList(ctx, len(root.Placements)); err != nil {
				return err
			}
		}
		root.Ends[group] = uint32(len(root.Placements))
	}
	root.Placements = withSlack(root.Placements, len(root.Placements))
	return nil
}

func withSlack(placements []kernel.Placement, length int) []kernel.Placement {
	return buffer.Resized(placements, length+kernel.Slack)[:length]
}
