package symmetric

import (
	"context"
	"math/bits"
)

// A half turn pairs each queen with the one opposite the centre. Measure rows, columns and diagonals by their
// distance from the centre. A pair then takes both rows at some distance x and both columns at some distance y.
// Of one direction it takes the diagonals at x + y, and of the other those at |x − y|. Mirroring the pair keeps
// x and y, and only exchanges the two directions.
//
// So the search folds the board in four: it chooses a y for each x, and leaves open which way each pair is
// mirrored. See the distances of diagonals as the vertices of a graph, and each pair as an edge between its two. A
// vertex can serve one edge in each direction, so it has at most two, and the graph is made of paths and cycles.
// Mirroring one pair of a path or cycle forces all its others. So a graph with k of those stands for 2^k solutions.
//
// Exchanging rows and columns leaves the graph as it is. So of two such images the search takes only that in which
// the row 1 has its queen no further out than the column 1 has.

// A fold is a search of the folded board. Its rows and columns count from 1.
type fold struct {
	pairs   int // that a solution has; an odd board also has a queen in the centre
	overlap int // 1 on an even board, whose lines are half a square nearer to the centre than x and y say
	// columnOf has the y of each x so far.
	columnOf [maxPairs + 1]int
}

const maxPairs = 16

// vertices is a set that has, for each vertex v, both the bits middle ± v. That turns |x − y| into a shift.
type vertices uint64

const middle = 32

// A position says what the pairs in the rows before x have taken.
type position struct {
	x           int
	columns     uint32 // bit y is set while the columns at y are free
	once, twice vertices
}

// halfTurnTasks divides the search by the first few pairs.
func halfTurnTasks(n int) (tasks []task) {
	const rowsFilled = 3
	var divide func(f fold, p position)
	divide = func(f fold, p position) {
		if p.x > min(f.pairs, rowsFilled) {
			tasks = append(tasks, func(ctx context.Context) (uint64, error) { return f.count(ctx, p), ctx.Err() })
			return
		}
		for free := f.free(p); free != 0; free &= free - 1 {
			next := f.place(p, bits.TrailingZeros32(free))
			divide(f, next)
		}
	}
	// The vertex 0 is full from the start, since a pair on a long diagonal attacks itself.
	divide(fold{pairs: n / 2, overlap: 1 - n%2}, position{x: 1, columns: 1<<(n/2+1) - 2, twice: 1 << middle})
	return tasks
}

// free returns the columns in which the next pair may stand.
func (f *fold) free(p position) uint32 {
	free := p.columns &^ uint32(p.twice>>((middle+p.x-f.overlap)&63)|p.twice>>((middle-p.x)&63))
	if p.x < f.columnOf[1] {
		free &^= 1 << 1 // the image of such a board is counted in its place
	}
	return free
}

func (f *fold) place(p position, y int) position {
	f.columnOf[p.x] = y
	edge := vertex(p.x+y-f.overlap) | vertex(p.x-y)
	return position{p.x + 1, p.columns &^ (1 << (y & 31)), p.once | edge, p.twice | p.once&edge}
}

func vertex(v int) vertices { return 1<<((middle+v)&63) | 1<<((middle-v)&63) }

// count returns the solutions that come from filling the remaining rows.
func (f *fold) count(ctx context.Context, p position) (sum uint64) {
	if p.x > f.pairs {
		return f.solutions()
	}
	const uncheckedRows = 9 // which take about a millisecond
	if f.pairs-p.x >= uncheckedRows && ctx.Err() != nil {
		return 0
	}
	for free := f.free(p); free != 0; free &= free - 1 {
		sum += f.count(ctx, f.place(p, bits.TrailingZeros32(free)))
	}
	return sum
}

// solutions returns the number that a full board stands for.
func (f *fold) solutions() uint64 {
	var otherEnd [2 * maxPairs]uint8 // for each end of a path, and 0 for a vertex without an edge
	parts := f.pairs
	for x := 1; x <= f.pairs; x++ {
		far, near := uint8(x+f.columnOf[x]-f.overlap), uint8(max(x-f.columnOf[x], f.columnOf[x]-x))
		first, last := far, near
		if otherEnd[far] != 0 {
			first, parts = otherEnd[far], parts-1
		}
		if otherEnd[near] != 0 && first != near { // an edge that closes a cycle meets the same path twice
			last, parts = otherEnd[near], parts-1
		}
		otherEnd[first], otherEnd[last] = last, first
	}
	if f.pairs > 0 && f.columnOf[f.columnOf[1]] != 1 {
		return 2 << parts // its image was left out
	}
	return 1 << parts
}
