package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// addRow takes a group of squares: a row of a grid, or a whole flat board.
func (a *assembler) addRow(g group) error {
	rows := len(a.grid.columns)
	switch {
	case rows == 0:
		a.grid = grid{start: g}
		if n := flatSize(g); n > 0 {
			for row := range slices.Chunk(g.items, n) {
				a.readRow(row)
			}
			return a.emitGrid()
		}
	case len(g.items) != len(a.grid.start.items):
		return lineErrorf(g.line, "this row has %d squares, but the grid that starts on line %d has %d",
			len(g.items), a.grid.start.line, len(a.grid.start.items))
	case rows > 1 && g.line > a.grid.lastLine+1 && a.grid.lastLine == a.grid.start.line+rows-1:
		a.grid.rowsBeforeGap = rows
	}
	// Were empty squares left blank, each row would pass for a board of one square.
	if len(g.items) == 1 && g.depth == 0 {
		if a.loneSquare > 0 && g.line == a.loneSquare+1 {
			return lineErrorf(g.line, "another row of one square: write empty squares as . or _")
		}
		a.loneSquare = g.line
	}
	a.grid.lastLine = g.line
	if a.readRow(g.items); len(a.grid.columns) < len(g.items) {
		return nil
	}
	return a.emitGrid()
}

// flatSize returns n if a group has n² squares and nearer n queens than one, or else 0.
func flatSize(g group) int {
	n := int(math.Sqrt(float64(len(g.items))))
	queens := 0
	for _, item := range g.items {
		queens += item
	}
	if n < 3 || n*n != len(g.items) || 2*queens <= n {
		return 0
	}
	return n
}

func (a *assembler) readRow(squares []int) {
	row, col := len(a.grid.columns), slices.Index(squares, 1)
	a.grid.columns = append(a.grid.columns, col)
	if a.grid.fault != nil {
		return
	}
	if col < 0 {
		a.grid.fault = fmt.Errorf("row %d has no queen", row+a.told.first())
	} else if gap := slices.Index(squares[col+1:], 1); gap >= 0 {
		a.grid.fault = &AttackError{Square{row, col}, Square{row, col + 1 + gap}}
	}
}

func (a *assembler) emitGrid() error {
	g := a.grid
	a.grid = grid{}
	if g.rowsBeforeGap > 0 && Verify(g.columns) != nil {
		return g.tooShort(g.rowsBeforeGap) // and it ran on into the next board
	}
	return a.emit(Record{Line: g.start.line, Base: cmp.Or(a.told, ZeroBased), Board: g.columns, Fault: g.fault})
}

// endGrid deals with a grid, if any, that will get no more rows.
func (a *assembler) endGrid() error {
	if len(a.grid.columns) == 0 {
		return nil
	}
	g := a.grid
	a.grid = grid{}
	if len(g.columns) == 1 && !g.start.drawn {
		return a.emitList(g.start) // such as 0 0 0 0, which was no matrix after all
	}
	return g.tooShort(cmp.Or(g.rowsBeforeGap, len(g.columns)))
}

func (g grid) tooShort(rows int) error {
	return lineErrorf(g.start.line, "the grid that starts here has %d columns, but ends after %d of its rows", len(g.start.items), rows)
}
