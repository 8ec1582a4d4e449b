package bitsolve

import (
	"context"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxChecklistN is the largest n, or the most queens that a puzzle may leave to place, for a
// [Checklist]. At that size it takes about 250 MB.
const MaxChecklistN = 16

// A Checklist has every solution of a board or a puzzle, and ticks them off in any order. It
// finds out whether a program has found each exactly once.
type Checklist struct {
	open   *remainder.Remainder // nil if the given queens attack each other
	unique bool
	keys   []uint64 // ascending: the place of each queen among the open columns, four bits each
	ticked []bool
	left   int
}

// NewChecklist lists the solutions for n. With opts.Unique, any rotation or reflection ticks one off.
func NewChecklist(ctx context.Context, n int, opts ListOptions) (*Checklist, error) {
	if err := limits.CheckSize(n, MaxChecklistN); err != nil {
		return nil, err
	}
	p, err := puzzle.New(n)
	if err != nil {
		return nil, err
	}
	open, _ := newRemainder(p)
	opts.ReuseBoard = true
	return fill(&Checklist{open: open, unique: opts.Unique}, Solutions(ctx, n, opts))
}

// NewPuzzleChecklist lists the solutions of a puzzle.
func NewPuzzleChecklist(ctx context.Context, p *puzzle.Puzzle, opts ListOptions) (*Checklist, error) {
	open, _ := newRemainder(p) // PuzzleSolutions explains
	if open != nil && len(open.Rows) > MaxChecklistN {
		return nil, fmt.Errorf("%w: the puzzle leaves %d, and a check of all solutions takes at most %d", ErrTooOpen, len(open.Rows), MaxChecklistN)
	}
	return fill(&Checklist{open: open}, PuzzleSolutions(ctx, p, opts))
}

func fill(c *Checklist, solutions func(func(board.Board, error) bool)) (*Checklist, error) {
	var parts [][]uint64 // so that growing copies nothing
	for b, err := range solutions {
		if err != nil {
			return nil, err
		}
		if c.left%(1<<16) == 0 {
			parts = append(parts, make([]uint64, 0, 1<<16))
		}
		parts[len(parts)-1], c.left = append(parts[len(parts)-1], c.key(b)), c.left+1
	}
	c.keys, c.ticked = slices.Concat(parts...), make([]bool, c.left)
	return c, nil
}

// key keeps the lexicographic order of solutions.
func (c *Checklist) key(b board.Board) (key uint64) {
	for _, row := range c.open.Rows {
		place := b[row]
		if len(c.open.Cols) < len(b) {
			place, _ = slices.BinarySearch(c.open.Cols, place)
		}
		key = key<<4 | uint64(place)
	}
	return key
}

// Len is the number of solutions.
func (c *Checklist) Len() int { return len(c.keys) }

// Tick reports whether a solution has been ticked off before. Any other board is an error.
func (c *Checklist) Tick(b board.Board) (repeated bool, err error) {
	if c.open == nil {
		return false, ErrNoSolution
	}
	if err := c.open.Puzzle.Verify(b); err != nil {
		return false, err
	}
	if c.unique {
		b = leastImage(b)
	}
	i, found := slices.BinarySearch(c.keys, c.key(b))
	if !found {
		return false, fmt.Errorf("internal error: the solution %v was not listed", b)
	}
	if repeated, c.ticked[i] = c.ticked[i], true; !repeated {
		c.left--
	}
	return repeated, nil
}

// Missing returns the number of solutions that are not ticked off, and the first of them.
func (c *Checklist) Missing() (count int, first board.Board) {
	if c.left == 0 {
		return 0, nil
	}
	first = slices.Clone(c.open.Given)
	key := c.keys[slices.Index(c.ticked, false)]
	for _, row := range slices.Backward(c.open.Rows) {
		first[row], key = c.open.Cols[key&15], key>>4
	}
	return c.left, first
}

// leastImage returns the least of a solution's rotations and reflections.
func leastImage(b board.Board) board.Board {
	least, image, next := slices.Clone(b), slices.Clone(b), make(board.Board, len(b))
	for step := range 7 { // two reflections in turn make a quarter turn
		for row, col := range image {
			if step%2 == 0 {
				next[col] = row
			} else {
				next[len(b)-1-row] = col
			}
		}
		if image, next = next, image; slices.Compare(image, least) < 0 {
			copy(least, image)
		}
	}
	return least
}
