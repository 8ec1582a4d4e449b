package bitsolve

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/limits"
	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/puzzle"
)

// A Method is a way to find one solution. Its value is its name on the command
// line. Besides the constants here, any [localsearch.Method] converts to one.
type Method string

const (
	// MethodConstruct writes down a solution from a formula, in linear time.
	MethodConstruct Method = "construct"

	// MethodFirst finds the lexicographically first solution, the one that plain
	// backtracking meets first. Its time grows steeply and unevenly with n.
	MethodFirst Method = "first"

	// MethodRandom finds a random solution by [localsearch.Swap], in linear time.
	// It favours some solutions; package montecarlo draws them fairly.
	MethodRandom Method = Method(localsearch.Swap)
)

// maxConstructedBoard keeps a constructed board within 800 MB.
const maxConstructedBoard = 100_000_000

// Methods returns every method that [Solve] takes, the default first.
func Methods() []Method {
	methods := []Method{MethodConstruct, MethodFirst}
	for _, m := range localsearch.Methods() {
		methods = append(methods, Method(m))
	}
	return methods
}

// MaxN returns the largest n that [Solve] takes with the method, or 0 if there
// is no such method. [Construction] goes further, as it holds no board.
func (m Method) MaxN() int {
	switch m {
	case MethodConstruct:
		return maxConstructedBoard
	case MethodFirst:
		return MaxListN
	}
	return localsearch.Method(m).MaxN()
}

// SolveOptions configures [Solve] and [SolvePuzzle].
type SolveOptions struct {
	// Method is MethodConstruct if empty. For puzzles see [SolvePuzzle].
	Method Method

	// Seed chooses among solutions: the same seed gives the same board.
	// It must be 0 for MethodConstruct and MethodFirst.
	Seed uint64

	// Threads is the most workers to use; 0 means every usable CPU. Only
	// MethodFirst and puzzles use several. It does not affect the answer.
	Threads int

	// Watch, unless nil, follows MethodFirst and the complete search of a puzzle.
	Watch *Watch
}

// Solve returns one solution for n, from 1 to the method's [Method.MaxN].
// For n = 2 and 3 the error is [ErrNoSolution]. A randomised method other than
// MethodRandom may fail with [localsearch.ErrGaveUp].
func Solve(ctx context.Context, n int, opts SolveOptions) (board.Board, error) {
	method := cmp.Or(opts.Method, MethodConstruct)
	if method.MaxN() == 0 {
		return nil, fmt.Errorf("%w: unknown method %q", ErrOptions, method)
	}
	workers, err := opts.check(method)
	if err := cmp.Or(err, limits.CheckSize(n, method.MaxN()), checkSolvable(n), ctx.Err()); err != nil {
		return nil, err
	}
	switch method {
	case MethodConstruct:
		columns, err := Construction(n)
		if err != nil {
			return nil, err
		}
		return slices.AppendSeq(make(board.Board, 0, n), columns), nil
	case MethodFirst:
		return firstOf(Solutions(ctx, n, ListOptions{Threads: workers, Watch: opts.Watch}))
	}
	return localsearch.Solve(ctx, n, localsearch.Options{Method: localsearch.Method(method), Seed: opts.Seed})
}

// SolvePuzzle returns one solution of a puzzle, verified against it.
//
// With up to [MaxQueensLeft] queens left to place the search is complete. With
// more it is a local search, which may fail with [localsearch.ErrGaveUp].
// [ErrNoSolution] always means proven, and carries the reason if that is simple.
//
// The method may be empty or MethodRandom, which both give the solution that
// the seed leads to, or MethodFirst, which needs the complete search.
func SolvePuzzle(ctx context.Context, p *puzzle.Puzzle, opts SolveOptions) (board.Board, error) {
	method := cmp.Or(opts.Method, MethodRandom)
	if method != MethodRandom && method != MethodFirst {
		return nil, fmt.Errorf("%w: a puzzle takes method %s or %s, not %s", ErrOptions, MethodFirst, MethodRandom, method)
	}
	workers, err := opts.check(method)
	if err != nil {
		return nil, err
	}
	open, err := newRemainder(p)
	if err != nil {
		return nil, err
	}
	if err := open.CheckLines(ctx); err != nil {
		return nil, err
	}
	if method == MethodFirst {
		return firstOf(PuzzleSolutions(ctx, p, ListOptions{Threads: workers, Watch: opts.Watch}))
	}
	if len(open.Rows) > MaxQueensLeft {
		return localsearch.Complete(ctx, p, opts.Seed)
	}
	problem, err := coverProblem(open)
	if err != nil {
		return nil, err
	}
	chosen, found, err := problem.Find(ctx, workers, opts.Seed, opts.Watch.follow(open.Rows, open.Cols))
	if !found {
		return nil, cmp.Or(err, errExhausted)
	}
	return open.Complete(chosen[:])
}

var errExhausted = fmt.Errorf("%w: a complete search found none", ErrNoSolution)

// check returns the number of workers, if the options suit the method.
func (opts SolveOptions) check(method Method) (workers int, err error) {
	if opts.Seed != 0 && (method == MethodConstruct || method == MethodFirst) {
		return 0, fmt.Errorf("%w: method %s takes no seed", ErrOptions, method)
	}
	return limits.Workers(opts.Threads)
}

func firstOf(solutions iter.Seq2[board.Board, error]) (board.Board, error) {
	for b, err := range solutions {
		return b, err
	}
	return nil, errExhausted
}
