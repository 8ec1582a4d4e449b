package bitsolve

import (
	"errors"
	"fmt"

	"example.com/nqueens/bitsolve/internal/cover"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxQueensLeft is the most queens that a puzzle may leave to place for its
// search to be complete, whatever its n.
const MaxQueensLeft = cover.MaxOpen

// ErrTooOpen reports a puzzle with more than [MaxQueensLeft] queens left to
// place, where a complete search is needed.
var ErrTooOpen = errors.New("too many queens left to place")

// newRemainder fails with ErrNoSolution if the given queens cannot all stand.
func newRemainder(p *puzzle.Puzzle) (*remainder.Remainder, error) {
	if p == nil || p.N() == 0 {
		return nil, fmt.Errorf("%w: a puzzle must come from puzzle.New or puzzle.Read", ErrSize)
	}
	return remainder.New(p)
}

// coverProblem returns a remainder as the complete search takes it.
func coverProblem(r *remainder.Remainder) (*cover.Problem, error) {
	if len(r.Rows) > MaxQueensLeft {
		return nil, fmt.Errorf("%w: the puzzle leaves %d, and a complete search takes at most %d", ErrTooOpen, len(r.Rows), MaxQueensLeft)
	}
	return cover.New(r.Rows, r.Cols, r.Free), nil
}

// searchable prepares a puzzle for a complete search.
func searchable(p *puzzle.Puzzle) (*remainder.Remainder, *cover.Problem, error) {
	open, err := newRemainder(p)
	if err != nil {
		return nil, nil, err
	}
	problem, err := coverProblem(open)
	return open, problem, err
}
