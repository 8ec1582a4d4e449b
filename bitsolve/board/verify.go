package board

import (
	"errors"
	"fmt"
)

// An AttackError names two queens that share a row, column or diagonal.
type AttackError struct {
	First, Second Square
}

func (e *AttackError) Error() string {
	line := "diagonal"
	switch {
	case e.First.Row == e.Second.Row:
		line = "row"
	case e.First.Col == e.Second.Col:
		line = "column"
	}
	return fmt.Sprintf("the queens at %v and %v attack each other along a %s", e.First, e.Second, line)
}

// An OffBoardError names a square that lies outside an N×N board.
type OffBoardError struct {
	Square Square
	N      int
}

func (e *OffBoardError) Error() string {
	return fmt.Sprintf("square %v is off the %d×%d board", e.Square, e.N, e.N)
}

// Verify returns nil if b is a solution. Otherwise it describes the fault in
// the earliest row with an [*AttackError] or an [*OffBoardError]. An empty
// board is not a solution.
//
// It takes linear time and five bits of memory a queen.
func Verify(b Board) error {
	n := len(b)
	if n == 0 {
		return errors.New("the board is empty")
	}
	if n <= 64 && isSmallSolution(b) {
		return nil
	}
	// One bit for each of n columns, 2n diagonals and 2n antidiagonals.
	var small [8]uint64
	taken := small[:]
	if words := 5*n/64 + 1; words > len(small) {
		taken = make([]uint64, words)
	}
	take := func(line int) (was uint64) {
		word, bit := &taken[uint(line)/64], uint64(1)<<(uint(line)%64)
		was = *word & bit
		*word |= bit
		return was
	}
	for row, col := range b {
		if col < 0 || col >= n {
			return &OffBoardError{Square{row, col}, n}
		}
		if take(col)|take(2*n+row-col)|take(3*n+row+col) != 0 {
			return &AttackError{firstAttacker(b, row), Square{row, col}}
		}
	}
	return nil
}

// isSmallSolution keeps the lines that are taken in registers, as most boards that are checked are small and right.
func isSmallSolution(b Board) bool {
	var columns, rising, falling, twice uint64
	for _, col := range b {
		if uint(col) >= uint(len(b)) {
			return false
		}
		queen := uint64(1) << (col & 63)
		twice |= (columns | rising | falling) & queen
		columns, rising, falling = columns|queen, (rising|queen)>>1, (falling|queen)<<1
	}
	return twice == 0
}

// firstAttacker returns the topmost queen that attacks the one in row.
func firstAttacker(b Board, row int) Square {
	for above := 0; ; above++ {
		if gap := b[row] - b[above]; gap == 0 || gap == row-above || gap == above-row {
			return Square{above, b[above]}
		}
	}
}
