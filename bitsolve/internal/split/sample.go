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

// Sample returns a job that times some records of one phase that is not Empty, without counting them to the end. It
// does all their preparing, but only about this share of their counting. Once it has run, took
// scales what it saw up to the whole of those records.
func (c *Counter) Sample(records []grid.Record, share float64) (job flow.Job, took func() Measurement) {
	var pieces method.Pieces
	for _, record := range records {
		more := c.phaseOf(record).plan.Pieces(record)
		for role, tasks := range more.Tasks {
			pieces.Tasks[role] += tasks
		}
		pieces.Portions += more.Portions
	}
	s := newSampler(pieces, share)
	job = c.newJob(s, func(pl *planner) {
		pl.addRecords(records, func(float64) {}, func(grid.Record, *big.Int) error { return nil })
	})
	return job, s.measurement
}

type sampler struct {
	preparing stopwatch
	ofRecords stopwatch      // the preparing that records do not share
	counting  [2]taskSampler // by role
	portions  portionSampler

	mu     sync.Mutex
	effort method.Effort
}

func newSampler(pieces method.Pieces, share float64) *sampler {
	// Tasks and portions differ in time by about a third, so it takes some of each for a fair mean.
	const fewestTasks, fewestPortions = 16, 12
	// It costs as much to prepare a portion for a few of its tasks as for all, and those differ far more.
	const leastOfPortion = 1.0 / 16
	s := new(sampler)
	for role, tasks := range pieces.Tasks {
		s.counting[role].share = max(share, fewestTasks/float64(1+tasks))
	}
	s.portions.share = min(max(share, fewestPortions/float64(1+pieces.Portions)), 1)
	s.portions.tasks.share = max(share/s.portions.share, leastOfPortion)
	return s
}

func (s *sampler) observe(effort method.Effort) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.effort = method.Effort{Fits: s.effort.Fits + effort.Fits, Tests: s.effort.Tests + effort.Tests}
}

func (s *sampler) measurement() Measurement {
	minor, major, portions := &s.counting[phase.Minor], &s.counting[phase.Major], &s.portions
	// A phase has either tasks of the major colour or portions, so one of these two terms is 0.
	scale := major.seen/max(float64(major.ran.Load()), 1) + portions.scale()*portions.tasks.scale()
	return Measurement{
		method.Costs{Preparing: s.preparing.seconds(), Counting: s.ofRecords.seconds() + minor.scaledUp() + major.scaledUp() + portions.scaledUp()},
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

// A picker picks a share of some things as they come.
type picker struct {
	share       float64
	number      int     // how many it has seen
	seen, taken float64 // the sizes of all those, and of the ones that it picked
}

// pick goes by multiples of the golden ratio. That spreads its choices evenly, without falling in step
// with any pattern.
func (p *picker) pick(size float64) bool {
	_, place := math.Modf(float64(p.number) * math.Phi)
	p.number, p.seen = p.number+1, p.seen+size
	if place < p.share {
		p.taken += size
	}
	return place < p.share
}

// scale is how many times larger all the things are than those that were picked.
func (p *picker) scale() float64 { return p.seen / max(p.taken, 1) }

// A taskSampler picks a share of the tasks of many steps, and times those.
type taskSampler struct {
	picker
	stopwatch
	// ran is the size of the tasks that it has run. One that ran twice counts twice, as its effort does.
	ran atomic.Int64
}

// scaledUp returns the seconds that all the tasks would have taken.
func (s *taskSampler) scaledUp() float64 { return s.seconds() * s.scale() }

// thin makes a step do only the parts that are picked, and times them as [stopwatch.time] does.
func (s *taskSampler) thin(step *flow.Step, size func(part int) float64, again time.Duration) {
	parts, do := step.Parts, step.Do
	var picked []int
	step.Parts = func() int {
		for part := range parts() {
			if s.pick(size(part)) {
				picked = append(picked, part)
			}
		}
		return len(picked)
	}
	step.Do = func(ctx context.Context, worker, part int) error {
		s.ran.Add(int64(size(picked[part])))
		return do(ctx, worker, picked[part])
	}
	s.time(step, again)
}

// A portionSampler picks a share of the portions. It times all the preparing of those, and some of their tasks.
type portionSampler struct {
	picker
	preparing stopwatch
	tasks     taskSampler
}

func (s *portionSampler) thin(preparing, counting *flow.Step) {
	// In a whole count a portion takes over the memory of an earlier one, as this does the second time.
	s.preparing.time(preparing, math.MaxInt64)
	s.tasks.thin(counting, func(int) float64 { return 1 }, 0)
}

func (s *portionSampler) scaledUp() float64 {
	return s.scale() * (s.preparing.seconds() + s.tasks.scaledUp())
}
