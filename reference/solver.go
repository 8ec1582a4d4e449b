package reference

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// MaxN is the largest board size accepted.
const MaxN = 64

var (
	// ErrSize reports a board size that is not from 1 to [MaxN].
	ErrSize = errors.New("board size out of range")

	// ErrOptions reports invalid options, or a k that does not match them.
	ErrOptions = errors.New("invalid options")
)

// Options configure a [Solver]. The zero value finds all solutions for eight
// queens and displays nothing.
type Options struct {
	N         int    // board size; 0 means 8
	Given     []int  // columns of the queens that already stand on the first rows
	FirstOnly bool   // stop at the first solution
	Safety    Safety // the legality check; "" means Scan

	// OnPlacement is called after every legal placement, and OnSolution on
	// every full board, with the columns of the rows filled so far. They must
	// not keep or change the slice. An error ends the search.
	OnPlacement, OnSolution func(columns []int) error
}

// A Solver holds a board whose first rows have queens.
type Solver struct {
	options Options
	columns []int // of the queens on the board, from the top row down
	check   safetyCheck
	found   uint64 // grows by one at a time, so it cannot overflow in a lifetime
	work    []RowWork
}

// RowWork is what a [Solver] has done in one row.
type RowWork struct {
	Checks     uint64 // squares tested for safety
	Looks      uint64 // squares or entries of vectors that those tests read
	Placements uint64 // queens put down
}

// New returns a Solver with the given queens on its board. They must not attack
// each other.
func New(options Options) (*Solver, error) {
	options.N = cmp.Or(options.N, 8)
	if err := checkSize(options.N); err != nil {
		return nil, err
	}
	check, err := newSafetyCheck(cmp.Or(options.Safety, Scan), options.N)
	if err != nil {
		return nil, err
	}
	s := &Solver{options: options, check: check, work: make([]RowWork, options.N)}
	for row, column := range options.Given {
		if row >= options.N || column < 0 || column >= options.N || !s.safe(row, column) {
			return nil, fmt.Errorf("%w: no queen can stand on (%d,%d)", ErrOptions, row, column)
		}
		s.put(row, column)
	}
	clear(s.work)
	return s, nil
}

// Place puts k queens on the last k rows, given the first n−k, and reports
// whether it could. Each solution goes to OnSolution, and Place leaves the
// board as it found it. An error comes from a hook, or is ctx.Err(), or says
// that k is not the number of empty rows.
func (s *Solver) Place(ctx context.Context, k int) (bool, error) {
	row := s.options.N - k
	if row != len(s.columns) {
		return false, fmt.Errorf("%w: %d rows are empty, not %d", ErrOptions, s.options.N-len(s.columns), k)
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if k == 0 {
		s.found++
		return true, s.notify(s.options.OnSolution)
	}
	could := false
	for column := range s.options.N {
		if !s.safe(row, column) {
			continue
		}
		s.put(row, column)
		s.work[row].Placements++
		completed, err := false, s.notify(s.options.OnPlacement)
		if err == nil {
			completed, err = s.Place(ctx, k-1)
		}
		s.lift(row, column)
		could = could || completed
		if err != nil || could && s.options.FirstOnly {
			return could, err
		}
	}
	return could, nil
}

// Found returns the number of solutions that calls of Place have found so far.
func (s *Solver) Found() uint64 { return s.found }

// Work returns what calls of Place have done so far, row by row.
func (s *Solver) Work() []RowWork { return slices.Clone(s.work) }

func (s *Solver) safe(row, column int) bool {
	isSafe, looks := s.check.safe(row, column)
	s.work[row].Checks++
	s.work[row].Looks += uint64(looks)
	return isSafe
}

func (s *Solver) put(row, column int) {
	s.columns = append(s.columns, column)
	s.check.set(row, column, true)
}

func (s *Solver) lift(row, column int) {
	s.columns = s.columns[:row]
	s.check.set(row, column, false)
}

func (s *Solver) notify(hook func([]int) error) error {
	if hook == nil {
		return nil
	}
	return hook(s.columns)
}

func checkSize(n int) error {
	if n < 1 || n > MaxN {
		return fmt.Errorf("%w: n must be from 1 to %d, not %d", ErrSize, MaxN, n)
	}
	return nil
}
