// Package cover completes boards with up to 64 queens left to place, by
// most-constrained-first search.
//
// Every open row and every open column needs exactly one queen. The search
// keeps the free squares of each open row as a bit mask over the open columns,
// places every queen that is forced, and then branches on a row or column with
// the fewest free squares. Open lines are numbered from 0 in board order, so
// the size of the board around them does not matter.
//
// Where many squares are free, a dead end can take that search very long to see. There
// decide.go searches the top of the tree under package bound instead.
package cover

import (
	"math/bits"
	"slices"
)

// MaxOpen is the most rows, and columns, that a problem may have.
const MaxOpen = 64

// A Placement gives the open column of the queen in each open row.
type Placement [MaxOpen]uint8

// squares is a set of squares: a mask of open columns for each open row.
type squares [MaxOpen]uint64

// A Problem is the open part of a board. It never changes once made.
type Problem struct {
	root  node
	frame *frame // nil if the bound is not to be used
	// attacks holds what a queen on each free square attacks. A table serves
	// where shifts cannot, because open lines need not be evenly spaced.
	attacks [MaxOpen][MaxOpen]*squares
}

// New returns the problem of placing one queen in each of rows and of cols,
// on squares that are free. Both ascend, and have one length, up to MaxOpen.
func New(rows, cols []int, free func(row, col int) bool) *Problem {
	p := &Problem{root: node{open: len(rows), cols: 1<<len(cols) - 1}}
	squares := 0
	for r, row := range rows {
		p.root.row[r] = uint8(r)
		for c, col := range cols {
			if free(row, col) {
				p.root.free[r] |= 1 << c
				squares++
				p.attacks[r][c] = attackedFrom(r, c, rows, cols)
			}
		}
	}
	// Where most squares are blocked, lines soon run out of them, and the cover search alone is ten times as fast.
	if 3*squares >= len(rows)*len(cols) {
		p.frame = newFrame(rows, cols)
	}
	return p
}

func attackedFrom(r, c int, rows, cols []int) *squares {
	attacked := new(squares)
	for other, row := range rows {
		gap := row - rows[r]
		for _, col := range [...]int{cols[c] - gap, cols[c], cols[c] + gap} {
			if at, open := slices.BinarySearch(cols, col); open {
				attacked[other] |= 1 << at
			}
		}
	}
	return attacked
}

// A node is a partial placement. Its open rows fill the first slots of row and
// free, in no particular order.
type node struct {
	open   int             // how many rows are open
	cols   uint64          // the open columns
	row    [MaxOpen]uint8  // the row in each slot
	free   [MaxOpen]uint64 // the free squares of the row in each slot
	placed Placement       // meaningful for closed rows
}

// A move puts a queen in a column of the row in a slot.
type move struct{ slot, col uint8 }

// place sets child to parent after the move. They may be the same node.
func (p *Problem) place(child, parent *node, m move) {
	slot, col := m.slot%MaxOpen, m.col%MaxOpen
	row := parent.row[slot] % MaxOpen
	attacked := p.attacks[row][col]
	if child != parent {
		child.row, child.placed = parent.row, parent.placed
	}
	open := parent.open
	for i, free := range parent.free[:open] {
		child.free[i] = free &^ attacked[parent.row[i]%MaxOpen]
	}
	open--
	child.row[slot], child.free[slot] = child.row[open], child.free[open]
	child.open, child.cols = open, parent.cols&^(1<<col)
	child.placed[row] = col
}

// lowest returns the first column in a mask that is not empty.
func lowest(mask uint64) uint8 { return uint8(bits.TrailingZeros64(mask)) }
