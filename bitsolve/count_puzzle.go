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
// [MaxCountN], and otherwise backtracking or a search that branches on the tightest
// row or column, whichever promises to be faster.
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
	case run.Engine == EngineAuto:
		return run.cheapestWay(ctx, open.allowed(), problem)
	}
	parts, err := run.splitParts(open.allowed())
	if err != nil {
		return nil, err
	}
	return run.sumParts(ctx, parts)
}

func (r *countRun) cheapestWay(ctx context.Context, allowed backtrack.Board, problem *cover.Problem) (*big.Int, error) {
	const planningSeconds = 0.02 // a shorter count is over before the split engine starts
	bySearch, byRows := searchCost(allowed), backtrackCost(allowed)
	if oneByOne := min(bySearch, byRows); oneByOne > planningSeconds {
		// A board that the split engine has no memory for is left to the others.
		if parts, err := r.splitParts(allowed); err == nil && parts.cost() < oneByOne {
			return r.sumParts(ctx, parts)
		}
	}
	if byRows < bySearch {
		return r.backtrack(ctx, allowed)
	}
	return r.search(ctx, problem)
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
	const probes, perSolution = 1 << 14, 4e-6
	return perSolution * probeMeans(b, probes, 0).solutions
}

func (r *countRun) search(ctx context.Context, problem *cover.Problem) (total *big.Int, err error) {
	err = r.withProgress(ctx, func(ctx context.Context, progress func(done float64)) (err error) {
		total, err = problem.Count(ctx, r.Threads, progress)
		return err
	})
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
	r.warnOfEconomy(parts[0])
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
