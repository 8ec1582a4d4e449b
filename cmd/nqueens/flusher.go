package main

import (
	"sync"
	"time"
)

// flushEvery is the longest that a solution waits in the buffer for company.
const flushEvery = 20 * time.Millisecond

// A flusher gets solutions to the reader while the search for the next goes on. Its lock guards the buffer.
type flusher struct {
	sync.Mutex
	flush func() error
	stop  func() // ends the search if flush fails
	due   bool
}

// flushSoon needs the lock held.
func (f *flusher) flushSoon() {
	if f.due {
		return
	}
	f.due = true
	time.AfterFunc(flushEvery, func() {
		f.Lock()
		defer f.Unlock()
		if f.due = false; f.flush() != nil {
			f.stop()
		}
	})
}
