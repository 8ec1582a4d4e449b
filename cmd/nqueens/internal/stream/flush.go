package stream

import (
	"cmp"
	"context"
	"iter"
	"sync"
	"time"
)

// A Search yields solutions until there are no more, or until its context ends.
type Search[T any] func(context.Context) iter.Seq2[T, error]

// A Buffer writes solutions through a buffer. Once a write has failed, Close returns that error.
type Buffer[T any] interface {
	Write(T) error
	Flush() error
	Close() error
}

// flushDelay is the longest that a solution waits in the buffer.
const flushDelay = 20 * time.Millisecond

// WriteAsFound writes the solutions of a search, up to limit of them unless that is 0, and closes the buffer.
//
// Solutions may come by the million or hours apart. Flushing after each would be slow, and waiting for a
// full buffer would hide them from the reader. So a timer flushes, and ends the search if that fails.
func WriteAsFound[T any](ctx context.Context, buffer Buffer[T], limit int, search Search[T]) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var (
		lock     sync.Mutex // guards buffer and flushDue
		flushDue bool
	)
	flush := func() {
		lock.Lock()
		defer lock.Unlock()
		if flushDue && buffer.Flush() != nil {
			stop()
		}
		flushDue = false
	}
	written := 0
	var searchErr error
	for solution, err := range search(ctx) {
		if searchErr = err; err != nil {
			break
		}
		lock.Lock()
		if err = buffer.Write(solution); !flushDue {
			flushDue = true
			time.AfterFunc(flushDelay, flush)
		}
		lock.Unlock()
		if written++; err != nil || written == limit {
			break
		}
	}
	if written == 0 && searchErr != nil {
		return searchErr // closing would write an empty JSON array or sheet, which looks like an answer
	}
	lock.Lock()
	defer lock.Unlock()
	flushDue = false
	return cmp.Or(buffer.Close(), searchErr)
}
