package backtrack

import (
	"context"
	"math/bits"
)

// A Rotation is a number of quarter turns of the board.
type Rotation int

// The rotations that can leave a solution unchanged.
const (
	QuarterTurn Rotation = 1
	HalfTurn    Rotation = 2
)

// lines holds the rows, columns and diagonals that some queens take.
type lines struct{ rows, columns, sums, differences uint64 }

func (l lines) clashes(o lines) bool {
	return l.rows&o.rows|l.columns&o.columns|l.sums&o.sums|l.differences&o.differences != 0
}

func (l lines) with(o lines) lines {
	return lines{l.rows | o.rows, l.columns | o.columns, l.sums | o.sums, l.differences | o.differences}
}

// A SymmetricSearch counts the solutions that a rotation leaves unchanged. It
// places each queen together with its images.
type SymmetricSearch struct {
	orbits  [][]lines // of each square
	allowed Board     // squares whose images do not attack each other
}

// NewSymmetricSearch prepares a search for n up to 32.
func NewSymmetricSearch(n int, turn Rotation) *SymmetricSearch {
	s := &SymmetricSearch{make([][]lines, n), OpenBoard(n)}
	for row := range n {
		s.orbits[row] = make([]lines, n)
		for column := range n {
			orbit := &s.orbits[row][column]
			for r, c := row, column; *orbit == (lines{}) || r != row || c != column; {
				queen := lines{1 << r, 1 << c, 1 << (r + c), 1 << (n - 1 + c - r)}
				if orbit.clashes(queen) {
					s.allowed[row] &^= 1 << column
				}
				*orbit = orbit.with(queen)
				for range turn {
					r, c = c, n-1-r
				}
			}
		}
	}
	return s
}

// Count returns the number of such solutions with the top queen in a column.
func (s *SymmetricSearch) Count(ctx context.Context, column int) (uint64, error) {
	if s.allowed[0]>>column&1 == 0 {
		return 0, ctx.Err()
	}
	return s.complete(ctx, s.orbits[0][column]), ctx.Err()
}

func (s *SymmetricSearch) complete(ctx context.Context, taken lines) (sum uint64) {
	n := len(s.orbits)
	row := bits.TrailingZeros64(^taken.rows)
	if row == n {
		return 1
	}
	const uncheckedRows = 5 // which take microseconds
	if n/2-row > uncheckedRows && ctx.Err() != nil {
		return 0
	}
	attacked := taken.columns | taken.sums>>row | taken.differences>>(n-1-row)
	// What is taken is symmetric: if a square is free, so are its images.
	for free := s.allowed[row] &^ attacked; free != 0; free &= free - 1 {
		sum += s.complete(ctx, taken.with(s.orbits[row][bits.TrailingZeros64(free)]))
	}
	return sum
}
