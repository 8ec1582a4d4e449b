package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// laneBlocks is the placements of one colour and one panel on a pool of sets of
// even rows, bit-sliced into blocks. The matrix of the pool's set i starts at
// i times the size of the layout.
type laneBlocks struct {
	clusters []cluster
	blocks   []block
}

type block struct {
	planes []kernel.Vector
	rows   []uint32 // in the matrix, for each granule of lanes
}

func (l *laneBlocks) bytes() int64 {
	if len(l.blocks) == 0 {
		return 0
	}
	const headers = 48
	return int64(len(l.blocks)) * int64(headers+len(l.blocks[0].planes)*kernel.Lanes/8+4*len(l.blocks[0].rows))
}

// A lane is a placement on its way into a block.
type lane struct {
	diagonals uint64
	row       uint32 // in the matrix
}

func (w *workspace) buildLanes(ctx context.Context, c *colourPlan, l *layout, p *panel, pool []Set) (*laneBlocks, error) {
	lanes := w.lanes[:0]
	next := make([]int, len(l.rowOf))
	for i, rows := range pool {
		found, err := w.list(ctx, c.boards[even], rows)
		if err != nil {
			return nil, err
		}
		sizes := make([]int, len(l.rowOf))
		for _, x := range found {
			sizes[x.columns()]++
		}
		end := len(lanes)
		for set := range next {
			next[set] = -1
		}
		for _, set := range p.laneSets {
			next[set] = end
			end += sizes[set]
		}
		lanes = extended(lanes, end)
		for j, x := range found {
			if j%stepsBetweenChecks == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if set := x.columns(); next[set] >= 0 {
				lanes[next[set]] = lane{x.diagonals, uint32(i*l.size) + l.rowOf[set]}
				next[set]++
			}
		}
	}
	w.lanes = lanes
	return w.cluster(ctx, c, lanes)
}

// newBlock bit-slices lanes, of which those with padding diagonals are unused.
// Each granule of them must share a matrix row.
func newBlock(n side, lanes *[kernel.Lanes]lane, granule int) block {
	b := block{make([]kernel.Vector, n.livePlane()+1), make([]uint32, kernel.Lanes/granule)}
	if granule == 1 {
		// Neighbours tend to fit together, and the sieve is fastest with one fit a word.
		dealt := new([kernel.Lanes]lane)
		for i, l := range lanes {
			dealt[i%8*64+i/8] = l
		}
		lanes = dealt
	}
	for i := range b.rows {
		b.rows[i] = lanes[i*granule].row
	}
	for word := range len(kernel.Vector{}) {
		var free [64]uint64
		var live uint64
		for i, l := range lanes[64*word:][:64] {
			free[i] = ^l.diagonals
			live |= uint64(count(l.diagonals != kernel.PaddingDiagonals)) << i
		}
		transpose(&free)
		for diagonal := range n.livePlane() {
			b.planes[diagonal][word] = free[diagonal]
		}
		b.planes[n.livePlane()][word] = live
	}
	return b
}

// transpose mirrors a 64×64 bit matrix, by swapping ever smaller corners.
func transpose(m *[64]uint64) {
	for size, low := uint(32), uint64(1)<<32-1; size > 0; size, low = size/2, low^low<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			upper, lower := &m[i], &m[(i+size)&63]
			difference := (*upper>>(size&63) ^ *lower) & low
			*upper ^= difference << (size & 63)
			*lower ^= difference
		}
	}
}
