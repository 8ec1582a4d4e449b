package bitsolve

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// fanOut runs tasks 0 to count−1, in that order, on an errgroup of workers. It
// returns nil only if every one of them did. Meanwhile it calls tick, unless that
// is nil, several times a second on the caller's goroutine.
func fanOut(ctx context.Context, workers, count int, task func(ctx context.Context, i int) error, tick func()) error {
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
	finished := make(chan error)
	go func() { finished <- group.Wait() }()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case err := <-finished:
			return err
		case <-ticker.C:
			tick()
		}
	}
}
