package montecarlo

import (
	"context"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/remainder"
)

// An exactSampler draws solutions by their numbers in a census. Its sequences end only with an error.
type exactSampler struct {
	open    *remainder.Remainder
	workers int
	seed    uint64
}

func (s exactSampler) census(ctx context.Context, all *census) (boards, error) {
	if all.size == 0 {
		return nil, bitsolve.ErrNoSolution
	}
	return s.draw(ctx, all, forCensus), nil
}

// looseBoards come from a table with spare numbers, which is quick to make but slow to draw from.
const looseBoards = 1000

// fewQueens counts all solutions only if many boards are wanted.
func (s exactSampler) fewQueens(ctx context.Context) (boards, error) {
	loose, err := tableOfFewQueens(ctx, s.open)
	if err != nil {
		return nil, err
	}
	if loose.Len() == 0 {
		return nil, bitsolve.ErrNoSolution
	}
	return func(yield func(board.Board, error) bool) {
		drawn := 0
		for b, err := range s.draw(ctx, censusOfTable(loose, s.open), forLooseCensus) {
			if !yield(b, err) || err != nil {
				return
			}
			if drawn++; drawn == looseBoards {
				break
			}
		}
		tight, err := loose.Tight(ctx, s.workers)
		if err != nil {
			yield(nil, err)
			return
		}
		s.draw(ctx, censusOfTable(tight, s.open), forCensus)(yield)
	}, nil
}

func (s exactSampler) draw(ctx context.Context, all *census, why purpose) boards {
	const numbersPerTask = 200
	return flatten(par.InOrder(ctx, s.workers, func(ctx context.Context, _, task int) (drawn []board.Board, _ error) {
		random := newRandom(s.seed, len(s.open.Given), why, task)
		for i := 0; i < numbersPerTask && ctx.Err() == nil; i++ {
			if columns := all.solution(random.IntN(all.size)); columns != nil {
				b, err := s.open.Complete(columns)
				if err != nil {
					return nil, err
				}
				drawn = append(drawn, b)
			}
		}
		return drawn, ctx.Err()
	}))
}
