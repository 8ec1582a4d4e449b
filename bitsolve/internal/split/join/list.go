package join

import (
	"context"
	"math/bits"
	"sync"

	"example.com/nqueens/bitsolve/internal/buffer"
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
	// lengths has at 2^i + p the length of all piles whose numbers have p as their lowest i bits, in all
	// batches together. It may be called once those are filled.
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

// NewList returns a list on the rows of some parity. Each of its batches must then be filled. They may
// have at most MaxNames sets of columns together.
func (s *Store) NewList(c *Colour, rows grid.Parity, batches []Batch) *List {
	l := &List{store: s, colour: c, board: c.boards[rows]}
	for _, b := range batches {
		l.batches, l.names = append(l.batches, piledBatch{Batch: b, firstName: l.names}), l.names+len(b.Columns)
	}
	if l.names > MaxNames {
		panic("join: a name would spill into the diagonals of its word")
	}
	l.lengths = sync.OnceValue(l.addUpPiles)
	return l
}

func (l *List) addUpPiles() []int {
	piles := l.colour.piles()
	lengths := make([]int, 2*piles)
	for _, b := range l.batches {
		for pile := range piles {
			lengths[piles+pile] += int(b.ends[pile+1] - b.ends[pile])
		}
	}
	for size := piles / 2; size > 0; size /= 2 {
		for low := range size {
			lengths[size+low] = lengths[2*size+low] + lengths[3*size+low]
		}
	}
	return lengths
}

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
	return int64(buffer.Spare*wordBytes*placements) + int64(batches+4)*4*int64(c.piles()+2)
}

// Fill lists a batch. The shelf may be nil. Filling a batch again does no harm.
func (l *List) Fill(ctx context.Context, w *Workspace, batch int, shelf *subboard.Shelf) error {
	b := &l.batches[batch]
	prepared := func() *subboard.Lister { return w.listerFor(l, b.Rows) }
	shelved, byName, length := shelf.Fetch(l.board, b.Rows, prepared), make([][]uint64, len(b.Columns)), 0
	listed, ends := w.listed[:0], make([]int, len(b.Columns))
	for i, columns := range b.Columns {
		if shelved != nil {
			byName[i] = shelved.On(columns)
			length += len(byName[i])
		} else {
			listed = subboard.List(prepared(), listed, columns)
			ends[i], length = len(listed), len(listed)
		}
		if err := subboard.CheckList(ctx, length); err != nil {
			return err
		}
	}
	for i, start := 0, 0; shelved == nil && i < len(ends); i++ {
		byName[i], start = listed[start:ends[i]], ends[i]
	}
	if w.listed = listed; b.words == nil {
		b.words = l.store.words.Get(length)
	}
	b.deal(byName, l.colour.piled)
	return nil
}

// deal takes the placements of each name, as a bit for each diagonal by its rank. It sorts them into piles
// by so many of the lowest bits, and puts their names in the place of those.
func (b *piledBatch) deal(byName [][]uint64, piled uint) {
	b.ends = make([]uint32, 1<<piled+2)
	next := b.ends[1:]
	for _, placements := range byName {
		countPiles(next[1:], placements)
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	for i, placements := range byName {
		dealWords(b.words, next[:1<<piled], placements, kernel.Word(b.firstName+i))
	}
}

// countPiles adds to the size of each pile, of which there is a power of two. Like dealWords, it is kept apart
// so that its variables fit the registers.
//
//go:noinline
func countPiles(sizes []uint32, placements []uint64) {
	mask := uint64(len(sizes) - 1)
	for _, diagonals := range placements {
		sizes[diagonals&mask]++
	}
}

// dealWords takes the next free place of each pile.
//
//go:noinline
func dealWords(words []kernel.Word, next []uint32, placements []uint64, name kernel.Word) {
	mask := uint64(len(next) - 1)
	shift := kernel.NameBits - bits.Len64(mask)
	for _, diagonals := range placements {
		pile := diagonals & mask
		place := next[pile]
		next[pile], words[place] = place+1, kernel.Word((diagonals^pile)<<(shift&63))|name
	}
}
