// Package par runs tasks in parallel on an errgroup of workers, and measures how far they have
// come. It knows nothing of queens.
package par

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// MaxThreads is the most workers that a caller may ask for.
const MaxThreads = 4096

// FanOut runs the tasks 0 to count−1 on an errgroup of workers, which start them in that order.
// It returns nil only if every task did.
//
// Tasks always run on new goroutines. The caller's own goroutine only waits, and calls tick
// several times a second unless that is nil. No worker outlives the call, even if tick panics.
func FanOut(ctx context.Context, workers, count int, task func(ctx context.Context, i int) error, tick func()) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	group, groupCtx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(workers, count) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := groupCtx.Err(); err != nil {
					return err
				}
				if err := task(groupCtx, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if tick == nil {
		return group.Wait()
	}
	var err error
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		err = group.Wait()
	}()
	defer func() {
		cancel()
		<-finished
	}()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			return err
		case <-ticker.C:
			tick()
		}
	}
}
