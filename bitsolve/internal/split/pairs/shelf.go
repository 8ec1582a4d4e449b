package pairs

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A Shelf keeps the streamed placements of one Colour, which are copied several times
// faster than they are listed. Any number of workers may use it. Nobody waits: two that
// miss the same rows both list them.
type Shelf struct {
	room   atomic.Int64 // in bytes
	byRows sync.Map     // from a grid.Set to a *shelved
}

// shelved is the placements on one set of rows, in group 0.
type shelved struct {
	placements []kernel.Placement
	ends       []uint32 // ends[s] and ends[s+1] bound those with the columns s
}

func (s *shelved) on(columns grid.Set) []kernel.Placement {
	return s.placements[s.ends[columns]:s.ends[int(columns)+1]]
}

// NewShelf returns one that takes no more once it has so many bytes.
func NewShelf(bytes int64) *Shelf {
	s := new(Shelf)
	s.room.Store(bytes)
	return s
}

// ShelvedBytes is the memory of so many placements on one set of rows.
func (c *Colour) ShelvedBytes(placements float64) int64 {
	const rounding = 1.125 // of the allocator
	return int64(rounding * (8*placements + float64(int(4)<<c.streamed.Width())))
}

// fetch returns the placements on the streamed rows, or nil if there is no shelf or no room.
func (w *Workspace) fetch(c *Colour, shelf *Shelf) *shelved {
	if shelf == nil {
		return nil
	}
	rows := w.streamed.set
	if kept, found := shelf.byRows.Load(rows); found {
		return kept.(*shelved)
	}
	if shelf.room.Load() <= 0 {
		return nil
	}
	all, ends := w.path[1].Placements[:0], make([]uint32, 1<<c.streamed.Width()+1)
	for columns := range len(ends) - 1 {
		if grid.Set(columns).Len() == rows.Len() {
			all = subboard.List(w.streamLister(c), all, grid.Set(columns))
		}
		ends[columns+1] = uint32(len(all))
	}
	w.path[1].Placements = all
	kept, beaten := shelf.byRows.LoadOrStore(rows, &shelved{slices.Clone(all), ends})
	if !beaten {
		shelf.room.Add(-c.ShelvedBytes(float64(len(all))))
	}
	return kept.(*shelved)
}
