package join

import (
	"context"
	"sync"

	"example.com/nqueens/bitsolve/internal/split/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// MaxNames is the most names in a list.
const MaxNames = 1 << kernel.NameBits

// A Batch is the placements on one set of rows with each of some sets of columns. Those get one name each.
type Batch struct {
	Rows    grid.Set
	Columns []grid.Set
}

// A List is some batches of placements on one sub-board. Their names count up from 0, batch after batch.
type List struct {
	store   *Store
	colour  *Colour
	board   *subboard.Board
	batches []piledBatch
	names   int
	// lengths has the length of each pile, in all batches together. It may be called once those are filled.
	lengths func() []int
}

// A piledBatch has its pile p between ends[p] and ends[p+1]. Bit i of p is set if the words of that
// pile use the diagonal of rank i.
type piledBatch struct {
	Batch
	firstName int
	words     []kernel.Word
	ends      []uint32
}

// NewList returns a list on the rows of some parity. Each of its batches must then be filled.
func (s *Store) NewList(c *Colour, rows grid.Parity, batches []Batch) *List {
	l := &List{store: s, colour: c, board: c.boards[rows]}
	for _, b := range batches {
		l.batches, l.names = append(l.batches, piledBatch{Batch: b, firstName: l.names}), l.names+len(b.Columns)
	}
	l.lengths = sync.OnceValue(func() []int {
		lengths := make([]int, c.piles())
		for _, b := range l.batches {
			for pile := range lengths {
				lengths[pile] += int(b.ends[pile+1] - b.ends[pile])
			}
		}
		return lengths
	})
	return l
}

// Batches is the number of batches, and so of the parts in which the list is filled.
func (l *List) Batches() int { return len(l.batches) }

// Names is the number of names.
func (l *List) Names() int { return l.names }

// FirstName returns the name of the first set of columns in a batch.
func (l *List) FirstName(batch int) int { return l.batches[batch].firstName }

// Bytes is the memory that a filled list takes.
func (l *List) Bytes() (total int64) {
	for _, b := range l.batches {
		total += l.colour.ListBytes(1, float64(cap(b.words))/buffer.Spare)
	}
	return total
}

// Free gives the memory of a list back to its store.
func (l *List) Free() {
	for _, b := range l.batches {
		l.store.words.Put(b.words)
	}
	l.batches = nil
}

// ListBytes bounds the memory of a list with so many batches and placements.
func (c *Colour) ListBytes(batches int, placements float64) int64 {
	return int64(buffer.Spare*wordBytes*placements) + int64(batches+2)*4*int64(c.piles()+2)
}

// Fill lists a batch.
func (l *List) Fill(ctx context.Context, w *Workspace, batch int) error {
	b := &l.batches[batch]
	lister, ends := w.listerFor(l, b.Rows), make([]int, len(b.Columns))
	w.words = w.words[:0]
	for i, columns := range b.Columns {
		w.words = subboard.List(lister, w.words, columns)
		if err := subboard.CheckList(ctx, len(w.words)); err != nil {
			return err
		}
		ends[i] = len(w.words)
	}
	b.words = l.store.words.Get(len(w.words))
	b.deal(w.words, ends, l.colour.piled)
	return nil
}

// deal takes placements as a bit for each diagonal, by rank, and where those of each name end. It sorts
// them into piles by so many of the lowest bits, and puts their names in the place of those.
func (b *piledBatch) deal(listed []kernel.Word, nameEnds []int, piled uint) {
	words, ends := b.words, make([]uint32, 1<<piled+2)
	next, mask := ends[1:], kernel.Word(1)<<piled-1
	for _, diagonals := range listed {
		next[diagonals&mask+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	start := 0
	for i, end := range nameEnds {
		name := kernel.Word(b.firstName + i)
		for _, diagonals := range listed[start:end] {
			place := &next[diagonals&mask]
			words[*place] = diagonals>>(piled&63)<<kernel.NameBits | name
			*place++
		}
		start = end
	}
	b.ends = ends
}
