package reach

import (
	"context"
	"math"
	"time"

	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// A Speedup is the time of one size on some number of threads.
type Speedup struct {
	Timing
	Threads    int     `json:"threads"`
	Factor     float64 `json:"speedup"`    // the time on one thread divided by this one
	Efficiency float64 `json:"efficiency"` // Factor divided by Threads
}

// A run that is shorter than steadySeconds is done again, up to mostRuns times in all, and the fastest counts.
const steadySeconds, mostRuns = 1.0, 5

// LargestOnOneThread climbs on one thread, and returns the largest size that fits the budget. Its N is 0 if none does.
func LargestOnOneThread(ctx context.Context, env *stream.Env, opts Options) (Timing, error) {
	opts.Count.Threads = 1
	result, err := Climb(ctx, env, opts, func(Timing) error { return nil })
	return result.Largest, err
}

// Scale times one size on 1, 2, 4 and so on threads, and last on those of the options, and calls finished for each.
// The size may come with its time on one thread, which saves a long run. The budget does not apply.
func Scale(ctx context.Context, env *stream.Env, opts Options, size Timing, finished func(Speedup) error) error {
	var alone float64
	for _, threads := range threadCounts(opts.Count.Threads) {
		opts.Count.Threads = threads
		fastest := Timing{N: size.N, Seconds: math.Inf(1)}
		runs, spent := 0, 0.0
		if threads == 1 && size.Seconds > 0 {
			fastest.Count, fastest.Seconds, runs, spent = size.Count, size.Seconds, 1, size.Seconds
		}
		for ; runs < mostRuns && spent < steadySeconds; runs++ {
			run, err := opts.task().attempt(ctx, env, size.N, time.Duration(math.MaxInt64))
			if err != nil {
				return err
			}
			if spent += run.Seconds; run.Seconds < fastest.Seconds {
				fastest = run
			}
		}
		if threads == 1 {
			alone = fastest.Seconds
		}
		factor := alone / fastest.Seconds
		if err := finished(Speedup{fastest, threads, factor, factor / float64(threads)}); err != nil {
			return err
		}
	}
	return nil
}

func threadCounts(most int) (counts []int) {
	for threads := 1; threads < most; threads *= 2 {
		counts = append(counts, threads)
	}
	return append(counts, most)
}
