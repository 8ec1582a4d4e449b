package split

import (
	"context"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Phases groups some records, given in the order of the grid, and leaves out those that
// are Empty. Records of one phase run alike.
func (c *Counter) Phases(records []grid.Record) (phases [][]grid.Record) {
	for i, record := range records {
		if c.Empty(record) {
			continue
		}
		if i == 0 || c.phaseOf(record) != c.phaseOf(records[i-1]) {
			phases = append(phases, nil)
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], record)
	}
	return phases
}

// Sample returns a job that builds the strips and lanes of some records, and does at least
// this share of the tasks of their passes. Afterwards, took returns the seconds that workers
// would take for all of both.
func (c *Counter) Sample(records []grid.Record, share float64) (job Job, took func() Costs) {
	const fewestTasks = 16 // of each colour, since they differ by a third or so
	s := new(sampler)
	for r := range s.passes {
		var tasks int
		for _, record := range records {
			tasks += c.phaseOf(record).tasks(record, role(r))
		}
		s.passes[r].share = max(share, fewestTasks/float64(1+tasks))
	}
	job = c.newJob(func(pl *planner) {
		pl.sampler = s
		pl.addRecords(records, func(float64) {}, func(grid.Record, *big.Int) error { return nil })
	})
	return job, func() Costs {
		return Costs{Building: s.building.seconds(), Passes: s.passes[minor].scaledUp() + s.passes[major].scaledUp()}
	}
}

// tasks estimates how many a role has in a record.
func (p *phase) tasks(record grid.Record, r role) (tasks int) {
	c := p.colours[r]
	for _, rows := range c.rowProducts(p.darkRowsOf(record)) {
		for _, columns := range p.strips[record.Even].columns[r] {
			tasks += rows.streamed * ((columns.streamed + widestBand(c) - 1) / widestBand(c))
		}
	}
	return tasks
}

type sampler struct {
	building stopwatch
	passes   [2]passSampler // by role
}

type stopwatch struct{ nanoseconds atomic.Int64 }

func (w *stopwatch) seconds() float64 { return time.Duration(w.nanoseconds.Load()).Seconds() }

// time does a task again, and times that instead, if it took less than some time.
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

// A passSampler times a share of the tasks, spread evenly over them by the golden ratio.
type passSampler struct {
	stopwatch
	share       float64
	tasks       int
	seen, taken float64 // entries of their matrices
}

func (s *passSampler) scaledUp() float64 { return s.seconds() * s.seen / max(s.taken, 1) }

func (s *passSampler) thin(step *flow.Step, slots int, l *layout) {
	do := step.Do
	var chosen []int
	step.Parts = func() int {
		for part, b := range l.bands {
			entries := float64(slots * len(l.laneColumns[b.product]) * len(b.streamed))
			if _, place := math.Modf(float64(s.tasks) * math.Phi); place < s.share {
				chosen, s.taken = append(chosen, part), s.taken+entries
			}
			s.tasks, s.seen = s.tasks+1, s.seen+entries
		}
		return len(chosen)
	}
	step.Do = func(ctx context.Context, worker, part int) error { return do(ctx, worker, chosen[part]) }
	// The first task of a pass also fills a shelf and takes fresh memory, which a whole
	// count seldom does. That would show in a short one.
	s.time(step, 100*time.Millisecond)
}
