package par

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

func TestProgressAfterAResume(t *testing.T) {
	m := NewMeter(60, 100)
	if p := m.Progress(); p != (Progress{Done: 0.6}) {
		t.Errorf("before any work: %+v", p)
	}
	m.began = time.Now().Add(-time.Hour)
	m.Add(4)
	m.Add(6)
	if p := m.Progress(); p.Done != 0.7 || p.Remaining.Round(time.Hour) != 3*time.Hour {
		t.Errorf("after a quarter of the rest in an hour: %+v", p)
	}
}

func TestNoWorkerOutlivesATickThatDoesNotReturn(t *testing.T) {
	for name, tick := range map[string]func(){"panic": func() { panic("in the caller") }, "exit": runtime.Goexit} {
		var running atomic.Int64
		left := make(chan int64)
		go func() {
			defer func() {
				_ = recover()
				left <- running.Load()
			}()
			_ = FanOut(t.Context(), 3, 9, func(ctx context.Context, _ int) error {
				running.Add(1)
				defer running.Add(-1)
				<-ctx.Done()
				time.Sleep(time.Millisecond)
				return ctx.Err()
			}, tick)
		}()
		if workers := <-left; workers != 0 {
			t.Errorf("%s: %d workers still run", name, workers)
		}
	}
}
