package split

import (
	"math/bits"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Many queens of one colour need their rows and columns far apart. For any
// points, the sums of squared deviations from the mean obey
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

func (l Lines) spread() int { return momentsOf(even, l[even]).plus(momentsOf(odd, l[odd])).spread() }

// outermost returns the sets of size lines that leave one gap and are pushed to
// both ends. Spread is convex in each line, so it is greatest at one of these.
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
			greatest = max(greatest, Lines{evens, odds}.spread())
		}
	}
	return greatest
}
