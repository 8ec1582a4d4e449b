package board

import (
	"errors"
	"fmt"
	"iter"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/prefetch"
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
// It takes linear time and two bits of memory a queen.
func Verify(b Board) error {
	n := len(b)
	if n == 0 {
		return errors.New("the board is empty")
	}
	if n <= 64 && isSmallSolution(b) {
		return nil
	}
	return verifyPieces(n, func(yield func(int, []int) bool) { yield(0, b) })
}

// verifyPieces is Verify for a board that comes some rows at a time, with the number of the first. It goes through them
// once for the columns and once for each direction of diagonal, so that one small set of lines serves all three.
func verifyPieces(n int, pieces iter.Seq2[int, []int]) error {
	taken := buffer.New[uint64](2*n/64 + 1)
	faulty := Square{Row: n} // the topmost queen so far that is off the board or attacked from above
	for pass, slope := range [...]int{0, -1, 1} {
		if pass > 0 {
			clear(taken)
		}
		for first, columns := range pieces {
			columns = columns[:min(len(columns), max(faulty.Row-first, 0))]
			if placed := takeLines(taken, n, first, slope, columns); placed < len(columns) {
				faulty = Square{first + placed, columns[placed]}
			}
			if first+len(columns) >= faulty.Row {
				break
			}
		}
	}
	switch {
	case faulty.Row == n:
		return nil
	case !(Position{N: n}).contains(faulty):
		return &OffBoardError{faulty, n}
	}
	return &AttackError{firstAttacker(pieces, faulty), faulty}
}

// takeLines marks the line column + slope × row for the queens from one row on. It returns how many it marked
// before one was off the board or had a line that was taken.
func takeLines(taken []uint64, n, first, slope int, columns []int) (placed int) {
	const group, cached = 64, 1 << 20
	origin := slope * first
	if slope < 0 {
		origin += n
	}
	// The lines of a large board that is not regular lie all over the memory, so each group fetches those of the next.
	isScattered := n > cached && len(columns) > 2*group && max(columns[group]-columns[0], columns[0]-columns[group]) > 4*group
	for ; isScattered && placed+2*group <= len(columns); placed, origin = placed+group, origin+slope*group {
		prefetch.Bits(taken, origin+slope*3*group/2, 1, columns[placed+group:placed+2*group])
		if marked := markLines(taken, n, origin, slope, columns[placed:placed+group]); marked < group {
			return placed + marked
		}
	}
	return placed + markLines(taken, n, origin, slope, columns[placed:])
}

// markLines is takeLines for the lines origin + slope × i + columns[i]. The latest word of the set stays in a register,
// as the queens of a regular board take many bits of each. After a fault the set is of no more use.
func markLines(taken []uint64, n, origin, slope int, columns []int) (marked int) {
	at, word := uint(0), taken[0]
	for i, col := range columns {
		if uint(col) >= uint(n) {
			return i
		}
		line := uint(origin + col)
		if origin += slope; line/64 != at {
			taken[at] = word
			at = line / 64
			word = taken[at]
		}
		if word>>(line%64)&1 != 0 {
			return i
		}
		word |= 1 << (line % 64)
	}
	taken[at] = word
	return len(columns)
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

// firstAttacker returns the topmost queen that attacks another, who must have such a one above her.
func firstAttacker(pieces iter.Seq2[int, []int], queen Square) Square {
	for first, columns := range pieces {
		for i, col := range columns {
			if across, down := queen.Col-col, queen.Row-first-i; across == 0 || across == down || across == -down {
				return Square{first + i, col}
			}
		}
	}
	return queen
}
