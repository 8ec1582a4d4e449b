package localsearch

import (
	"cmp"
	"context"
	"fmt"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// Complete returns a solution of the puzzle, moving only the queens that it
// does not give. The same seed gives the same board. It takes about 50 bytes a
// queen, and time in proportion to n unless the puzzle is tight. After some
// seconds' worth of work, or on meeting a plain contradiction, it returns
// [ErrGaveUp]. If ctx ends first, it returns ctx.Err().
func Complete(ctx context.Context, p *puzzle.Puzzle, seed uint64) (board.Board, error) {
	return completeWithin(ctx, p, seed, completeBudget)
}

// Work is counted in squares looked at.
const (
	completeBudget = 5e8
	stepCost       = 20
)

func completeWithin(ctx context.Context, p *puzzle.Puzzle, seed uint64, budget int64) (board.Board, error) {
	c, err := newCompletion(newSearch(ctx, p.N()), p, seed)
	if err != nil {
		return nil, err
	}
	c.budget = budget
	for c.rows.empty > 0 {
		if !c.spend(stepCost) {
			return nil, cmp.Or(ctx.Err(), ErrGaveUp)
		}
		if err := c.step(); err != nil {
			return nil, err
		}
	}
	if err := p.Verify(c.columns); err != nil {
		return nil, fmt.Errorf("internal error: the search found a wrong board: %w", err)
	}
	return c.columns, nil
}

// A completion is a partial solution: no queen on it is ever attacked. Each step
// puts a queen in an empty row or column, on a square with few attackers, and
// takes those off. Unlike a swap, which needs two lucky squares at once, this
// still makes headway where given queens and blocks leave each row only a
// handful of squares.
type completion struct {
	*search
	puzzle     *puzzle.Puzzle
	rows, cols freeLines

	// The occupant of each row, column and diagonal: see linesThrough.
	occupants []occupant
}

// An occupant is vacant, given, or 1 + the row of a queen that may move.
type occupant int32

const (
	vacant occupant = 0
	given  occupant = -1
)

// One forced step in this many takes any open square, however attacked, so that
// the search cannot circle among the cheapest ones for ever.
const wanderEvery = 100

func newCompletion(s *search, p *puzzle.Puzzle, seed uint64) (*completion, error) {
	s.source.Seed(seed, 0)
	s.columns = make(board.Board, s.n)
	c := &completion{search: s, puzzle: p, occupants: make([]occupant, 6*s.n)}
	for _, queen := range p.Queens() {
		if _, open := c.attackers(queen); !open {
			return nil, fmt.Errorf("%w: the given queen at %v is attacked or blocked", ErrGaveUp, queen)
		}
		c.occupy(queen, given)
		c.columns[queen.Row] = queen.Col
	}
	c.rows, c.cols = newFreeLines(c.occupants[:s.n], s.random), newFreeLines(c.occupants[s.n:2*s.n], s.random)
	return c, nil
}

// step fills one empty line. Rows and columns take turns at random, since the
// hard part of a puzzle may show in only one of them.
func (c *completion) step() error {
	lines, across, byColumn := &c.rows, &c.cols, c.random.IntN(2) == 0
	if byColumn {
		lines, across = across, lines
	}
	line := int(lines.order[c.random.IntN(lines.empty)])

	// Only a crossing with another empty line can be unattacked.
	square, attackers := c.cheapest(line, byColumn, across.order[:across.empty], 0)
	if attackers > 0 {
		enough := 1
		if c.random.IntN(wanderEvery) == 0 {
			enough = 3
		}
		if square, attackers = c.cheapest(line, byColumn, across.order, enough); attackers == closed {
			return fmt.Errorf("%w: a row or column has no free square", ErrGaveUp)
		}
	}
	for _, through := range c.linesThrough(square) {
		if attacker := c.occupants[through]; attacker != vacant {
			c.lift(int(attacker) - 1)
		}
	}
	c.put(square)
	return nil
}

// closed stands for the attackers of a square that no queen may take.
const closed = 4

// cheapest looks along a line at the given crossings, from a random one on, for
// the square with the fewest attackers. It stops at one with few enough.
func (c *completion) cheapest(line int, isColumn bool, crossings []int32, enough int) (best board.Square, fewest int) {
	fewest = closed
	i := c.random.IntN(len(crossings))
	for left := len(crossings); left > 0 && fewest > enough; left-- {
		square := board.Square{Row: line, Col: int(crossings[i])}
		if isColumn {
			square.Row, square.Col = square.Col, square.Row
		}
		if attackers, open := c.attackers(square); open && attackers < fewest {
			best, fewest = square, attackers
		}
		if i++; i == len(crossings) {
			i = 0
		}
		c.work++
	}
	return best, fewest
}

// attackers counts the movable queens that attack a square, and reports whether
// the puzzle lets a queen stand there.
func (c *completion) attackers(square board.Square) (count int, open bool) {
	for _, through := range c.linesThrough(square) {
		switch c.occupants[through] {
		case given:
			return 0, false
		case vacant:
		default:
			count++
		}
	}
	return count, !c.puzzle.Blocked(square.Row, square.Col)
}

// linesThrough numbers the n rows first, then the n columns, then 2n diagonals
// of each kind.
func (c *completion) linesThrough(square board.Square) [4]int {
	row, col, n := square.Row, square.Col, c.n
	return [4]int{row, n + col, 3*n + row - col, 4*n + row + col}
}

func (c *completion) occupy(square board.Square, who occupant) {
	for _, through := range c.linesThrough(square) {
		c.occupants[through] = who
	}
}

func (c *completion) put(square board.Square) {
	c.columns[square.Row] = square.Col
	c.occupy(square, occupant(square.Row+1))
	c.rows.fill(square.Row)
	c.cols.fill(square.Col)
}

func (c *completion) lift(row int) {
	c.occupy(board.Square{Row: row, Col: c.columns[row]}, vacant)
	c.rows.vacate(row)
	c.cols.vacate(c.columns[row])
}
