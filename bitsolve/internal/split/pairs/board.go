package pairs

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// MaxStreamed is the most queens on a set of streamed rows.
const MaxStreamed = kernel.MaxRows

// A SubBoard is the squares in rows of one parity and columns of one parity.
//
// The diagonals of its colour are numbered from 0: first n on which row + column is
// constant, then n on which row − column is.
type SubBoard struct {
	side          grid.Side
	rows, columns grid.Parity
	allowed       [grid.MaxN / 2]grid.Set // for each of its rows
}

// NewSubBoard takes the allowed squares of each row of the board, or nil for all.
func NewSubBoard(n grid.Side, rows, columns grid.Parity, allowed []uint64) *SubBoard {
	b := &SubBoard{side: n, rows: rows, columns: columns}
	for i := range n.Width(rows) {
		for j := range b.width() {
			if allowed == nil || allowed[2*i+int(rows)]>>(2*j+int(columns))&1 != 0 {
				b.allowed[i] |= 1 << j
			}
		}
	}
	return b
}

func (b *SubBoard) width() int { return b.side.Width(b.columns) }

// A boardRow is a row of a sub-board. Its square j lies on the diagonals sum+j and
// difference−j.
type boardRow struct {
	allowed         grid.Set
	sum, difference uint
}

func (b *SubBoard) rowsIn(set grid.Set) []boardRow {
	return b.appendRows(make([]boardRow, 0, set.Len()), set)
}

func (b *SubBoard) appendRows(rows []boardRow, set grid.Set) []boardRow {
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros16(uint16(set))
		n, row, column := uint(b.side), uint(2*i)+uint(b.rows), uint(b.columns)
		rows = append(rows, boardRow{b.allowed[i], (row + column) / 2, n + (row+n-1-column)/2})
	}
	return rows
}

func (r *boardRow) diagonals(j uint) uint64 {
	return 1<<((r.sum+j)&63) | 1<<((r.difference-j)&63)
}

// free returns the squares that queens on these columns and diagonals leave.
func (r *boardRow) free(columns grid.Set, diagonals uint64) grid.Set {
	differences := bits.Reverse16(uint16(bits.RotateLeft64(diagonals, 15-int(r.difference))))
	return r.allowed &^ (columns | grid.Set(diagonals>>(r.sum&63)) | grid.Set(differences))
}

// crowding returns, for each diagonal, its number of squares on the sub-board.
// Placements use a diagonal about in proportion.
func (b *SubBoard) crowding() (squares [64]int) {
	for _, row := range b.rowsIn(grid.Set(0).Complement(b.side.Width(b.rows))) {
		for j := range uint(b.width()) {
			squares[row.sum+j]++
			squares[row.difference-j]++
		}
	}
	return squares
}

// offCentre returns the row + column, or row − column, of a diagonal, less that of the centre.
func (b *SubBoard) offCentre(diagonal int) int {
	n, parity := int(b.side), int(b.rows^b.columns)
	if diagonal >= n {
		diagonal, parity = diagonal-n, (n-1+parity)%2
	}
	return 2*diagonal + parity - (n - 1)
}

// unusedDiagonal returns a number that no diagonal of the colour has. On an even
// board one of the two directions has only n−1.
func (b *SubBoard) unusedDiagonal() int {
	switch n := int(b.side); {
	case n%2 == 1:
		return 2 * n
	case b.rows == b.columns:
		return 2*n - 1
	default:
		return n - 1
	}
}

// planes is the number of planes in a block: one for each diagonal, and the unused one.
func (b *SubBoard) planes() int { return 2*int(b.side) + int(b.side)%2 }
