package localsearch

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/board"
)

// An attempt runs a method once from a fresh start. It returns a nil board if
// it gets stuck or the search has to stop.
type attempt func(*search) (solution board.Board, steps int)

// A search is what an attempt runs in: a size, random numbers and a meter.
type search struct {
	ctx      context.Context
	n        int
	sideways int // HillClimb's limit on level moves in a row
	source   *rand.PCG
	random   *rand.Rand                           // draws from source
	work     int64                                // roughly, squares looked at
	budget   int64                                // the work at which the search stops
	columns  board.Board                          // reused by Swap, so that a restart takes no more memory
	observer func(columns board.Board, steps int) // may be nil

	// These are about the last step, and serve only the observer.
	tried       board.Square
	temperature float64
}

func newSearch(ctx context.Context, n int) *search {
	source := new(rand.PCG)
	return &search{ctx: ctx, n: n, source: source, random: rand.New(source), budget: math.MaxInt64}
}

// spend records work, and reports whether the search may go on.
func (s *search) spend(work int) bool {
	s.work += int64(work)
	return s.work < s.budget && s.ctx.Err() == nil
}

// show tells Trace of the board at the start of an attempt, and after each step.
func (s *search) show(columns board.Board, steps int) {
	if s.observer != nil {
		s.observer(columns, steps)
	}
}

// run makes one attempt, and lets no board out unverified.
func (s *search) run(try attempt) (solution board.Board, steps int, err error) {
	solution, steps = try(s)
	if err := s.ctx.Err(); err != nil || solution == nil {
		return nil, steps, err
	}
	if err := board.Verify(solution); err != nil {
		return nil, steps, fmt.Errorf("internal error: the search found a wrong board: %w", err)
	}
	return solution, steps, nil
}

// randomBoard puts a queen on a random square of each row.
func (s *search) randomBoard() board.Board {
	columns := make(board.Board, s.n)
	for row := range columns {
		columns[row] = s.random.IntN(s.n)
	}
	return columns
}

// A lottery keeps the cheapest of the squares offered to it, breaking ties
// uniformly at random.
type lottery struct {
	random *rand.Rand
	ties   int // 0 until a square is offered
	cost   int
	board.Square
}

func (l *lottery) offer(row, col, cost int) {
	if l.ties == 0 || cost <= l.cost {
		l.draw(row, col, cost)
	}
}

func (l *lottery) draw(row, col, cost int) {
	if cost != l.cost {
		l.cost, l.ties = cost, 0
	}
	if l.ties++; l.random.IntN(l.ties) == 0 {
		l.Square = board.Square{Row: row, Col: col}
	}
}
