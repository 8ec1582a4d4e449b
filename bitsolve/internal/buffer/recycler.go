package buffer

import (
	"math/bits"
	"sync"
)

// A Recycler hands out slices, and takes them back for the next who wants about that length. Fresh memory
// must be cleared, and the system takes longer to provide it than most steps take to fill it. The garbage
// collector frees the slices that nobody takes. Any number of goroutines may use a Recycler.
type Recycler[T any] struct{ byCapacity sync.Map }

// Capacity returns that of a slice from a Recycler. It is at most a sixteenth more than the length.
func Capacity(length int) int {
	step := 1 << max(bits.Len(uint(length))-5, 0)
	return (length + step - 1) &^ (step - 1)
}

func (r *Recycler[T]) pool(capacity int) *sync.Pool {
	pool, found := r.byCapacity.Load(capacity)
	if !found {
		pool, _ = r.byCapacity.LoadOrStore(capacity, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}

// Get returns a slice whose elements have any value. One that is used again may have up to Spare times the
// capacity that is needed.
func (r *Recycler[T]) Get(length int) []T {
	for capacity := Capacity(length); float64(capacity) <= Spare*float64(length); capacity = Capacity(capacity + 1) {
		if s, found := r.pool(capacity).Get().(*[]T); found {
			return (*s)[:length]
		}
	}
	return New[T](Capacity(length))[:length]
}

// Put takes back a slice that Get has returned, or nil. Nobody may use it after that.
func (r *Recycler[T]) Put(s []T) {
	if s != nil {
		r.pool(cap(s)).Put(&s)
	}
}
