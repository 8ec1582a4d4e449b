package localsearch

import (
	"cmp"
	"context"

	"example.com/nqueens/bitsolve/board"
)

// A Moment is the board of a search after one of its steps, or at the start of an attempt.
type Moment struct {
	// Columns has the queens of the top rows. For Genetic it is the best board. It is valid during the call.
	Columns board.Board
	// Attempt counts from 1, and Steps within it.
	Attempt, Steps int
	// Pairs is the number of pairs of queens that attack each other.
	Pairs int
	// Tried is the square that the step chose for the queen of its row. If she is not there, the move was refused.
	// For Swap, the queen in its column was to take hers. It is zero at the start of an attempt, and for Genetic.
	Tried board.Square
	// Temperature is that at which Anneal judged the move. It is zero at the start of an attempt, and for other methods.
	Temperature float64
}

// Trace runs the search of [Solve], and shows every moment of it to visit. It returns nil once
// that has seen a solution, or has returned false.
func Trace(ctx context.Context, n int, options Options, visit func(Moment) bool) error {
	method, err := lookUp(cmp.Or(options.Method, Swap), n)
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	s, scales, attempt := newSearch(running, n), newPosition(n), 0
	s.budget, s.sideways = solveBudget, solveSideways
	s.source.Seed(options.Seed, 0)
	s.observer = func(columns board.Board, steps int) {
		m := Moment{Columns: columns, Attempt: attempt, Steps: steps, Pairs: scales.load(columns).pairs}
		if steps > 0 {
			m.Tried, m.Temperature = s.tried, s.temperature
		}
		if running.Err() == nil && (!visit(m) || m.Pairs == 0 && len(columns) == n) {
			stop()
		}
	}
	for s.work < s.budget && running.Err() == nil && n != 2 && n != 3 {
		attempt++
		if solution, steps := method.attempt(s); solution != nil {
			s.show(solution, steps)
		}
	}
	if running.Err() != nil {
		return ctx.Err()
	}
	return ErrGaveUp
}
