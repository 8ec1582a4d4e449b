package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/cover"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/puzzle"
)

// MaxListN is the largest n that [Solutions] takes.
const MaxListN = cover.MaxOpen

// maxPlainListN is the largest n that is listed sooner by plain backtracking
// than with a completion test, which avoids the long barren stretches of larger boards.
const maxPlainListN = 28

// ListOptions configures [Solutions] and [PuzzleSolutions].
type ListOptions struct {
	// Threads is the number of workers; 0 means every usable CPU.
	// It does not affect the order.
	Threads int

	// Unique keeps only the least of each set of solutions that are rotations
	// or reflections of one another. It does not apply to puzzles.
	Unique bool

	// ReuseBoard lets each board overwrite the one before, which is faster if the
	// loop keeps none. Otherwise the caller may keep or change each board.
	ReuseBoard bool

	// Watch, unless nil, follows the search for the first solution.
	Watch *Watch
}

// Solutions yields every solution for n, from 1 to [MaxListN], in lexicographic
// order.
//
// Workers run only a bounded distance ahead of the loop, and stop with it.
// If the list is cut short, by ctx or by invalid arguments, the last pair has a
// nil board and the error.
func Solutions(ctx context.Context, n int, opts ListOptions) iter.Seq2[board.Board, error] {
	return listing(func(yield func(board.Board) bool) error {
		if err := limits.CheckSize(n, MaxListN); err != nil {
			return err
		}
		workers, err := listWorkerCount(opts.Threads)
		if err != nil {
			return err
		}
		divide := openBoardParts(n, opts.Unique, workers, opts.Watch)
		if opts.Unique {
			divide = divide.filter(leastOfClass)
		}
		var b board.Board
		return divide.inOrder(ctx, workers, n, func(columns []uint8) bool {
			if b == nil || !opts.ReuseBoard {
				b = make(board.Board, n)
			}
			for row, col := range columns {
				b[row] = int(col)
			}
			return yield(b)
		})
	})
}

// PuzzleSolutions is [Solutions] for a puzzle with up to [MaxQueensLeft] queens
// left to place. Each board is verified against the puzzle before it is yielded.
func PuzzleSolutions(ctx context.Context, p *puzzle.Puzzle, opts ListOptions) iter.Seq2[board.Board, error] {
	return listing(func(yield func(board.Board) bool) error {
		if opts.Unique {
			return fmt.Errorf("%w: a puzzle has no symmetry classes, so Unique does not apply", ErrOptions)
		}
		workers, err := listWorkerCount(opts.Threads)
		if err != nil {
			return err
		}
		open, problem, err := searchable(p)
		if errors.Is(err, ErrNoSolution) {
			return nil
		} else if err != nil {
			return err
		}
		var wrong error
		err = coverParts(problem, workers, opts.Watch.follow(open.Rows, open.Cols)).inOrder(ctx, workers, len(open.Rows), func(columns []uint8) bool {
			var b board.Board
			b, wrong = open.Complete(columns)
			return wrong == nil && yield(b)
		})
		return errors.Join(err, wrong)
	})
}

// listing makes an iterator of a function that returns nil once yield says stop.
func listing(list func(yield func(board.Board) bool) error) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		if err := list(func(b board.Board) bool { return yield(b, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// openBoardParts divides the solutions for n. With leftHalf it leaves out those
// whose top queen is right of the middle, as their mirror images are less.
func openBoardParts(n int, leftHalf bool, workers int, watch *Watch) division {
	topColumns := n
	if leftHalf {
		topColumns = (n + 1) / 2
	}
	if n > maxPlainListN {
		lines := make([]int, n)
		for i := range lines {
			lines[i] = i
		}
		return coverParts(cover.New(lines, lines, func(row, col int) bool { return row > 0 || col < topColumns }), workers, watch.follow(lines, lines))
	}
	return func(_ context.Context, submit func(part) bool) error {
		backtrack.ListParts(n, topColumns)(submit)
		return nil
	}
}

func coverParts(problem *cover.Problem, workers int, watch cover.Watch) division {
	return func(ctx context.Context, submit func(part) bool) error {
		return problem.Parts(ctx, workers, watch, submit)
	}
}

// leastOfClass reports whether no rotation or reflection of a solution is
// lexicographically less than it.
func leastOfClass(columns []uint8) bool {
	var rows [MaxListN]uint8
	for row, col := range columns {
		rows[col] = uint8(row)
	}
	const upsideDown, mirrored, transposed = 1, 2, 4
	last := len(columns) - 1
	for symmetry := 1; symmetry < 8; symmetry++ {
		source := columns
		if symmetry&transposed != 0 {
			source = rows[:]
		}
		for row, col := range columns {
			if symmetry&upsideDown != 0 {
				row = last - row
			}
			image := source[row]
			if symmetry&mirrored != 0 {
				image = uint8(last) - image
			}
			if image < col {
				return false
			} else if image > col {
				break
			}
		}
	}
	return true
}
