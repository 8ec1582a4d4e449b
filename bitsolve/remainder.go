package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/cover"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxQueensLeft is the most queens that a puzzle may leave to place for its
// search to be complete, whatever its n.
const MaxQueensLeft = cover.MaxOpen

// ErrTooOpen reports a puzzle with more than [MaxQueensLeft] queens left to
// place, where a complete search is needed.
var ErrTooOpen = errors.New("too many queens left to place")

// A remainder is what a puzzle's given queens leave open.
type remainder struct {
	puzzle     *puzzle.Puzzle
	given      board.Board // -1 in open rows
	rows, cols []int       // the open ones, ascending
	// For each diagonal, the row of the given queen on it, or -1.
	diagonals, antidiagonals []int
}

// newRemainder fails with ErrNoSolution if the given queens cannot all stand.
func newRemainder(p *puzzle.Puzzle) (*remainder, error) {
	if p == nil || p.N() == 0 {
		return nil, fmt.Errorf("%w: a puzzle must come from puzzle.New or puzzle.Read", ErrSize)
	}
	n := p.N()
	vacant := func(lines int) []int { return slices.Repeat([]int{-1}, lines) }
	r := &remainder{puzzle: p, given: vacant(n), diagonals: vacant(2 * n), antidiagonals: vacant(2 * n)}
	columns := vacant(n)
	for _, queen := range p.Queens() {
		if p.Blocked(queen.Row, queen.Col) {
			return nil, impossible(&puzzle.BlockedError{Square: queen})
		}
		if r.given[queen.Row] >= 0 {
			return nil, r.attack(queen.Row, queen)
		}
		for _, holder := range [...]*int{&columns[queen.Col], &r.diagonals[n+queen.Row-queen.Col], &r.antidiagonals[queen.Row+queen.Col]} {
			if *holder >= 0 {
				return nil, r.attack(*holder, queen)
			}
			*holder = queen.Row
		}
		r.given[queen.Row] = queen.Col
	}
	for line := range n {
		if r.given[line] < 0 {
			r.rows = append(r.rows, line)
		}
		if columns[line] < 0 {
			r.cols = append(r.cols, line)
		}
	}
	return r, nil
}

// impossible says where the reason counts from, as puzzle files differ in that.
func impossible(reason error) error {
	return fmt.Errorf("%w: %w (counting from 0)", ErrNoSolution, reason)
}

func (r *remainder) attack(row int, queen board.Square) error {
	return impossible(&board.AttackError{First: board.Square{Row: row, Col: r.given[row]}, Second: queen})
}

// free reports whether a queen may stand where an open row meets an open column.
func (r *remainder) free(row, col int) bool {
	return r.diagonals[len(r.given)+row-col] < 0 && r.antidiagonals[row+col] < 0 && !r.puzzle.Blocked(row, col)
}

// checkLines fails with ErrNoSolution if an open row or column has no free square.
func (r *remainder) checkLines(ctx context.Context) error {
	if err := checkEach(ctx, "row", r.rows, r.cols, r.free); err != nil {
		return err
	}
	return checkEach(ctx, "column", r.cols, r.rows, func(col, row int) bool { return r.free(row, col) })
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

// problem returns the remainder as the complete search takes it.
func (r *remainder) problem() (*cover.Problem, error) {
	if len(r.rows) > MaxQueensLeft {
		return nil, fmt.Errorf("%w: the puzzle leaves %d, and a complete search takes at most %d", ErrTooOpen, len(r.rows), MaxQueensLeft)
	}
	return cover.New(r.rows, r.cols, r.free), nil
}

// complete returns the verified board that has, in each open row, a queen in
// the open column that the search chose.
func (r *remainder) complete(chosen []uint8) (board.Board, error) {
	b := slices.Clone(r.given)
	for i, row := range r.rows {
		b[row] = r.cols[chosen[i]]
	}
	return verified(b, r.puzzle.Verify)
}

func verified(b board.Board, verify func(board.Board) error) (board.Board, error) {
	if err := verify(b); err != nil {
		return nil, fmt.Errorf("internal error: the search gave a wrong answer: %w", err)
	}
	return b, nil
}

// searchable prepares a puzzle for a complete search.
func searchable(p *puzzle.Puzzle) (*remainder, *cover.Problem, error) {
	open, err := newRemainder(p)
	if err != nil {
		return nil, nil, err
	}
	problem, err := open.problem()
	return open, problem, err
}
