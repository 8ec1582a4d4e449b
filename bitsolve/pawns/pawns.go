// Package pawns solves the N + K queens problem: N + K queens and K pawns on an N×N board, where a
// pawn blocks a line of attack. Nine queens and one pawn have 128 solutions on a chessboard.
//
// Its errors wrap those of package bitsolve.
package pawns

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"runtime"
	"sync"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
)

// MaxN is the largest board.
const MaxN = 32

// Options configures [Count] and [Solutions].
type Options struct {
	// Threads is the number of workers; 0 means every usable CPU. It affects no result.
	Threads int
	// Unique takes one of each set of rotations and reflections.
	Unique bool
	// Progress, unless nil, is called by [Count] several times a second, on the caller's goroutine.
	Progress func(bitsolve.Progress)
}

func check(n, k int, opts Options) (workers int, err error) {
	switch {
	case n < 1 || n > MaxN:
		return 0, fmt.Errorf("%w: with pawns, n must be from 1 to %d, not %d", bitsolve.ErrSize, MaxN, n)
	case k < 0 || opts.Threads < 0 || opts.Threads > bitsolve.MaxThreads:
		return 0, fmt.Errorf("%w: pawns cannot be negative, and threads must be from 1 to %d", bitsolve.ErrOptions, bitsolve.MaxThreads)
	}
	return cmp.Or(opts.Threads, runtime.GOMAXPROCS(0)), nil
}

// A task is the solutions that start with certain rows.
type task struct {
	pieces
	state
}

// tasks come in order. With leftHalf, the top queen is not right of the middle.
func tasks(ctx context.Context, n, k, depth int, leftHalf bool) iter.Seq[task] {
	return func(yield func(task) bool) {
		s := &search{ctx: ctx, n: n, depth: min(depth, n)}
		s.visit = func(at state) bool { return leftHalf && s.queens[0] >= 1<<((n+1)/2) || yield(task{s.pieces, at}) }
		s.from(state{pawns: k})
	}
}

func (t task) each(ctx context.Context, n int, unique bool, visit func(*pieces) bool) {
	s := &search{ctx: ctx, n: n, depth: n, pieces: t.pieces}
	s.visit = func(state) bool { return unique && !s.leastOfClass(n) || visit(&s.pieces) }
	s.from(t.state)
}

// count hands the rows below the last pawn to the faster recursion of the plain problem.
func (t task) count(ctx context.Context, n int, unique bool) (count uint64) {
	if unique {
		t.each(ctx, n, true, func(*pieces) bool { count++; return true })
		return count
	}
	rows := backtrack.OpenBoard(n)
	s := &search{ctx: ctx, n: n, depth: n, early: true}
	s.visit = func(at state) bool {
		below := uint64(1)
		if at.row < n {
			below, _ = backtrack.CountBelow(ctx, rows[at.row:], uint64(at.columns), uint64(at.left), uint64(at.right))
		}
		count += below
		return true
	}
	s.from(t.state)
	if t.queens[0] < 1<<(n/2) { // its mirror image has no task
		count *= 2
	}
	return count
}

// Count returns the number of solutions with k pawns. Time grows about sixfold with each n, from
// a second at n = 14.
func Count(ctx context.Context, n, k int, opts Options) (*big.Int, error) {
	workers, err := check(n, k, opts)
	if err != nil {
		return nil, err
	}
	var all []task
	for t := range tasks(ctx, n, k, 3-n/24, true) {
		all = append(all, t)
	}
	// Neighbours take similar times, so only a shuffled sample forecasts the rest.
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	var mu sync.Mutex
	total, meter := new(big.Int), par.NewMeter(0, float64(len(all)))
	err = par.FanOut(ctx, workers, len(all), func(ctx context.Context, i int) error {
		count := all[i].count(ctx, n, opts.Unique)
		meter.Add(1)
		mu.Lock()
		defer mu.Unlock()
		total.Add(total, new(big.Int).SetUint64(count))
		return ctx.Err()
	}, func() {
		if opts.Progress != nil {
			opts.Progress(bitsolve.Progress(meter.Progress()))
		}
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return total, nil
}

// Solutions yields every solution with k pawns, in the order of a search by rows from the top and squares
// from the left. If the list is cut short, by ctx or by invalid arguments, the last pair has the error.
func Solutions(ctx context.Context, n, k int, opts Options) iter.Seq2[board.Position, error] {
	return func(yield func(board.Position, error) bool) {
		workers, err := check(n, k, opts)
		if err == nil {
			err = inOrder(ctx, n, k, workers, opts.Unique, func(p board.Position) bool { return yield(p, nil) })
		}
		if err != nil {
			yield(board.Position{}, err)
		}
	}
}

// inOrder starts the tasks in turn, so the one that is being read always has a worker. Each can run only
// a little ahead of the reader. It returns nil if yield says stop.
func inOrder(ctx context.Context, n, k, workers int, unique bool, yield func(board.Position) bool) error {
	const mostWorkers, ahead, rowsInTask = 64, 64, 9
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	busy, results := make(chan struct{}, min(workers, mostWorkers)), make(chan chan pieces, ahead)
	running.Go(func() {
		defer close(results)
		for t := range tasks(ctx, n, k, max(n-rowsInTask, 1), unique) {
			found := make(chan pieces, ahead)
			if !send(ctx, busy, struct{}{}) || !send(ctx, results, found) {
				return
			}
			running.Go(func() {
				t.each(ctx, n, unique, func(p *pieces) bool { return send(ctx, found, *p) })
				close(found)
				<-busy
			})
		}
	})
	for found := range results {
		for p := range found {
			if ctx.Err() != nil { // after which the list may have gaps
				return ctx.Err()
			} else if !yield(p.position(n)) {
				return nil
			}
		}
	}
	return ctx.Err()
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// Solve returns one solution with k pawns, verified: the same for the same seed. It searches in random
// order, and starts again with more patience whenever that runs out. So [bitsolve.ErrNoSolution] is proven.
func Solve(ctx context.Context, n, k int, seed uint64) (board.Position, error) {
	if _, err := check(n, k, Options{}); err != nil {
		return board.Position{}, err
	}
	s, found := &search{ctx: ctx, n: n, depth: n, random: rand.New(rand.NewPCG(seed, 0))}, false
	s.visit = func(state) bool {
		found = true
		return false
	}
	for patience := 1000; ctx.Err() == nil; patience += patience / 16 {
		if s.budget = patience; s.from(state{pawns: k}) {
			return board.Position{}, fmt.Errorf("%w for %d queens and %d pawns on a %d×%d board", bitsolve.ErrNoSolution, n+k, k, n, n)
		}
		if found {
			p := s.position(n)
			return p, p.Verify()
		}
	}
	return board.Position{}, ctx.Err()
}
