// Package flow runs a long sequence of steps on several workers. A step may need the results of
// earlier ones, and all results that are in memory must fit a budget. It knows nothing of queens.
//
// A step has parts that may run at the same time, and a task is one such part. A step is admitted
// when memory is reserved for its result. Steps are admitted in their order, as far ahead as is
// needed to keep the workers busy and as the budget allows. A worker takes a task of the earliest
// admitted step whose needs are done, unless a later one is urgent. For example:
//
//	step     needs    parts   bytes
//	list              2       100
//	count 1  list     3
//	count 2  list     3
//	list'             2       100     replaces list
//
// Four workers do the six counting tasks as soon as both parts of the list are done.
// With a budget of 200 the two that wait build list' meanwhile. With 100, list' is
// admitted only after the counts.
package flow

import (
	"container/heap"
	"context"
)

// A Step is some work whose result later steps may need.
type Step struct {
	// Needs are earlier steps that must be done first. Their results stay until this is.
	Needs []*Step
	// Replaces are earlier steps whose results neither this nor any later one needs.
	Replaces []*Step
	// Bytes bounds the result. It is reserved from admission until the step is replaced.
	Bytes int64
	// Urgent steps go before the others, since many will wait for them.
	Urgent bool

	// Parts is called once the needs are done. If it is nil there is one part.
	Parts func() int
	// Do does one part. No two calls at once have the same worker.
	Do func(ctx context.Context, worker, part int) error
	// Done, unless nil, is called after the last part, and returns the result's true
	// size. Like Parts, it holds up every worker, so it must be quick.
	Done func() (bytes int64)
	// Free, unless nil, is called once no step needs the result. It must be quick too.
	Free func()

	position              int
	waitingFor            int     // needs that are not done
	waiters               []*Step // that need this one
	parts, taken, running int
	users                 int // admitted steps that need it and are not done
	done, replaced        bool
}

// A Task is one part of a step.
type Task struct {
	step *Step
	part int
}

// Do does the task.
func (t Task) Do(ctx context.Context, worker int) error { return t.step.Do(ctx, worker, t.part) }

// A Schedule decides what is done next. It has no lock and no clock, so that a Job
// can run it on real workers and a benchmark on simulated ones.
type Schedule struct {
	workers int
	room    int64

	next           *Step // given, but not yet admitted
	asking, ended  bool
	admitted, open int
	ready          stepHeap
	readyTasks     int
}

// NewSchedule takes the bytes that the results of steps may have between them.
func NewSchedule(workers int, budget int64) *Schedule {
	return &Schedule{workers: workers, room: budget}
}

// tasksAhead is how many ready tasks we keep for each worker, so that the others have work while one
// goes through a chain of urgent steps.
const tasksAhead = 32

func (s *Schedule) wantsStep() bool {
	return !s.asking && !s.ended && s.next == nil && s.readyTasks < tasksAhead*s.workers
}

// AskForStep reports whether the caller should now fetch the next step, and Add it.
func (s *Schedule) AskForStep() bool {
	wanted := s.wantsStep()
	s.asking = s.asking || wanted
	return wanted
}

// Add takes the next step, or nil after the last.
func (s *Schedule) Add(step *Step) {
	s.asking, s.next, s.ended = false, step, step == nil
	if step != nil {
		for _, old := range step.Replaces {
			old.replaced = true
			s.free(old)
		}
		step.Replaces = nil
	}
	s.admit()
}

// admit admits the next step if its result fits the budget. If no other step is open, no memory will
// ever be freed, so it admits the step regardless.
func (s *Schedule) admit() {
	step := s.next
	if step == nil || step.Bytes > max(s.room, 0) && s.open > 0 {
		return
	}
	s.next, step.position = nil, s.admitted
	s.admitted, s.open, s.room = s.admitted+1, s.open+1, s.room-step.Bytes
	for _, need := range step.Needs {
		if need.users++; !need.done {
			need.waiters = append(need.waiters, step)
			step.waitingFor++
		}
	}
	if step.waitingFor == 0 {
		s.start(step)
	}
}

func (s *Schedule) start(step *Step) {
	if step.parts = 1; step.Parts != nil {
		step.parts = step.Parts()
	}
	if step.parts == 0 {
		s.complete(step)
		return
	}
	s.readyTasks += step.parts
	heap.Push(&s.ready, step)
}

// Take returns a task that can be done now, if there is one.
func (s *Schedule) Take() (task Task, ok bool) {
	if len(s.ready) == 0 {
		return Task{}, false
	}
	step := s.ready[0]
	task = Task{step, step.taken}
	step.taken, step.running, s.readyTasks = step.taken+1, step.running+1, s.readyTasks-1
	if step.taken == step.parts {
		heap.Pop(&s.ready)
	}
	return task, true
}

// Finish is told of a task that succeeded.
func (s *Schedule) Finish(task Task) {
	step := task.step
	if step.running--; step.running == 0 && step.taken == step.parts {
		s.complete(step)
		s.admit()
	}
}

// Finished reports whether every step is done.
func (s *Schedule) Finished() bool { return s.ended && s.open == 0 }

func (s *Schedule) complete(step *Step) {
	if step.Done != nil {
		bytes := step.Done()
		s.room, step.Bytes = s.room+step.Bytes-bytes, bytes
	}
	needs, waiters := step.Needs, step.waiters
	// These functions refer to the results of other steps, which the garbage collector must be able to free.
	step.Needs, step.waiters, step.Parts, step.Do, step.Done = nil, nil, nil, nil, nil
	step.done, s.open = true, s.open-1
	s.free(step)
	for _, need := range needs {
		need.users--
		s.free(need)
	}
	for _, waiter := range waiters {
		if waiter.waitingFor--; waiter.waitingFor == 0 {
			s.start(waiter)
		}
	}
}

func (s *Schedule) free(step *Step) {
	if step.done && step.replaced && step.users == 0 {
		s.room, step.Bytes = s.room+step.Bytes, 0
		if step.Free != nil {
			step.Free()
			step.Free = nil
		}
	}
}

// A stepHeap has the urgent steps first, and then the earliest.
type stepHeap []*Step

func (h stepHeap) Len() int       { return len(h) }
func (h stepHeap) Swap(i, j int)  { h[i], h[j] = h[j], h[i] }
func (h *stepHeap) Push(step any) { *h = append(*h, step.(*Step)) }

func (h stepHeap) Less(i, j int) bool {
	if h[i].Urgent != h[j].Urgent {
		return h[i].Urgent
	}
	return h[i].position < h[j].position
}

func (h *stepHeap) Pop() any {
	last := len(*h) - 1
	step := (*h)[last]
	*h = (*h)[:last]
	return step
}
