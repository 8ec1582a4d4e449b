package montecarlo

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/average"
	"example.com/nqueens/bitsolve/internal/endgame"
	"example.com/nqueens/bitsolve/internal/guided"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
)

// SampleOptions configures [Sample] and [SamplePuzzle].
type SampleOptions struct {
	// Seed chooses the random numbers. With one seed, a larger count adds to the boards of a smaller one.
	Seed uint64
	// Threads is the number of workers; 0 means every usable CPU. It affects no result.
	Threads int
}

// boards is a sequence that ends with its first error.
type boards = iter.Seq2[board.Board, error]

// Sample yields count independent solutions for n from 1 to [MaxN], so the same one may come twice. Each board is
// new, and verified. The sequence ends early only with an error, such as bitsolve.ErrNoSolution for n = 2 and 3.
//
// Up to n = 16 all solutions are exactly equally likely. Beyond that they very nearly are:
// docs/estimates.md gives the distance, as measured.
func Sample(ctx context.Context, n, count int, opts SampleOptions) iter.Seq2[board.Board, error] {
	p, err := emptyBoard(n)
	if err != nil {
		return func(yield func(board.Board, error) bool) { yield(nil, err) }
	}
	return SamplePuzzle(ctx, p, count, opts)
}

// SamplePuzzle is like [Sample] for the solutions of a puzzle. They are exactly equally likely if at most 16 queens
// are left to place, or if a short search can list all solutions. The error is bitsolve.ErrNoSolution if there is
// proven to be none, and [ErrGaveUp] if the puzzle is too tight to sample.
func SamplePuzzle(ctx context.Context, p *puzzle.Puzzle, count int, opts SampleOptions) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		endless, err := chooseSampler(ctx, p, count, opts)
		if err != nil {
			yield(nil, err)
			return
		}
		drawn := 0
		for b, err := range endless {
			if drawn++; !yield(b, err) || err != nil || drawn == count {
				return
			}
		}
	}
}

func chooseSampler(ctx context.Context, p *puzzle.Puzzle, count int, opts SampleOptions) (boards, error) {
	workers, err := workerCount(opts.Threads)
	if err := cmp.Or(limits.CheckSize(p.N(), MaxN), err); err != nil {
		return nil, err
	}
	if count < 1 {
		return nil, fmt.Errorf("%w: the count must be at least 1, not %d", bitsolve.ErrOptions, count)
	}
	open, err := remainder.New(p)
	if err == nil {
		err = open.CheckLines(ctx)
	}
	if err != nil {
		return nil, err
	}
	exact := exactSampler{open, workers, opts.Seed}
	if len(open.Rows) <= endgame.MaxQueens {
		return exact.fewQueens(ctx)
	}
	s, err := newSeries(ctx, open, guided.Counted, workers, opts.Seed)
	if err != nil {
		return nil, err
	}
	found, err := s.survey(ctx)
	if err == nil && found.census == nil && found.pilot.Effective() > 0 {
		found.pilot, err = s.pilot(ctx, pilotRuns)
	}
	switch {
	case err != nil:
		return nil, err
	case found.census != nil:
		return exact.census(ctx, found.census)
	case found.pilot.Effective() < pilotRuns:
		return nil, found.gaveUp()
	}
	return s.sample(ctx, logCeiling(found.pilot)), nil
}

// pilotRuns tell the size of a run well enough to set the ceiling. With fewer, samples might be far from uniform.
const pilotRuns = 30

// logCeiling returns the logarithm of an estimate that very few runs exceed. A sample takes as many runs as that is
// times their mean, which is 7 to 10 on an empty board.
func logCeiling(pilot average.Mean) float64 {
	const headroom = 7
	return pilot.LogHeavyMean() + math.Log(headroom)
}

// sample draws solutions from runs, without end.
//
// All solutions are equally likely if each run counts in proportion to its estimate. So a run's solution is kept
// with the chance estimate / ceiling. Only the rare runs above the ceiling then count for less than they should.
func (s *series) sample(ctx context.Context, logCeiling float64) boards {
	attempts := eachRun(ctx, s, forSample, func(r run) board.Board {
		if r.random.Float64() < math.Exp(r.log-logCeiling) {
			return r.runner.Solution()
		}
		return nil
	})
	return func(yield func(board.Board, error) bool) {
		for b, err := range attempts {
			if b != nil {
				b, err = remainder.Verified(b, s.open.Puzzle.Verify)
			}
			if (b != nil || err != nil) && !yield(b, err) {
				return
			}
		}
	}
}
