package split

import (
	"time"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A sequence passes the steps that methods add on to the workers. It implements [method.Steps].
type sequence struct {
	yield    func(*flow.Step) bool
	sampler  *sampler     // nil unless the job is a sample
	stopped  bool         // the job has ended early, and further steps are dropped
	released []*flow.Step // the next step will tell the schedule of these
}

func (s *sequence) AddPreparing(step *flow.Step) *flow.Step {
	if step.Urgent = true; s.Sampling() {
		s.sampler.preparing.time(step, 0)
	}
	return s.add(step)
}

func (s *sequence) AddPreparingOfRecord(step *flow.Step) *flow.Step {
	if step.Urgent = true; s.Sampling() {
		s.sampler.ofRecords.time(step, 0)
	}
	return s.add(step)
}

func (s *sequence) AddCounting(step *flow.Step, role phase.Role, size func(part int) float64) *flow.Step {
	if s.Sampling() {
		// A task that runs alone must fill caches and take fresh memory, which tasks in a whole count
		// seldom do. That would distort the time of a short one, so it is run again.
		s.sampler.counting[role].thin(step, size, 100*time.Millisecond)
	}
	return s.add(step)
}

// AddPortion makes neither step urgent. So a portion is prepared only when the workers come to it, and
// what was prepared is still in the cache when they count it.
func (s *sequence) AddPortion(size float64, steps func() (preparing, counting *flow.Step)) *flow.Step {
	if s.Sampling() && !s.sampler.portions.pick(size) {
		return nil
	}
	preparing, counting := steps()
	if s.Sampling() {
		s.sampler.portions.thin(preparing, counting)
	}
	counting.Needs = append(counting.Needs, s.add(preparing))
	s.add(counting)
	s.Release(preparing)
	return counting
}

func (s *sequence) add(step *flow.Step) *flow.Step {
	step.Replaces, s.released = s.released, nil
	s.stopped = s.stopped || !s.yield(step)
	return step
}

func (s *sequence) Release(steps ...*flow.Step) { s.released = append(s.released, steps...) }

func (s *sequence) Sampling() bool { return s.sampler != nil }

func (s *sequence) Observe(effort method.Effort) {
	if s.Sampling() {
		s.sampler.observe(effort)
	}
}
