package subboard

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A Shelf keeps the placements on sets of rows of one Board, which are copied several times faster than they
// are listed. They must all be listed with the same codes for the same squares. Any number of workers may
// use it. Nobody waits: two that miss the same rows both list them.
type Shelf struct {
	room   atomic.Int64 // in bytes
	byRows sync.Map     // from a grid.Set to a *Shelved
}

// Shelved is the placements on one set of rows.
type Shelved struct {
	codes []uint64
	ends  []uint32 // ends[s] and ends[s+1] bound those with the columns s
}

// On returns the codes of the placements on exactly these columns. They must not be changed.
func (s *Shelved) On(columns grid.Set) []uint64 {
	return s.codes[s.ends[columns]:s.ends[int(columns)+1]]
}

// Append appends those codes to a list, as List would.
func Append[Code ~uint64](found []Code, s *Shelved, columns grid.Set) []Code {
	codes, length := s.On(columns), len(found)
	found = buffer.Resized(found, length+len(codes))
	copy(plainCodes(found[length:]), codes)
	return found
}

// NewShelf returns one that takes no more once it has so many bytes.
func NewShelf(bytes int64) *Shelf {
	s := new(Shelf)
	s.room.Store(bytes)
	return s
}

// ShelvedBytes is the memory of so many placements on one set of rows.
func (b *Board) ShelvedBytes(placements float64) int64 {
	const rounding = 1.125 // of the allocator
	return int64(rounding * (8*placements + float64(int(4)<<b.Width())))
}

// Fetch returns the placements on some rows, or nil if the shelf is nil or has no room for them. If it must
// list them, it calls prepared for a lister that is ready to.
func (s *Shelf) Fetch(b *Board, rows grid.Set, prepared func() *Lister) *Shelved {
	if s == nil {
		return nil
	}
	if kept, found := s.byRows.Load(rows); found {
		return kept.(*Shelved)
	}
	if s.room.Load() <= 0 {
		return nil
	}
	l, ends := prepared(), make([]uint32, 1<<b.Width()+1)
	l.all = l.all[:0]
	for columns := range len(ends) - 1 {
		if grid.Set(columns).Len() == rows.Len() {
			l.all = List(l, l.all, grid.Set(columns))
		}
		ends[columns+1] = uint32(len(l.all))
	}
	kept, beaten := s.byRows.LoadOrStore(rows, &Shelved{slices.Clone(l.all), ends})
	if !beaten {
		s.room.Add(-b.ShelvedBytes(float64(len(l.all))))
	}
	return kept.(*Shelved)
}
