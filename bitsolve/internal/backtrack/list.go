package backtrack

import (
	"iter"
	"math"
	"math/bits"
	"sync"
)

// A lister visits, in order, the boards that extend a given one to a given depth.
type lister struct {
	levels      [maxN + 1]level
	top, bottom int // the depths of the given board and of the visited ones
	columns     [maxN]uint8
	visit       func(columns []uint8, last node) bool
}

var listers = sync.Pool{New: func() any { return new(lister) }}

// ListParts divides the solutions for n into parts that may be listed
// concurrently, each in a few milliseconds at most. Parts, and the solutions in
// each, come in lexicographic order. A part reuses the slice that it yields.
// Only solutions whose top queen is in the first topColumns columns are listed.
func ListParts(n, topColumns int) iter.Seq[iter.Seq[[]uint8]] {
	// Larger boards have fewer free squares in their last rows, so a part gets more rows.
	depth := max(0, n-8-n/4-n/16)
	empty := node{cols: 1<<n - 1, free: 1<<topColumns - 1}
	return func(yield func(iter.Seq[[]uint8]) bool) {
		extend(nil, empty, depth, func(columns []uint8, last node) bool {
			prefix := append([]uint8(nil), columns...)
			return yield(func(yield func([]uint8) bool) {
				extend(prefix, last, n-1, func(columns []uint8, last node) bool {
					// One column is left, so the last queen needs no search.
					return yield(append(columns, uint8(bits.TrailingZeros64(last.free))))
				})
			})
		})
	}
}

// extend visits each way to fill the rows from prefix down to depth that leaves
// a free square in the next row, until visit returns false.
func extend(prefix []uint8, start node, depth int, visit func(columns []uint8, last node) bool) {
	l := listers.Get().(*lister)
	defer listers.Put(l)
	l.top, l.bottom, l.visit = copy(l.columns[:], prefix), depth, visit
	l.levels[l.top].set(0, start)
	l.descend(l.top, 1)
}

// descend searches below the first count boards of a level.
func (l *lister) descend(depth int, count uint) (more bool) {
	if depth == l.bottom {
		for i := range count {
			if !l.visit(l.trace(i), l.levels[depth].node(i)) {
				return false
			}
		}
		return true
	}
	for read := uint(0); read < count; {
		var written uint
		read, written = expand(&l.levels[depth+1], &l.levels[depth], read, count, math.MaxUint64)
		if !l.descend(depth+1, written) {
			return false
		}
	}
	return true
}

// trace recovers the queens of a board at the bottom from its ancestors.
func (l *lister) trace(i uint) []uint8 {
	cols := l.levels[l.bottom].cols[i]
	for depth := l.bottom; depth > l.top; depth-- {
		i = uint(l.levels[depth].parent[i])
		above := l.levels[depth-1].cols[i]
		l.columns[depth-1] = uint8(bits.TrailingZeros64(above ^ cols))
		cols = above
	}
	return l.columns[:l.bottom]
}
