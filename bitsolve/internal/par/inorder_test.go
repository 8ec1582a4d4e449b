package par

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"
)

func TestInOrderYieldsUpToTheFirstError(t *testing.T) {
	failure := errors.New("task 40 failed")
	for _, workers := range []int{1, 2, 7} {
		var running atomic.Int32
		busy := make([]atomic.Bool, workers)
		next, last := 0, error(nil)
		for value, err := range InOrder(t.Context(), workers, func(_ context.Context, worker, i int) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			if busy[worker].Swap(true) {
				t.Errorf("worker %d has two tasks", worker)
			}
			defer busy[worker].Store(false)
			if time.Sleep(time.Duration(i%3) * 200 * time.Microsecond); i >= 40 {
				return i, failure
			}
			return i, nil
		}) {
			if value != next {
				t.Errorf("%d workers: got %d, want %d", workers, value, next)
			}
			next, last = next+1, err
		}
		if next != 41 || !errors.Is(last, failure) || running.Load() != 0 {
			t.Errorf("%d workers: %d values, ending with %v, and %d tasks still run", workers, next, last, running.Load())
		}
	}
}

func TestInOrderEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range InOrder(ctx, 3, func(context.Context, int, int) (int, error) { return 0, nil }) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("got %v", last)
	}
}
