package flow

import (
	"context"
	"iter"
	"sync"

	"example.com/nqueens/bitsolve/internal/par"
)

// A Job is a sequence of steps, with the number of workers that do them and the bytes that the
// steps' results may take at any one time.
type Job struct {
	// Steps is advanced only when more work is wanted, by whichever worker is free.
	Steps   iter.Seq[*Step]
	Workers int
	Budget  int64
}

// Run does every step, on an errgroup of workers, and returns nil only if all succeeded. Meanwhile
// it calls tick as [par.FanOut] does.
func (j Job) Run(ctx context.Context, tick func()) error {
	// The caller may be locked to its thread, as it is during init or in a GUI. An iter.Pull that is
	// made or stopped on such a goroutine kills the process if other goroutines use it too. So the
	// queue lives on a new goroutine, which is never locked.
	return par.FanOut(ctx, 1, 1, func(ctx context.Context, _ int) error {
		next, stop := iter.Pull(j.Steps)
		defer stop()
		q := &queue{next: next, schedule: NewSchedule(j.Workers, j.Budget)}
		q.changed.L = &q.mu
		return par.FanOut(ctx, j.Workers, j.Workers, q.work, nil)
	}, tick)
}

// A queue lets several workers share one Schedule.
type queue struct {
	next func() (*Step, bool)

	mu       sync.Mutex
	changed  sync.Cond
	idle     int // workers that wait for changed
	schedule *Schedule
}

// work does tasks until all steps are done, and only then returns nil. If one worker fails, the
// errgroup cancels the context, and that wakes the others.
func (q *queue) work(ctx context.Context, worker int) error {
	defer context.AfterFunc(ctx, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.changed.Broadcast()
	})()
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.schedule.Finished() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if q.schedule.AskForStep() {
			var step *Step
			q.unlocked(func() { step, _ = q.next() })
			q.schedule.Add(step)
		} else if task, ok := q.schedule.Take(); ok {
			var err error
			if q.unlocked(func() { err = task.Do(ctx, worker) }); err != nil {
				return err
			}
			q.schedule.Finish(task)
		} else {
			q.idle++
			q.changed.Wait()
			q.idle--
		}
	}
	q.changed.Broadcast()
	return nil
}

// unlocked does some work without holding the lock. Before that it wakes an idle worker for each
// task that is ready, since this worker is about to be busy.
func (q *queue) unlocked(work func()) {
	for range min(q.idle, q.schedule.readyTasks) {
		q.changed.Signal()
	}
	q.mu.Unlock()
	defer q.mu.Lock()
	work()
}
