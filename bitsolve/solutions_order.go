package bitsolve

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/nqueens/bitsolve/internal/limits"
)

// These bound the solutions that wait for a slow reader to about 16 MiB.
const (
	maxListWorkers = 64      // more than one reader can keep up with
	maxPartsAhead  = 256     // parts begun but not yet read
	chunksPerPart  = 3       // chunks that a part may finish before it is read
	chunkBytes     = 1 << 14 // at one byte a queen
)

func listWorkerCount(threads int) (int, error) {
	workers, err := limits.Workers(threads)
	return min(workers, maxListWorkers), err
}

// A part is a run of consecutive solutions, at one byte a queen. It never goes
// long without yielding or ending.
type part = iter.Seq[[]uint8]

// A division submits the parts of a list, in order, until submit returns false.
type division func(ctx context.Context, submit func(part) bool) error

// filter leaves out solutions while they are still with the workers.
func (divide division) filter(keep func([]uint8) bool) division {
	return func(ctx context.Context, submit func(part) bool) error {
		return divide(ctx, func(all part) bool {
			return submit(func(yield func([]uint8) bool) {
				all(func(columns []uint8) bool { return !keep(columns) || yield(columns) })
			})
		})
	}
}

// A chunk holds consecutive solutions, end to end.
type chunk struct {
	count   int // not implied by the length, as a solution may have no open rows
	columns []uint8
}

var spareChunks = sync.Pool{New: func() any { return &chunk{columns: make([]uint8, 0, chunkBytes)} }}

// A job is a part on its way through a worker to the reader.
type job struct {
	part   part
	chunks chan *chunk
}

// inOrder lists the parts on several workers, and yields their solutions, each
// of the given width, in the order of the parts. It returns nil only at the end
// of the list or when yield returns false, and leaves no goroutine behind.
func (divide division) inOrder(ctx context.Context, workers, width int, yield func([]uint8) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	var group errgroup.Group
	defer func() {
		cancel()
		_ = group.Wait() // the only error is the division's, which is returned below if it matters
	}()

	toRead, toRun := make(chan job, maxPartsAhead), make(chan job, maxPartsAhead)
	group.Go(func() error {
		defer close(toRun)
		defer close(toRead)
		return divide(ctx, func(p part) bool {
			j := job{p, make(chan *chunk, chunksPerPart)}
			return send(ctx, toRun, j) && send(ctx, toRead, j)
		})
	})
	for range workers {
		group.Go(func() error {
			for j := range toRun {
				j.run(ctx)
			}
			return nil
		})
	}

	for j := range toRead {
		for c := range j.chunks {
			for i := range c.count {
				// Checked each time: after a cancellation, parts may have gaps.
				if err := ctx.Err(); err != nil {
					return err
				}
				if !yield(c.columns[i*width:][:width]) {
					return nil
				}
			}
			c.count, c.columns = 0, c.columns[:0]
			spareChunks.Put(c)
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (j job) run(ctx context.Context) {
	defer close(j.chunks)
	if ctx.Err() != nil {
		return
	}
	var c *chunk
	for columns := range j.part {
		if c == nil {
			c = spareChunks.Get().(*chunk)
		}
		c.count++
		c.columns = append(c.columns, columns...)
		if len(c.columns)+len(columns) > chunkBytes {
			if !send(ctx, j.chunks, c) {
				return
			}
			c = nil
		}
	}
	if c != nil {
		send(ctx, j.chunks, c)
	}
}

// send reports whether value was sent before ctx ended.
func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
