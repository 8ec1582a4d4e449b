package bitsolve

import (
	"context"
	"math"
	"sync"
	"time"
)

// Progress is how far a count has come.
type Progress struct {
	// Done is the share of the work that is finished, from 0 to 1, weighted by its
	// expected time. It includes what a checkpoint held.
	Done float64
	// Remaining forecasts the time to the end from the pace of this run. It is 0
	// until there is a pace to go by.
	Remaining time.Duration
}

// A meter adds up finished work, in any unit, from many goroutines.
type meter struct {
	began          time.Time
	resumed, total float64

	mu   sync.Mutex
	done float64 // in this run
}

func newMeter(resumed, total float64) *meter {
	return &meter{began: time.Now(), resumed: resumed, total: total}
}

func (m *meter) add(work float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += work
}

// part returns a function that is told which share of some work is done so far.
func (m *meter) part(work float64) func(share float64) {
	counted := 0.0
	return func(share float64) {
		m.add(work * (share - counted))
		counted = share
	}
}

func (m *meter) progress() (p Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.total > 0 {
		p.Done = min((m.resumed+m.done)/m.total, 1)
	}
	if m.done > 0 {
		p.Remaining = duration(time.Since(m.began).Seconds() * max(m.total-m.resumed-m.done, 0) / m.done)
	}
	return p
}

// withProgress runs work that knows its own share done, and passes that on.
func (r *countRun) withProgress(ctx context.Context, work func(ctx context.Context, progress func(done float64)) error) error {
	m := newMeter(0, 1)
	return fanOut(ctx, 1, 1, func(ctx context.Context, _ int) error { return work(ctx, m.part(1)) }, func() { r.Progress(m.progress()) })
}

// duration stops at the longest time.Duration, 292 years.
func duration(seconds float64) time.Duration {
	if nanoseconds := seconds * float64(time.Second); nanoseconds < math.MaxInt64 {
		return time.Duration(nanoseconds)
	}
	return math.MaxInt64
}
