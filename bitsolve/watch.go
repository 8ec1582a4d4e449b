package bitsolve

import (
	"sync/atomic"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/cover"
)

// A Watch shows any goroutine how far a long search for one solution has come, also after that
// has been stopped. Its zero value is ready for use, by one search at a time.
type Watch struct{ latest atomic.Pointer[SearchStatus] }

// A SearchStatus is a moment in a search.
type SearchStatus struct {
	// Proven of the Queens that were left to place are known to be part of the answer. For the first
	// solution they are those of the top rows.
	Proven, Queens int
	// Trying is the square that is being tried for the next.
	Trying board.Square
}

// Status reports false if the search has had nothing to tell, as a short one may not.
func (w *Watch) Status() (status SearchStatus, known bool) {
	if latest := w.latest.Load(); latest != nil {
		return *latest, true
	}
	return SearchStatus{}, false
}

// follow takes the open rows and columns.
func (w *Watch) follow(rows, cols []int) cover.Watch {
	if w == nil {
		return nil
	}
	w.latest.Store(nil)
	return func(proven int, row, col uint8) {
		w.latest.Store(&SearchStatus{proven, len(rows), board.Square{Row: rows[row], Col: cols[col]}})
	}
}
