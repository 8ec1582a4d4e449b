package split

import "example.com/nqueens/bitsolve/internal/split/grid"

const even, odd = grid.Even, grid.Odd

var parities = [2]grid.Parity{even, odd}

// Lines is a set of rows, or of columns, indexed by parity.
type Lines [2]grid.Set

// Has reports whether the set holds a line.
func (l Lines) Has(line int) bool { return l[line%2]>>(line/2)&1 != 0 }

// others returns the lines of the board that l lacks.
func (l Lines) others(n grid.Side) Lines {
	return Lines{l[even].Complement(n.Width(even)), l[odd].Complement(n.Width(odd))}
}

type colour int

const (
	dark  colour = iota // row + column is even
	light               // row + column is odd
)

// columnParity returns the parity of the colour's squares in rows of a parity.
func (c colour) columnParity(rows grid.Parity) grid.Parity { return rows ^ grid.Parity(c) }
