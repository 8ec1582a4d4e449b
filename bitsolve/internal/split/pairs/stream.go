package pairs

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// A Stream is the placements on a set of rows, in a group for each of some sets of columns.
type Stream struct {
	Rows    grid.Set
	Columns []grid.Set
	Shelf   *Shelf // may be nil
}

// A streamFormat says how streamed placements with some number of queens are
// packed. The bits that their table entries leave are tags: one for each of the most
// crowded diagonals, which are the only ones that clusters use.
type streamFormat struct {
	queens, tables int
	piled          bool    // see piles.go
	diagonals      []int   // that have tags, the most crowded first
	crowding       [64]int // of the sub-board; 0 for a diagonal with no tag
	tagOf          [64]kernel.Placement
}

func newStreamFormat(b *SubBoard, queens int, sieve bool) *streamFormat {
	f := &streamFormat{queens: queens, tables: max((queens+1)/2, 1)}
	f.piled = sieve && f.tables >= piledTables
	crowding := b.crowding()
	for diagonal, squares := range crowding {
		if squares > 0 {
			f.diagonals = append(f.diagonals, diagonal)
		}
	}
	slices.SortStableFunc(f.diagonals, func(x, y int) int { return crowding[y] - crowding[x] })
	tags, tagged := []kernel.Placement{pileTags, kernel.Tags(f.tables)}, 0
	if !f.piled {
		tags = tags[1:]
	}
	for _, left := range tags {
		for ; left != 0 && tagged < len(f.diagonals); left, tagged = left&(left-1), tagged+1 {
			diagonal := f.diagonals[tagged]
			f.tagOf[diagonal], f.crowding[diagonal] = left&-left, crowding[diagonal]
		}
	}
	f.diagonals = f.diagonals[:tagged]
	return f
}

// streamedRows is a set of rows of a sub-board, and the same as the kernels see it.
type streamedRows struct {
	board  *SubBoard
	set    grid.Set
	rows   []boardRow
	tabled []kernel.Row
	listed bool // the lister is prepared for them
}

// without marks as used only the squares that lie on none of some diagonals.
func (s *streamedRows) without(diagonals uint64) []kernel.Row {
	for i := range s.rows {
		s.tabled[i].Used = uint16(s.rows[i].free(0, diagonals))
	}
	return s.tabled
}

// reset keeps the memory of s.
func (s *streamedRows) reset(c *Colour, set grid.Set) {
	b := c.streamed
	*s = streamedRows{board: b, set: set, rows: b.appendRows(s.rows[:0], set), tabled: s.tabled[:0]}
	for _, row := range s.rows {
		s.tabled = append(s.tabled, kernel.Row{Sum: uint8(row.sum), Difference: uint8(row.difference), Width: uint8(b.width())})
	}
	// The tables take whole pairs of rows: add rows of one square that attacks nothing.
	for unused := uint8(b.unusedDiagonal()); len(s.tabled) < 2*c.format.tables; {
		s.tabled = append(s.tabled, kernel.Row{Sum: unused, Difference: unused, Width: 1, Used: 1})
	}
}

// codes packs each square.
func (s *streamedRows) codes(format *streamFormat) []rowCodes {
	codes := make([]rowCodes, len(s.rows))
	for i, row := range s.rows {
		step := uint64(1) << (8 * (i / 2))
		if i%2 == 0 {
			step *= uint64(s.tabled[i+1].Width)
		}
		for j := range uint(s.board.width()) {
			codes[i][j] = uint64(kernel.Entries(step*uint64(j)) | format.tagOf[row.sum+j] | format.tagOf[row.difference-j])
		}
	}
	return codes
}

// streamLister returns the lister, prepared for the streamed rows.
func (w *Workspace) streamLister(c *Colour) *lister {
	if s := &w.streamed; !s.listed {
		w.lister.prepare(s.board, s.rows, s.codes(c.format))
		s.listed = true
	}
	return &w.lister
}

// listStream puts the stream at the root of the path.
func (w *Workspace) listStream(ctx context.Context, lanes *Lanes, stream Stream) error {
	c := lanes.colour
	if w.streamed.board != c.streamed || w.streamed.set != stream.Rows {
		w.streamed.reset(c, stream.Rows)
	}
	root, kept := &w.path[0], w.fetch(c, stream.Shelf)
	root.Placements, root.Ends = root.Placements[:0], resized(root.Ends, len(stream.Columns))
	for group, columns := range stream.Columns {
		start, inGroup := len(root.Placements), kernel.InGroup(group)
		var listed []kernel.Placement
		if kept != nil {
			listed = kept.on(columns)
			root.Placements = resized(root.Placements, start+len(listed))
		} else {
			root.Placements = list(w.streamLister(c), root.Placements, columns)
			if err := checkList(ctx, len(root.Placements)); err != nil {
				return err
			}
			listed = root.Placements[start:]
		}
		if c.format.piled { // whose group bits are tags until it is dealt
			copy(root.Placements[start:], listed)
		} else {
			copyToGroup(root.Placements[start:], listed, inGroup)
		}
		root.Ends[group] = uint32(len(root.Placements))
	}
	root.Placements = withSlack(root.Placements, len(root.Placements))
	if c.format.piled {
		w.piled.deal(*root, lanes.gauge, w.streamed.tabled)
	}
	if c.sieve { // which needs no ends, so that filters need not keep them
		root.Ends = root.Ends[:0]
	}
	return nil
}

func copyToGroup(to, from []kernel.Placement, inGroup kernel.Placement) {
	to = to[:len(from)]
	for i, p := range from {
		to[i] = p | inGroup
	}
}

func withSlack(placements []kernel.Placement, length int) []kernel.Placement {
	return resized(placements, length+kernel.Slack)[:length]
}
