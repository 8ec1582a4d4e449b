package bitsolve

import (
	"context"
	"errors"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxGenerateN is the largest n that [Generate] takes.
const MaxGenerateN = 100

// Generate returns a puzzle with exactly one solution and no given queen to spare, and that solution.
// The same seed gives the same puzzle. For n = 2 and 3 the error is [ErrNoSolution].
//
// It takes the queens of a random solution away in random order, and puts back each that another
// solution does without. Taking more away only adds solutions, so one round is enough.
func Generate(ctx context.Context, n int, seed uint64) (*puzzle.Puzzle, board.Board, error) {
	if err := limits.CheckSize(n, MaxGenerateN); err != nil {
		return nil, nil, err
	}
	solution, err := Solve(ctx, n, SolveOptions{Method: MethodRandom, Seed: seed})
	if err != nil {
		return nil, nil, err
	}
	// Every square below is on the board.
	p, _ := puzzle.New(n)
	for row, col := range solution {
		_ = p.Place(row, col)
	}
	for _, row := range rand.New(rand.NewPCG(seed, 1)).Perm(n) {
		_ = p.Remove(row, solution[row])
		without := p.Clone()
		_ = without.Block(row, solution[row])
		switch _, err := SolvePuzzle(ctx, without, SolveOptions{Threads: 1}); {
		case err == nil:
			_ = p.Place(row, solution[row])
		case !errors.Is(err, ErrNoSolution):
			return nil, nil, err
		}
	}
	return p, solution, nil
}
