package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// A Score says how fast a machine counts. It is a fixed amount of work, the pass, divided by its time.
//
// Each thread does passes of its own. A single count that was short enough for the slowest machine could not keep
// hundreds of threads busy, whereas a long one does, and it is long counts that the score should predict.
type Score struct {
	Points  int     `json:"score"`
	Version int     `json:"score_version"`
	Threads int     `json:"score_threads"` // that worked for it
	Kernel  string  `json:"score_kernel"`
	Seconds float64 `json:"score_seconds"` // for which it was measured
}

func (s Score) String() string {
	return fmt.Sprintf("score v%d: %d (%s, split engine, %s kernel, for %s)",
		s.Version, s.Points, english.Plural(s.Threads, "thread", ""), s.Kernel, words.Seconds(s.Seconds))
}

// Scores of one version can be compared between releases, since the meaning of a record is frozen. A change to any of
// these constants, or to the records of the pass, needs a new version.
const (
	scoreVersion = 1
	// pointsPerPass is the score of one pass a second. It gives a fast core about a thousand points.
	pointsPerPass = 100
	passN         = 22
	passMemory    = 128 << 20 // for each thread, which is enough for full speed
)

// passRecords has a record that is streamed and one that is joined. Their subtotals only check the work. They are from a
// whole count that gave the published total.
var passRecords = [...]struct {
	a, c     int
	subtotal string
}{{171, 295, "7959399616"}, {99, 147, "234414700"}}

// ErrNoScore reports that time or memory was too short for a score.
var ErrNoScore = errors.New("no score")

// ScoreTime returns how long the score takes after a climb with some budget: a little under a quarter of that or a
// second, whichever is longer. More than a quarter of a minute would make it no steadier.
func ScoreTime(budget time.Duration) time.Duration {
	const toStop = 100 * time.Millisecond
	return min(max(budget/4, time.Second), 15*time.Second) - toStop
}

// MeasureScore does passes for some time, or until the deadline of ctx. Of the options it takes the kernel, and as many
// of the threads as there are CPUs and memory for.
func MeasureScore(ctx context.Context, opts bitsolve.CountOptions, duration time.Duration) (Score, error) {
	cpus, memory := runtime.GOMAXPROCS(0), cmp.Or(opts.Memory, bitsolve.DefaultMemory())
	threads := int(min(int64(cmp.Or(opts.Threads, cpus)), int64(cpus), memory/passMemory))
	if threads == 0 {
		return Score{}, fmt.Errorf("%w: it needs %s of memory", ErrNoScore, humanize.IBytes(passMemory))
	}
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	runtime.GC() // or the remains of the climb would decide when the first collection comes
	score, err := scoreOf(ctx, threads, func(ctx context.Context) error { return countPass(ctx, opts.Kernel) })
	score.Kernel = cmp.Or(opts.Kernel, bitsolve.Kernel())
	return score, err
}

func countPass(ctx context.Context, kernel string) error {
	for _, r := range passRecords {
		subtotal, err := bitsolve.CountRecord(ctx, passN, r.a, r.c, bitsolve.CountOptions{Kernel: kernel, Threads: 1, Memory: passMemory})
		if err != nil {
			return err
		}
		if subtotal.String() != r.subtotal {
			return fmt.Errorf("%w: record %d %d of n = %d gave %s, not %s", bitsolve.ErrWrongCount, r.a, r.c, passN, subtotal, r.subtotal)
		}
	}
	return nil
}

// scoreOf repeats a pass on some threads until the deadline of ctx. All work until then, so that every pass that
// counts has run beside the others.
func scoreOf(ctx context.Context, threads int, pass func(context.Context) error) (Score, error) {
	group, ctx := errgroup.WithContext(ctx)
	timelines := make([]timeline, threads)
	began := time.Now()
	for thread := range timelines {
		group.Go(func() error {
			for {
				if err := cmp.Or(pass(ctx), ctx.Err()); err != nil {
					return err
				}
				timelines[thread] = append(timelines[thread], time.Since(began))
			}
		})
	}
	if err := group.Wait(); !errors.Is(err, context.DeadlineExceeded) {
		return Score{}, err
	}
	rate := bestRate(timelines)
	if rate == 0 {
		return Score{}, fmt.Errorf("%w: there was no time to finish its work once", ErrNoScore)
	}
	return Score{Points: int(math.Round(pointsPerPass * rate)), Version: scoreVersion, Threads: threads, Seconds: time.Since(began).Seconds()}, nil
}

// A timeline has the moments at which one thread finished its passes.
type timeline []time.Duration

// bestRate returns the passes a second of all threads together, at the moment when that was highest, or 0 if a thread
// has finished none. Other work on the machine only ever slows a pass down, so the best moment is steadier than
// the mean. It is one moment for all threads, as each may have had its best pass on the only fast core.
func bestRate(timelines []timeline) (best float64) {
	for moment := time.Duration(0); ; moment += 10 * time.Millisecond {
		var rate float64
		for _, ends := range timelines {
			i, _ := slices.BinarySearch(ends, moment)
			if i == len(ends) {
				return best
			}
			took := ends[i]
			if i > 0 {
				took -= ends[i-1]
			}
			rate += 1 / took.Seconds()
		}
		best = max(best, rate)
	}
}
