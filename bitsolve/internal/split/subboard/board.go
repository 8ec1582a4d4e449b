// Package subboard lists placements. The squares of one colour form two sub-boards, in its even and in
// its odd rows, and a placement is non-attacking queens on some rows of one of them. The two have no line
// in common, so two placements fit together if they share no diagonal.
package subboard

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A Board is the squares in rows of one parity and columns of one parity.
//
// The diagonals of its colour are numbered from 0: first n on which row + column is
// constant, then n on which row − column is.
type Board struct {
	side          grid.Side
	rows, columns grid.Parity
	allowed       [grid.MaxN / 2]grid.Set // for each of its rows
}

// New takes the allowed squares of each row of the board, or nil for all.
func New(n grid.Side, rows, columns grid.Parity, allowed []uint64) *Board {
	b := &Board{side: n, rows: rows, columns: columns}
	for i := range n.Width(rows) {
		for j := range b.Width() {
			if allowed == nil || allowed[2*i+int(rows)]>>(2*j+int(columns))&1 != 0 {
				b.allowed[i] |= 1 << j
			}
		}
	}
	return b
}

// Side is the size of the whole board.
func (b *Board) Side() grid.Side { return b.side }

// Width is the number of columns.
func (b *Board) Width() int { return b.side.Width(b.columns) }

// A Row is a row of a sub-board. Its square j lies on the diagonals Sum+j and
// Difference−j.
type Row struct {
	allowed         grid.Set
	Sum, Difference uint
}

// Rows returns some of the rows, from the top.
func (b *Board) Rows(set grid.Set) []Row {
	return b.AppendRows(make([]Row, 0, set.Len()), set)
}

// AppendRows appends them to a list.
func (b *Board) AppendRows(rows []Row, set grid.Set) []Row {
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros16(uint16(set))
		n, row, column := uint(b.side), uint(2*i)+uint(b.rows), uint(b.columns)
		rows = append(rows, Row{b.allowed[i], (row + column) / 2, n + (row+n-1-column)/2})
	}
	return rows
}

// Diagonals has a bit for each of the two diagonals of square j.
func (r *Row) Diagonals(j uint) uint64 {
	return 1<<((r.Sum+j)&63) | 1<<((r.Difference-j)&63)
}

// Free returns the squares that queens on these columns and diagonals leave.
func (r *Row) Free(columns grid.Set, diagonals uint64) grid.Set {
	differences := bits.Reverse16(uint16(bits.RotateLeft64(diagonals, 15-int(r.Difference))))
	return r.allowed &^ (columns | grid.Set(diagonals>>(r.Sum&63)) | grid.Set(differences))
}

// Crowding returns, for each diagonal, its number of squares on the sub-board.
// Placements use a diagonal about in proportion.
func (b *Board) Crowding() (squares [64]int) {
	for _, row := range b.Rows(grid.Set(0).Complement(b.side.Width(b.rows))) {
		for j := range uint(b.Width()) {
			squares[row.Sum+j]++
			squares[row.Difference-j]++
		}
	}
	return squares
}

// UnusedDiagonal returns a number that no diagonal of the colour has. On an even
// board one of the two directions has only n−1.
func (b *Board) UnusedDiagonal() int {
	switch n := int(b.side); {
	case n%2 == 1:
		return 2 * n
	case b.rows == b.columns:
		return 2*n - 1
	default:
		return n - 1
	}
}
