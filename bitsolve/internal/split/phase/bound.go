package phase

import (
	"math/bits"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Many queens of one colour fit only if their rows and columns are far apart. Call the sum of the
// squared deviations of some numbers from their mean their spread. For any set of squares,
//
//	spread(row+column) + spread(row−column) = 2·spread(row) + 2·spread(column)
//
// The m queens of one colour have distinct sums, all of one parity, so their
// spread is at least that of 0, 2, … 2m−2, which is m(m²−1)/3; likewise the
// differences. Hence spread(rows) + spread(columns) ≥ m(m²−1)/3. Spreads here
// are multiplied by m, which makes them whole.

// spreadNeeded is the least total spread of the rows and columns of m queens.
func spreadNeeded(m int) int { return m * m * (m*m - 1) / 3 }

// moments holds the count, sum and sum of squares of some lines.
type moments struct{ count, sum, squares int }

func momentsOf(p grid.Parity, s grid.Set) (m moments) {
	for ; s != 0; s &= s - 1 {
		line := 2*bits.TrailingZeros16(uint16(s)) + int(p)
		m = m.plus(moments{1, line, line * line})
	}
	return m
}

func (m moments) plus(o moments) moments {
	return moments{m.count + o.count, m.sum + o.sum, m.squares + o.squares}
}

func (m moments) spread() int { return m.count*m.squares - m.sum*m.sum }

// outermost returns the sets of so many lines that are pushed to the two edges of the board, with
// one gap between. Spread is convex in each line, so it is greatest for one of these sets.
func outermost(width, size int) []grid.Set {
	var sets []grid.Set
	for low := range size + 1 {
		sets = append(sets, grid.Set(uint32(1)<<low-1)|grid.Set(uint32(1)<<(size-low)-1).Reversed(width))
	}
	return slices.Compact(sets)
}

// greatestSpread returns the greatest spread of any even set with any odd set.
func greatestSpread(sets [2][]grid.Set) (greatest int) {
	for _, evens := range sets[even] {
		for _, odds := range sets[odd] {
			greatest = max(greatest, momentsOf(even, evens).plus(momentsOf(odd, odds)).spread())
		}
	}
	return greatest
}
