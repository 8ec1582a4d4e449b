package flow

import (
	"context"
	"iter"
	"sync"
)

// A Queue runs a Schedule on the goroutines that call Work.
type Queue struct {
	next func() (*Step, bool)
	stop func()

	mu       sync.Mutex
	changed  sync.Cond
	idle     int
	schedule *Schedule
}

// NewQueue takes steps only as they are wanted, on whichever worker is free.
func NewQueue(steps iter.Seq[*Step], workers int, budget int64) *Queue {
	q := &Queue{schedule: NewSchedule(workers, budget)}
	q.changed.L = &q.mu
	q.next, q.stop = iter.Pull(steps)
	return q
}

// Close ends the sequence of steps. No worker may be at work.
func (q *Queue) Close() { q.stop() }

// Work does tasks until all steps are done, and only then returns nil. If it fails,
// the caller cancels the context of the other workers, as an errgroup does.
func (q *Queue) Work(ctx context.Context, worker int) error {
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

// unlocked first wakes a worker for each task that this one leaves.
func (q *Queue) unlocked(work func()) {
	for range min(q.idle, q.schedule.readyTasks) {
		q.changed.Signal()
	}
	q.mu.Unlock()
	defer q.mu.Lock()
	work()
}
