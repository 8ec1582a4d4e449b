package bitsolve

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
)

var (
	// ErrMemory reports a memory budget that is too small for a count, or, given
	// to CountOptions.Warn, for its full speed.
	ErrMemory = errors.New("not enough memory")

	// ErrWrongCount reports that a check proved a count, or a part of it, wrong.
	ErrWrongCount = errors.New("wrong count")

	errWrongTotal = fmt.Errorf("%w: the total fails the divisibility that symmetry demands", ErrWrongCount)
)

// DefaultMemory returns the budget that counts have unless told otherwise: half of
// the memory of the machine, or of the process's cgroup if that has less.
func DefaultMemory() int64 {
	limit := uint64(0)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := source(); err == nil && (limit == 0 || bytes < limit) {
			limit = bytes
		}
	}
	if limit == 0 {
		return 2 << 30 // a system that does not tell
	}
	return int64(limit / 2)
}

func (r *countRun) memory() int64 {
	if r.Memory == 0 {
		r.Memory = DefaultMemory()
	}
	return r.Memory
}

// newCounter takes the allowed squares of each row, or nil for the open board.
func (r *countRun) newCounter(n int, allowed []uint64) (*split.Counter, error) {
	counter, err := split.NewCounter(split.Config{N: n, Allowed: allowed, Workers: r.Threads, Memory: r.memory()})
	if short, ok := errors.AsType[*split.MemoryError](err); ok {
		return nil, fmt.Errorf("%w: n = %d needs at least %dMiB, and the budget is %s", ErrMemory, n, short.Needed>>20+1, r.budget())
	}
	return counter, err
}

func (r *countRun) budget() string { return humanize.IBytes(uint64(r.memory())) }

func (r *countRun) warnOfEconomy(counter *split.Counter) {
	if workers, smallerPools := counter.Economy(); workers < r.Threads {
		r.Warn(fmt.Errorf("%w for full speed: in %s, parts of the count run on %d of %d threads", ErrMemory, r.budget(), workers, r.Threads))
	} else if smallerPools {
		r.Warn(fmt.Errorf("%w for full speed: in %s, parts of the count pool fewer lists", ErrMemory, r.budget()))
	}
}

// A splitRun counts the records that a tally lacks.
type splitRun struct {
	counter *split.Counter
	work    *meter

	mu   sync.Mutex
	done *tally.Tally
}

func newSplitRun(counter *split.Counter, done *tally.Tally) *splitRun {
	finished, missing := done.Share(counter.Records())
	resumed := totalCost(counter, finished)
	return &splitRun{counter: counter, done: done, work: newMeter(resumed, resumed+totalCost(counter, missing))}
}

func totalCost(counter *split.Counter, records []split.Record) (cost float64) {
	for _, record := range records {
		cost += counter.Cost(record)
	}
	return cost
}

func (s *splitRun) finish(ctx context.Context, workers int, tick func()) error {
	_, missing := s.done.Share(s.counter.Records())
	records := s.counter.Schedule(missing)
	return fanOut(ctx, workers, len(records), func(ctx context.Context, i int) error {
		progress := s.work.part(s.counter.Cost(records[i]))
		subtotal, err := s.counter.Count(ctx, records[i], progress)
		if err != nil {
			return err
		}
		progress(1)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.done.Subtotals[records[i]] = subtotal
		return nil
	}, tick)
}

// splitWhole returns the finished tally of an undivided count of the open board.
func (r *countRun) splitWhole(ctx context.Context, n int) (*tally.Tally, error) {
	if r.Checkpoint != "" {
		return r.resume(ctx, n, tally.Whole())
	}
	counter, err := r.newCounter(n, nil)
	if err != nil {
		return nil, err
	}
	r.warnOfEconomy(counter)
	run := newSplitRun(counter, tally.New(n, tally.Whole()))
	return run.done, run.finish(ctx, r.Threads, func() { r.Progress(run.work.progress()) })
}

func wholeTotal(done *tally.Tally) (*big.Int, error) {
	total, whole := done.Total()
	if !whole {
		return nil, errWrongTotal
	}
	return total, nil
}
