package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/cover"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
	"example.com/nqueens/bitsolve/puzzle"
)

// CountPuzzle returns the number of solutions of a puzzle with up to
// [MaxQueensLeft] queens left to place.
//
// EngineAuto takes the split engine for a lightly constrained board up to
// [MaxCountN], and otherwise a search that branches on the tightest row or column.
// EngineSplit and EngineBacktrack need n ≤ MaxCountN. EngineReference, Unique and
// Checkpoint do not apply.
func CountPuzzle(ctx context.Context, p *puzzle.Puzzle, opts CountOptions) (*big.Int, error) {
	run, err := withDefaults(opts)
	if err != nil {
		return nil, err
	}
	if run.Unique || run.Checkpoint != "" || run.Engine == EngineReference {
		return nil, fmt.Errorf("%w: unique counts, checkpoints and the reference engine do not apply to a puzzle", ErrOptions)
	}
	open, problem, err := searchable(p)
	switch {
	case errors.Is(err, ErrNoSolution):
		return new(big.Int), nil
	case err != nil:
		return nil, err
	case p.N() > MaxCountN && run.Engine == EngineAuto:
		return run.search(ctx, problem)
	case p.N() > MaxCountN:
		return nil, fmt.Errorf("%w: the %s engine takes n up to %d, not %d", ErrSize, run.Engine, MaxCountN, p.N())
	case run.Engine == EngineBacktrack:
		return run.backtrack(ctx, open.allowed())
	}

	warn := run.Warn
	var warnings []error // they matter only if the split engine is taken
	run.Warn = func(err error) { warnings = append(warnings, err) }
	parts, err := run.splitParts(open.allowed())
	if run.Engine == EngineAuto && (errors.Is(err, ErrMemory) || err == nil && searchCost(open.allowed()) < parts.cost()) {
		return run.search(ctx, problem)
	} else if err != nil {
		return nil, err
	}
	if len(warnings) > 0 {
		warn(warnings[0])
	}
	return run.sumParts(ctx, parts)
}

// allowed returns the squares that may hold a queen, given ones included.
func (r *remainder) allowed() backtrack.Board {
	b := make(backtrack.Board, len(r.given))
	for row, col := range r.given {
		if col >= 0 {
			b[row] = 1 << col
			continue
		}
		for _, col := range r.cols {
			if r.free(row, col) {
				b[row] |= 1 << col
			}
		}
	}
	return b
}

// searchCost estimates the seconds of the tightest-first search, which places far
// fewer queens than backtracking does and pays more for each.
func searchCost(b backtrack.Board) float64 {
	const probes, perSolution = 1 << 14, 0.4e-6
	return perSolution * probeMeans(b, probes, 0).solutions
}

func (r *countRun) search(ctx context.Context, problem *cover.Problem) (total *big.Int, err error) {
	work := newMeter(0, 1)
	err = fanOut(ctx, 1, 1, func(ctx context.Context, _ int) (err error) {
		total, err = problem.Count(ctx, r.Threads, work.part(1))
		return err
	}, func() { r.Progress(work.progress()) })
	return total, err
}

// splitParts gives a count as that of the first part, less those of the others.
type splitParts []*split.Counter

func (parts splitParts) cost() (cost float64) {
	for _, counter := range parts {
		cost += totalCost(counter, counter.Records())
	}
	return cost
}

// splitParts chooses between two ways to count a board. Its lists can leave out the
// forbidden squares, but then no symmetry is left. With very few of them it costs
// less to count the open board, and to subtract for each square the solutions that
// have a queen on it and on none before it.
func (r *countRun) splitParts(allowed backtrack.Board) (splitParts, error) {
	n := len(allowed)
	direct, err := r.newCounter(n, allowed)
	if err != nil {
		return nil, err
	}
	const fewSquares = 8
	boards := []backtrack.Board{nil}
	rest := backtrack.OpenBoard(n)
	for square := range n * n {
		if row, col := square/n, square%n; allowed[row]>>col&1 == 0 {
			if len(boards) > fewSquares {
				return splitParts{direct}, nil
			}
			boards = append(boards, rest.WithQueen(row, col))
			rest[row] &^= 1 << col
		}
	}
	parts := make(splitParts, len(boards))
	for i, b := range boards {
		if parts[i], err = r.newCounter(n, b); err != nil {
			return nil, err
		}
	}
	if parts.cost() > (splitParts{direct}).cost() {
		return splitParts{direct}, nil
	}
	return parts, nil
}

func (r *countRun) sumParts(ctx context.Context, parts splitParts) (total *big.Int, err error) {
	work := newMeter(0, parts.cost())
	for i, counter := range parts {
		run := &splitRun{counter: counter, work: work, done: tally.New(0, tally.Whole())}
		if err := run.finish(ctx, r.Threads, func() { r.Progress(work.progress()) }); err != nil {
			return nil, err
		}
		count, err := wholeTotal(run.done)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			total = count
		} else {
			total.Sub(total, count)
		}
	}
	return total, nil
}
