package par

import (
	"context"
	"iter"
	"sync"
)

// InOrder runs the tasks 0, 1, 2 and so on without end, and yields their results in that order, on the caller's
// goroutine. So what the caller makes of them does not depend on the number of workers. A task is told which
// worker runs it, from 0 to workers−1.
//
// The sequence ends with the first error, which may be that of the context. No worker outlives it.
func InOrder[T any](ctx context.Context, workers int, task func(ctx context.Context, worker, i int) (T, error)) iter.Seq2[T, error] {
	type result struct {
		value T
		err   error
	}
	return func(yield func(T, error) bool) {
		// Twice as many tasks as workers are under way, so that a slow one seldom holds the others up.
		results, waiting := make([]chan result, 2*workers), make(chan int, 2*workers)
		for i := range results {
			results[i] = make(chan result, 1)
			waiting <- i
		}
		var running sync.WaitGroup
		defer running.Wait()
		defer close(waiting)
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for worker := range workers {
			running.Go(func() {
				for i := range waiting {
					r := result{err: ctx.Err()}
					if r.err == nil {
						r.value, r.err = task(ctx, worker, i)
					}
					results[i%len(results)] <- r
				}
			})
		}
		for i := 0; ; i++ {
			r := <-results[i%len(results)]
			waiting <- i + len(results)
			if !yield(r.value, r.err) || r.err != nil {
				return
			}
		}
	}
}
