// Package puzzle describes N-Queens boards on which some queens are already
// placed and some squares are blocked, and reads and writes them as text.
package puzzle

import (
	"fmt"
	"iter"
	"slices"

	"example.com/nqueens/bitsolve/board"
)

// MaxN is the size of the largest puzzle.
const MaxN = 1_000_000

// A Puzzle is an n×n board with given queens and blocked squares. Rows and
// columns count from 0. Its memory grows with what is put on it, not with n.
//
// Any number of goroutines may use a Puzzle while none changes it. A nil Puzzle is a board
// with no squares.
type Puzzle struct {
	n             int
	queens        sparseBits // by row×n + column
	blocked       sparseBits // likewise
	diagonals     sparseBits // by row − column + n − 1
	antidiagonals sparseBits // by row + column
}

// New returns an open board of size n, from 1 to [MaxN].
func New(n int) (*Puzzle, error) {
	if n < 1 || n > MaxN {
		return nil, fmt.Errorf("a puzzle's n must be from 1 to %d, not %d", MaxN, n)
	}
	return &Puzzle{n, sparseBits{}, sparseBits{}, sparseBits{}, sparseBits{}}, nil
}

// N returns the size of the board.
func (p *Puzzle) N() int {
	if p == nil {
		return 0
	}
	return p.n
}

// Place gives a queen that every solution must have. It fails only for a square
// off the board: a queen that is attacked, or on a blocked square, makes a
// puzzle without solutions.
func (p *Puzzle) Place(row, col int) error {
	if !p.contains(row, col) {
		return p.offBoard(row, col)
	}
	p.queens.add(p.index(row, col))
	return nil
}

// Block forbids a queen on one square. It fails for a square off the board.
func (p *Puzzle) Block(row, col int) error {
	if !p.contains(row, col) {
		return p.offBoard(row, col)
	}
	p.blocked.add(p.index(row, col))
	return nil
}

// BlockDiagonal blocks the squares where row − column = difference.
// It fails if there are none.
func (p *Puzzle) BlockDiagonal(difference int) error {
	if n := p.N(); difference <= -n || difference >= n {
		return fmt.Errorf("no square of the %d×%d board has row − column = %d", n, n, difference)
	}
	p.diagonals.add(uint64(difference + p.n - 1))
	return nil
}

// BlockAntidiagonal blocks the squares where row + column = sum.
// It fails if there are none.
func (p *Puzzle) BlockAntidiagonal(sum int) error {
	if n := p.N(); sum < 0 || sum > 2*(n-1) {
		return fmt.Errorf("no square of the %d×%d board has row + column = %d", n, n, sum)
	}
	p.antidiagonals.add(uint64(sum))
	return nil
}

// Queens returns a new slice of the given queens, ordered by row and then column.
func (p *Puzzle) Queens() []board.Square {
	if p == nil {
		return nil
	}
	return slices.Collect(p.squares(p.queens))
}

func (p *Puzzle) squares(set sparseBits) iter.Seq[board.Square] {
	return func(yield func(board.Square) bool) {
		for i := range set.all {
			if !yield(board.Square{Row: int(i / uint64(p.n)), Col: int(i % uint64(p.n))}) {
				return
			}
		}
	}
}

// Given reports, in constant time, whether a queen is given on the square.
func (p *Puzzle) Given(row, col int) bool {
	return p.contains(row, col) && p.queens.has(p.index(row, col))
}

// Blocked reports, in constant time, whether a square is blocked, singly or with
// its diagonal, or is off the board. An attack by a given queen does not count.
func (p *Puzzle) Blocked(row, col int) bool {
	return !p.contains(row, col) ||
		p.blocked.has(p.index(row, col)) ||
		p.diagonals.has(uint64(row-col+p.n-1)) ||
		p.antidiagonals.has(uint64(row+col))
}

func (p *Puzzle) contains(row, col int) bool {
	return 0 <= row && row < p.N() && 0 <= col && col < p.N()
}

func (p *Puzzle) index(row, col int) uint64 { return uint64(row)*uint64(p.n) + uint64(col) }

func (p *Puzzle) offBoard(row, col int) error {
	return &board.OffBoardError{Square: board.Square{Row: row, Col: col}, N: p.N()}
}
