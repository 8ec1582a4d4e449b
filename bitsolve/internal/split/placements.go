package split

import (
	"context"
	"math/bits"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A subBoard is the squares of one colour in rows of one parity.
type subBoard struct {
	side
	rows, columns parity
	allowed       [MaxN / 2]Set // for each of its rows
}

// newSubBoard takes the allowed squares of each row of the board, or nil for all.
func newSubBoard(n side, c colour, rows parity, allowed []uint64) *subBoard {
	b := &subBoard{side: n, rows: rows, columns: c.columnParity(rows)}
	for i := range n.width(rows) {
		for j := range n.width(b.columns) {
			if allowed == nil || allowed[2*i+int(rows)]>>(2*j+int(b.columns))&1 != 0 {
				b.allowed[i] |= 1 << j
			}
		}
	}
	return b
}

// A rowOfSquares is a row of a sub-board. Its square j lies on the diagonals
// sum+j and difference−j.
type rowOfSquares struct {
	allowed         Set
	sum, difference uint
}

func (b *subBoard) rowsIn(set Set) []rowOfSquares {
	var rows []rowOfSquares
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros16(uint16(set))
		sum, difference := b.diagonalsThrough(2*i+int(b.rows), int(b.columns))
		rows = append(rows, rowOfSquares{b.allowed[i], uint(sum), uint(difference)})
	}
	return rows
}

func (r *rowOfSquares) diagonals(j uint) uint64 {
	return 1<<((r.sum+j)&63) | 1<<((r.difference-j)&63)
}

// free returns the squares that queens on these columns and diagonals leave.
func (r *rowOfSquares) free(columns Set, diagonals uint64) Set {
	differences := bits.Reverse16(uint16(bits.RotateLeft64(diagonals, 15-int(r.difference))))
	return r.allowed &^ (columns | Set(diagonals>>(r.sum&63)) | Set(differences))
}

// A placement is non-attacking queens on some rows of a sub-board. In place of a
// key, its kernel form has the set of its columns.
type placement struct {
	diagonals uint64
	entries   kernel.Placement
}

func (p placement) columns() Set { return Set(p.entries >> kernel.KeyShift) }

// A lister lists placements row by row.
type lister struct {
	ctx   context.Context
	rows  []rowOfSquares
	steps [kernel.MaxRows]kernel.Placement // what a row's column adds to the entries
	found []placement
}

// placements appends to found every placement that uses exactly these rows.
func (b *subBoard) placements(ctx context.Context, rows Set, found []placement) ([]placement, error) {
	l := lister{ctx: ctx, rows: b.rowsIn(rows), found: found}
	tables := max((len(l.rows)+1)/2, 1)
	var start placement
	if len(l.rows) < 2 {
		start.entries = 1 << kernel.EntryShift(0, tables) // see tableRows
	}
	if len(l.rows) == 0 {
		return append(found, start), nil
	}
	for i := range l.rows {
		l.steps[i] = 1 << kernel.EntryShift(i/2, tables)
		if i%2 == 0 && i+1 < len(l.rows) {
			l.steps[i] *= kernel.Placement(b.width(b.columns))
		}
	}
	l.extend(0, l.rows[0].allowed, start)
	return l.found, ctx.Err()
}

func (l *lister) with(depth int, free Set, p placement) placement {
	j := uint(bits.TrailingZeros16(uint16(free)))
	return placement{
		p.diagonals | l.rows[depth].diagonals(j),
		p.entries + l.steps[depth]*kernel.Placement(j) + kernel.Placement(free&-free)<<kernel.KeyShift,
	}
}

func (l *lister) extend(depth int, free Set, p placement) {
	// Six rows take milliseconds at most, and a whole list may take seconds.
	const rowsBetweenChecks = 6
	switch len(l.rows) - depth {
	case 1:
		for ; free != 0; free &= free - 1 {
			l.found = append(l.found, l.with(depth, free, p))
		}
		return
	case rowsBetweenChecks:
		if l.ctx.Err() != nil {
			return
		}
	}
	below := &l.rows[depth+1]
	for ; free != 0; free &= free - 1 {
		next := l.with(depth, free, p)
		if freeBelow := below.free(next.columns(), next.diagonals); freeBelow != 0 {
			l.extend(depth+1, freeBelow, next)
		}
	}
}

// tableRows describes these rows to kernel.Load. It makes their number even and
// positive with rows of one square that attacks nothing. Entry 0 is for padding:
// with two rows it would be two queens in a column, and with fewer it is skipped.
func (b *subBoard) tableRows(set Set) [][]kernel.Square {
	var rows [][]kernel.Square
	for _, row := range b.rowsIn(set) {
		squares := make([]kernel.Square, b.width(b.columns))
		for j := range squares {
			squares[j] = kernel.Square{Sum: uint8(row.sum) + uint8(j), Difference: uint8(row.difference) - uint8(j)}
		}
		rows = append(rows, squares)
	}
	idle := []kernel.Square{{Sum: uint8(b.livePlane()), Difference: uint8(b.livePlane())}}
	if len(rows) == 0 {
		rows = append(rows, idle)
	}
	if len(rows) == 1 {
		rows[0] = slices.Concat(idle, rows[0])
	}
	if len(rows)%2 != 0 {
		rows = append(rows, idle)
	}
	return rows
}

// livePlane follows the planes of the diagonals, and has every lane in use.
func (n side) livePlane() int { return 2 * int(n) }

// crowding returns, for each diagonal, its number of squares on the sub-board.
// Placements use a diagonal about in proportion.
func (b *subBoard) crowding() (squares [2 * MaxN]int) {
	for _, row := range b.rowsIn(Set(0).complement(b.width(b.rows))) {
		for j := range uint(b.width(b.columns)) {
			squares[row.sum+j]++
			squares[row.difference-j]++
		}
	}
	return squares
}
