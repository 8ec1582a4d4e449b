package run

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split"
)

// MaxThreads is the most workers that a caller may ask for.
const MaxThreads = 4096

// FanOut runs tasks 0 to count−1, in that order, on an errgroup of workers. It
// returns nil only if every one of them did. Meanwhile it calls tick, unless that
// is nil, several times a second on the caller's goroutine. No worker outlives the
// call, even if tick panics.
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

// do has each worker of an errgroup take a job's tasks from one queue.
func do(ctx context.Context, job split.Job, tick func()) error {
	queue := flow.NewQueue(job.Steps, job.Workers, job.Budget)
	defer queue.Close()
	return FanOut(ctx, job.Workers, job.Workers, queue.Work, tick)
}
