package puzzle

import (
	"fmt"

	"example.com/nqueens/bitsolve/board"
)

// A BlockedError names a blocked square that has a queen on it.
type BlockedError struct {
	Square board.Square
}

func (e *BlockedError) Error() string {
	return fmt.Sprintf("the queen at %v is on a blocked square", e.Square)
}

// A MissingError names a given queen that a board lacks.
type MissingError struct {
	Square board.Square
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("the given queen at %v is missing", e.Square)
}

// Verify returns nil if b solves the puzzle. A board of the right size that does
// not gets an error of [board.Verify], a [*BlockedError] or a [*MissingError].
// It takes linear time.
func (p *Puzzle) Verify(b board.Board) error {
	if n := p.N(); len(b) != n || n == 0 {
		return fmt.Errorf("the board is %d×%d, but the puzzle is %d×%d", len(b), len(b), n, n)
	}
	if err := board.Verify(b); err != nil {
		return err
	}
	kept := 0
	for row, col := range b {
		if p.Blocked(row, col) {
			return &BlockedError{board.Square{Row: row, Col: col}}
		}
		if p.Given(row, col) {
			kept++
		}
	}
	if kept < p.queens.count() {
		for _, queen := range p.Queens() {
			if b[queen.Row] != queen.Col {
				return &MissingError{queen}
			}
		}
	}
	return nil
}
