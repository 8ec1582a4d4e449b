package phase

import "example.com/nqueens/bitsolve/internal/split/grid"

// closedLines holds, for each shade, the lines in which all squares of that shade are forbidden.
type closedLines [2]grid.Lines

// permit reports whether, of the lines of one parity, exactly these can hold a dark queen.
func (l closedLines) permit(p grid.Parity, darkSet grid.Set) bool {
	return darkSet&l[dark][p] == 0 && l[light][p]&^darkSet == 0
}

// forcing is what forbidden squares settle before any counting. For example, a given queen closes
// its row and its column to the other colour.
type forcing struct {
	allowed       []uint64
	rows, columns closedLines
}

// forcedBy finds the closed lines. It takes the allowed squares of each row, or nil for the open board.
func forcedBy(allowed []uint64) forcing {
	f := forcing{allowed: allowed}
	n := grid.Side(len(allowed))
	all := grid.Lines{}.Others(n)
	f.rows, f.columns = closedLines{all, all}, closedLines{all, all}
	for row, columns := range allowed {
		for column := range int(n) {
			if columns>>column&1 != 0 {
				f.rows[(row+column)%2][row%2] &^= 1 << (row / 2)
				f.columns[(row+column)%2][column%2] &^= 1 << (column / 2)
			}
		}
	}
	return f
}

// binds reports whether a colour has a forbidden square outside the lines that
// are closed to it. If not, its counts are those of the open board.
func (f forcing) binds(c shade) bool {
	for row, columns := range f.allowed {
		for column := range len(f.allowed) {
			if shade((row+column)%2) == c && columns>>column&1 == 0 && !f.rows[c].Has(row) && !f.columns[c].Has(column) {
				return true
			}
		}
	}
	return false
}
