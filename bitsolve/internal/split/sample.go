package split

import (
	"context"
	"math"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A Measurement is what a sample says of the whole of its records.
type Measurement struct {
	method.Costs  // in real seconds of one worker
	method.Effort // of the major colour
}

// Sample returns a job that times some records, none of them Empty, without counting them to the end. It
// does all their preparing, but only about this share of their counting tasks. Once it has run, took
// scales what it saw up to the whole of those records.
func (c *Counter) Sample(records []grid.Record, share float64) (job flow.Job, took func() Measurement) {
	// Tasks differ in time by about a third, so each colour needs some for a fair mean.
	const fewestTasks = 16
	var tasks [2]int
	for _, record := range records {
		for role, count := range c.phaseOf(record).plan.Tasks(record) {
			tasks[role] += count
		}
	}
	s := new(sampler)
	for role := range s.counting {
		s.counting[role].share = max(share, fewestTasks/float64(1+tasks[role]))
	}
	job = c.newJob(s, func(pl *planner) {
		pl.addRecords(records, func(float64) {}, func(grid.Record, *big.Int) error { return nil })
	})
	return job, s.measurement
}

type sampler struct {
	preparing stopwatch
	counting  [2]taskSampler // by role

	mu     sync.Mutex
	effort method.Effort
}

func (s *sampler) observe(effort method.Effort) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.effort = method.Effort{Fits: s.effort.Fits + effort.Fits, Tests: s.effort.Tests + effort.Tests}
}

func (s *sampler) measurement() Measurement {
	minor, major := &s.counting[phase.Minor], &s.counting[phase.Major]
	scale := major.seen / max(float64(major.ran.Load()), 1)
	return Measurement{
		method.Costs{Preparing: s.preparing.seconds(), Counting: minor.scaledUp() + major.scaledUp()},
		method.Effort{Fits: scale * s.effort.Fits, Tests: scale * s.effort.Tests},
	}
}

// A stopwatch adds up the times of tasks on any workers.
type stopwatch struct{ nanoseconds atomic.Int64 }

func (w *stopwatch) seconds() float64 { return time.Duration(w.nanoseconds.Load()).Seconds() }

// time makes a step measure each of its tasks. A task that is faster than again is run a second time, with
// warm caches, and only that run counts.
func (w *stopwatch) time(step *flow.Step, again time.Duration) {
	do := step.Do
	step.Do = func(ctx context.Context, worker, part int) error {
		began := time.Now()
		err := do(ctx, worker, part)
		if err == nil && time.Since(began) < again {
			began = time.Now()
			err = do(ctx, worker, part)
		}
		w.nanoseconds.Add(int64(time.Since(began)))
		return err
	}
}

// A taskSampler picks a share of the tasks of many steps, and times those.
type taskSampler struct {
	stopwatch
	share       float64
	tasks       int     // how many it has seen
	seen, taken float64 // the sizes of all those, and of the ones that it picked
	// ran is the size of the tasks that it has run. One that ran twice counts twice, as its effort does.
	ran atomic.Int64
}

// scaledUp returns the seconds that all the tasks would have taken.
func (s *taskSampler) scaledUp() float64 { return s.seconds() * s.seen / max(s.taken, 1) }

// thin makes a step do only the parts that are picked. Going by multiples of the golden ratio spreads
// those evenly over the job, without falling in step with any pattern in it.
func (s *taskSampler) thin(step *flow.Step, size func(part int) float64) {
	parts, do := step.Parts, step.Do
	var picked []int
	step.Parts = func() int {
		for part := range parts() {
			if _, place := math.Modf(float64(s.tasks) * math.Phi); place < s.share {
				picked, s.taken = append(picked, part), s.taken+size(part)
			}
			s.tasks, s.seen = s.tasks+1, s.seen+size(part)
		}
		return len(picked)
	}
	step.Do = func(ctx context.Context, worker, part int) error {
		s.ran.Add(int64(size(picked[part])))
		return do(ctx, worker, picked[part])
	}
	// A task that runs alone must fill caches and take fresh memory, which tasks in a whole count seldom
	// do. That would distort the time of a short one.
	s.time(step, 100*time.Millisecond)
}
