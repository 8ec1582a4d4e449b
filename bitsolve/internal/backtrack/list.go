package backtrack

// Listing is the bitmask recursion, applied to a batch of boards at a time.
//
// One board at a time, the processor cannot guess whether a row has another
// free square, and its wrong guesses cost more than the work. Here each step
// writes a child board whether or not it is a dead end, and only then moves the
// write position on by 0 or 1, and likewise the read position. Children follow
// their parents' order, so solutions still come in lexicographic order.

import (
	"iter"
	"math/bits"
	"sync"
)

// maxListN is the largest n that ListParts takes.
const maxListN = 32

// listBatch is how many boards of one depth are held at a time.
const listBatch = 128

// A listNode is a board with its top rows filled, seen from its next row.
type listNode struct {
	cols        uint32 // the columns without a queen
	left, right uint32 // squares attacked along each kind of diagonal
	free        uint32 // squares not yet tried
}

// A listLevel is a batch of boards with the same number of queens. An array for
// each field makes indexing free, and a spare element lets expand read ahead.
type listLevel struct {
	cols, left, right, free [listBatch + 1]uint32
	parent                  [listBatch]uint8 // where each board came from in the level above
}

func (v *listLevel) node(i uint) listNode {
	return listNode{v.cols[i], v.left[i], v.right[i], v.free[i]}
}

func (v *listLevel) set(i uint, n listNode) {
	v.cols[i], v.left[i], v.right[i], v.free[i] = n.cols, n.left, n.right, n.free
}

// A lister visits, in order, the boards that extend a given one to a given depth.
type lister struct {
	levels      [maxListN + 1]listLevel
	top, bottom int // the depths of the given board and of the visited ones
	columns     [maxListN]uint8
	visit       func(columns []uint8, last listNode) bool
}

var listers = sync.Pool{New: func() any { return new(lister) }}

// ListParts divides the solutions for n into parts that may be listed
// concurrently, each in a few milliseconds at most. Parts, and the solutions in
// each, come in lexicographic order. A part reuses the slice that it yields.
// Only solutions whose top queen is in the first topColumns columns are listed.
func ListParts(n, topColumns int) iter.Seq[iter.Seq[[]uint8]] {
	// Larger boards have fewer free squares in their last rows, so a part gets more rows.
	depth := max(0, n-8-n/4-n/16)
	empty := listNode{cols: 1<<n - 1, free: 1<<topColumns - 1}
	return func(yield func(iter.Seq[[]uint8]) bool) {
		extend(nil, empty, depth, func(columns []uint8, last listNode) bool {
			prefix := append([]uint8(nil), columns...)
			return yield(func(yield func([]uint8) bool) {
				extend(prefix, last, n-1, func(columns []uint8, last listNode) bool {
					// One column is left, so the last queen needs no search.
					return yield(append(columns, uint8(bits.TrailingZeros32(last.free))))
				})
			})
		})
	}
}

// extend visits each way to fill the rows from prefix down to depth that leaves
// a free square in the next row, until visit returns false.
func extend(prefix []uint8, start listNode, depth int, visit func(columns []uint8, last listNode) bool) {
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
		read, written = expand(&l.levels[depth+1], &l.levels[depth], read, count)
		if !l.descend(depth+1, written) {
			return false
		}
	}
	return true
}

// expand fills children from the parents at read and after, until either runs out.
func expand(children, parents *listLevel, read, count uint) (nextRead, written uint) {
	_, count = children.cols[0], min(count, listBatch) // spares the loop its nil and bounds checks
	// Kept in a register: through memory, each step would wait for the last one's store.
	untried := parents.free[read]
	for read < count && written < listBatch {
		queen := untried & -untried
		untried ^= queen
		cols, left, right := parents.cols[read]^queen, (parents.left[read]|queen)<<1, (parents.right[read]|queen)>>1
		free := cols &^ (left | right)
		following := parents.free[read+1]
		children.set(written, listNode{cols, left, right, free})
		children.parent[written] = uint8(read)

		// Arithmetic, as the compiler would turn if statements into jumps.
		written += uint(-uint64(free) >> 63)    // 1 if the child has a free square
		exhausted := (int64(untried) - 1) >> 63 // −1 if the parent has none left
		read -= uint(exhausted)
		untried |= following & uint32(exhausted)
	}
	parents.free[read] = untried
	return read, written
}

// trace recovers the queens of a board at the bottom from its ancestors.
func (l *lister) trace(i uint) []uint8 {
	cols := l.levels[l.bottom].cols[i]
	for depth := l.bottom; depth > l.top; depth-- {
		i = uint(l.levels[depth].parent[i])
		above := l.levels[depth-1].cols[i]
		l.columns[depth-1] = uint8(bits.TrailingZeros32(above ^ cols))
		cols = above
	}
	return l.columns[:l.bottom]
}
