package split

import (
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

func (s *sequence) AddCounting(step *flow.Step, role phase.Role, size func(part int) float64) *flow.Step {
	if s.Sampling() {
		s.sampler.counting[role].thin(step, size)
	}
	return s.add(step)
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
