package par

import (
	"context"
	"math"
	"sync"
	"time"
)

// Progress is the share of the work that is done, and a forecast of the time to its end. Package
// bitsolve exports a type with the same fields.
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

// NewMeter returns a meter for a total amount of work, of which earlier runs have already done the
// amount resumed. That part counts as done, but says nothing about this run's pace.
func NewMeter(resumed, total float64) *Meter {
	return &Meter{began: time.Now(), resumed: resumed, total: total}
}

// Add records that a further amount of work is done.
func (m *Meter) Add(work float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += work
}

// Progress returns the state of the work. The time left is 0 until this run has done some.
func (m *Meter) Progress() (p Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.total > 0 {
		p.Done = min((m.resumed+m.done)/m.total, 1)
	}
	if m.done > 0 {
		p.Remaining = Duration(time.Since(m.began).Seconds() * max(m.total-m.resumed-m.done, 0) / m.done)
	}
	return p
}

// WithProgress runs one piece of work that can tell which share of it is done. It adds a forecast
// of the time left, and calls report with both on the caller's goroutine.
func WithProgress(ctx context.Context, report func(Progress), work func(ctx context.Context, progress func(done float64)) error) error {
	m, counted := NewMeter(0, 1), 0.0
	return FanOut(ctx, 1, 1, func(ctx context.Context, _ int) error {
		return work(ctx, func(done float64) {
			m.Add(done - counted)
			counted = done
		})
	}, func() { report(m.Progress()) })
}

// Duration converts seconds. Anything above the longest time.Duration, 292 years, becomes that.
func Duration(seconds float64) time.Duration {
	if nanoseconds := seconds * float64(time.Second); nanoseconds < math.MaxInt64 {
		return time.Duration(nanoseconds)
	}
	return math.MaxInt64
}
