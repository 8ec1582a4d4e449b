// Package remainder works out what a puzzle's given queens leave open.
package remainder

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// A Remainder is the open rows and columns of a puzzle, and the free squares where they meet.
type Remainder struct {
	Puzzle     *puzzle.Puzzle
	Given      board.Board // -1 in open rows
	Rows, Cols []int       // the open ones, ascending
	// For each diagonal, the row of the given queen on it, or -1.
	diagonals, antidiagonals []int
}

// ErrNoSolution is the one that package bitsolve exports.
var ErrNoSolution = errors.New("no solution")

// impossible says where the reason counts from, as puzzle files differ in that.
func impossible(reason error) error {
	return fmt.Errorf("%w: %w (counting from 0)", ErrNoSolution, reason)
}

// New fails, with ErrNoSolution, only if the given queens cannot all stand.
func New(p *puzzle.Puzzle) (*Remainder, error) {
	n := p.N()
	vacant := func(lines int) []int { return slices.Repeat([]int{-1}, lines) }
	r := &Remainder{Puzzle: p, Given: vacant(n), diagonals: vacant(2 * n), antidiagonals: vacant(2 * n)}
	columns := vacant(n)
	for _, queen := range p.Queens() {
		if p.Blocked(queen.Row, queen.Col) {
			return nil, impossible(&puzzle.BlockedError{Square: queen})
		}
		if r.Given[queen.Row] >= 0 {
			return nil, r.attack(queen.Row, queen)
		}
		for _, holder := range [...]*int{&columns[queen.Col], &r.diagonals[n+queen.Row-queen.Col], &r.antidiagonals[queen.Row+queen.Col]} {
			if *holder >= 0 {
				return nil, r.attack(*holder, queen)
			}
			*holder = queen.Row
		}
		r.Given[queen.Row] = queen.Col
	}
	for line := range n {
		if r.Given[line] < 0 {
			r.Rows = append(r.Rows, line)
		}
		if columns[line] < 0 {
			r.Cols = append(r.Cols, line)
		}
	}
	return r, nil
}

func (r *Remainder) attack(row int, queen board.Square) error {
	return impossible(&board.AttackError{First: board.Square{Row: row, Col: r.Given[row]}, Second: queen})
}

// Attacked reports whether a given queen shares a diagonal with a square.
func (r *Remainder) Attacked(row, col int) bool {
	return r.diagonals[len(r.Given)+row-col] >= 0 || r.antidiagonals[row+col] >= 0
}

// Free reports whether a queen may stand where an open row meets an open column.
func (r *Remainder) Free(row, col int) bool {
	return !r.Attacked(row, col) && !r.Puzzle.Blocked(row, col)
}

// CheckLines fails with ErrNoSolution if an open row or column has no free square.
func (r *Remainder) CheckLines(ctx context.Context) error {
	if err := checkEach(ctx, "row", r.Rows, r.Cols, r.Free); err != nil {
		return err
	}
	return checkEach(ctx, "column", r.Cols, r.Rows, func(col, row int) bool { return r.Free(row, col) })
}

func checkEach(ctx context.Context, kind string, lines, across []int, free func(line, crossing int) bool) error {
	at := 0 // kept from line to line, as free squares tend to lie together
	for _, line := range lines {
		if err := ctx.Err(); err != nil {
			return err
		}
		for tried := 1; !free(line, across[at]); tried++ {
			if tried == len(across) {
				return impossible(fmt.Errorf("%s %d has no free square", kind, line))
			}
			at = (at + 1) % len(across)
		}
	}
	return nil
}

// Complete returns the verified board that has, in each open row, a queen in the open column that was chosen.
func (r *Remainder) Complete(chosen []uint8) (board.Board, error) {
	b := slices.Clone(r.Given)
	for i, row := range r.Rows {
		b[row] = r.Cols[chosen[i]]
	}
	return Verified(b, r.Puzzle.Verify)
}

// Verified returns a board that a search has found, unless it is wrong.
func Verified(b board.Board, verify func(board.Board) error) (board.Board, error) {
	if err := verify(b); err != nil {
		return nil, fmt.Errorf("internal error: the search gave a wrong answer: %w", err)
	}
	return b, nil
}
