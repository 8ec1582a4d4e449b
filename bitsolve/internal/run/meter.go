package run

import (
	"context"
	"math"
	"sync"
	"time"
)

// Progress is bitsolve.Progress.
type Progress struct {
	Done      float64
	Remaining time.Duration
}

// A Meter adds up finished work, in any unit, from many goroutines.
type Meter struct {
	began          time.Time
	resumed, total float64

	mu   sync.Mutex
	done float64 // in this run
}

// NewMeter takes the work that was done before this run, and all the work.
func NewMeter(resumed, total float64) *Meter {
	return &Meter{began: time.Now(), resumed: resumed, total: total}
}

// Add is told of more work that is done.
func (m *Meter) Add(work float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += work
}

// Progress forecasts nothing until some work of this run is done.
func (m *Meter) Progress() (p Progress) {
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

// WithProgress runs work that knows its own share done, and passes that on.
func (r *Runner) WithProgress(ctx context.Context, work func(ctx context.Context, progress func(done float64)) error) error {
	m, counted := NewMeter(0, 1), 0.0
	return FanOut(ctx, 1, 1, func(ctx context.Context, _ int) error {
		return work(ctx, func(done float64) {
			m.Add(done - counted)
			counted = done
		})
	}, func() { r.Progress(m.Progress()) })
}

// duration stops at the longest time.Duration, 292 years.
func duration(seconds float64) time.Duration {
	if nanoseconds := seconds * float64(time.Second); nanoseconds < math.MaxInt64 {
		return time.Duration(nanoseconds)
	}
	return math.MaxInt64
}
