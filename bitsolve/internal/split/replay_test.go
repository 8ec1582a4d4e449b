package split

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// replay does a job on one goroutine, and replays the time of each task on the job's
// workers, under the real schedule. Whatever holds the queue's lock stops the clock for
// all of them. It returns the sum of the times, and when the last worker would finish.
func replay(ctx context.Context, job flow.Job) (work, end time.Duration, err error) {
	type event struct {
		at     time.Duration
		finish func()
	}
	var running []event // the latest first
	start := func(took time.Duration, finish func()) {
		work += took
		i, _ := slices.BinarySearchFunc(running, end+took, func(e event, at time.Duration) int { return cmp.Compare(at, e.at) })
		running = slices.Insert(running, i, event{end + took, finish})
	}
	next, stop := iter.Pull(job.Steps)
	defer stop()
	for schedule := flow.NewSchedule(job.Workers, job.Budget); !schedule.Finished() && err == nil; {
		if len(running) < job.Workers {
			if schedule.AskForStep() {
				var step *flow.Step
				start(timed(func() { step, _ = next() }), func() { schedule.Add(step) })
				continue
			}
			if task, ok := schedule.Take(); ok {
				start(timed(func() { err = task.Do(ctx, 0) }), func() { schedule.Finish(task) })
				continue
			}
		}
		first := running[len(running)-1]
		running = running[:len(running)-1]
		locked := timed(first.finish)
		work, end = work+locked, max(end, first.at)+locked
	}
	return work, end, err
}

func TestReplayWaitsForNeeds(t *testing.T) {
	sleep := func(context.Context, int, int) error { time.Sleep(time.Millisecond); return nil }
	work, end, err := replay(t.Context(), flow.Job{Workers: 8, Steps: func(yield func(*flow.Step) bool) {
		first := &flow.Step{Do: sleep}
		_ = yield(first) && yield(&flow.Step{Needs: []*flow.Step{first}, Parts: func() int { return 9 }, Do: sleep})
	}})
	if err != nil || end < 3*time.Millisecond || end >= work {
		t.Errorf("three rounds of ten tasks end after %v of %v: %v", end, work, err)
	}
}

// Each of these does a whole count on one thread.
func BenchmarkReplay(b *testing.B) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(16 << 30))
	for _, size := range []struct{ n, workers int }{{20, 64}, {21, 64}, {22, 192}, {23, 192}} {
		b.Run(fmt.Sprintf("n=%d/workers=%d", size.n, size.workers), func(b *testing.B) {
			for b.Loop() {
				var c *Counter
				var job flow.Job
				thirds := new(big.Int)
				setUp := timed(func() {
					c = newTestCounter(b, Config{N: size.n, Workers: size.workers, Memory: 8<<30 + int64(size.workers)*128<<20})
					job = c.Count(c.Records(), func(float64) {}, func(_ grid.Record, subtotal *big.Int) error {
						thirds.Add(thirds, subtotal)
						return nil
					})
				})
				work, end, err := replay(b.Context(), job)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(setUp+work)/float64(setUp+end), "speed-up")
				b.Logf("%v solutions; set-up %v, work %v, replayed in %v", thirds.Div(thirds, big.NewInt(grid.Thirds)), setUp, work, end)
			}
		})
	}
}
