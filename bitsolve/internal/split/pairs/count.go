package pairs

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// MaxColumnSets is the most sets of streamed columns in one count.
const MaxColumnSets = kernel.MaxGroups

// MatrixWidth is the length of a matrix row for so many sets of streamed columns.
func MatrixWidth(columnSets int) int { return kernel.DrainedWidth(columnSets) }

// PaddedWidth is the length that a count spends time on.
func PaddedWidth(columnSets int) int { return kernel.PaddedWidth(columnSets) }

// A Sink takes the results of a count: a matrix for each set of rows in the pool. Each is valid during the call.
type Sink func(slot int, counts []uint32)

// Count streams some placements past the lanes, and counts the pairs that fit.
func (w *Workspace) Count(ctx context.Context, lanes *Lanes, stream Stream, sink Sink) error {
	if err := w.listStream(ctx, lanes, stream); err != nil {
		return err
	}
	w.matrix.Reshape(lanes.matrixRows(), len(stream.Columns))
	w.tests = 0
	t := task{Workspace: w, lanes: lanes, sink: sink, width: MatrixWidth(len(stream.Columns))}
	for _, tree := range lanes.trees {
		if err := t.walk(ctx, tree); err != nil {
			w.matrix = kernel.Matrix{} // the next count needs zeros
			return err
		}
	}
	t.handOver()
	return nil
}

// A task is one call of Count.
type task struct {
	*Workspace
	lanes *Lanes
	sink  Sink
	width int // of a matrix
}

func (t *task) walk(ctx context.Context, tree tree) error {
	planes := t.lanes.colour.planes()
	for _, node := range tree.clusters {
		depth := node.depth()
		stream := &t.path[depth]
		if depth > 0 {
			t.filter(stream, t.path[depth-1], node.tags)
		}
		if node.from == node.to || len(stream.Placements) == 0 {
			continue
		}
		t.tests += int(node.to-node.from) * len(stream.Placements)
		rows := t.streamed.without(node.diagonals)
		for b := node.from; b < node.to; b++ {
			t.kernel.Load(tree.planes[int(b)*planes:][:planes], rows)
			for part := range t.calls(*stream) {
				t.kernel.Count(part, &tree.rows[b], &t.matrix)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (t *task) handOver() {
	const rowsInCall = kernel.MaxCall / kernel.MaxGroups
	rows := len(t.lanes.columns)
	t.counts = buffer.Resized(t.counts[:0], rows*t.width)
	for slot := range t.lanes.pool {
		for row := 0; row < rows; row += rowsInCall {
			t.kernel.Drain(t.counts[row*t.width:min(row+rowsInCall, rows)*t.width], &t.matrix, slot*rows+row)
		}
		t.sink(slot, t.counts)
	}
}

// A Link joins an entry of one matrix to an entry of another.
type Link = kernel.Link

// Narrow stores the low 16 bits of each entry of a matrix, and returns the OR of the entries.
func (w *Workspace) Narrow(lower []uint16, counts []uint32) (all uint32) {
	for from := 0; from < len(counts); from += kernel.MaxCall {
		all |= w.kernel.Narrow(lower[from:], counts[from:min(from+kernel.MaxCall, len(counts))])
	}
	return all
}

// Weigh returns the sum of x[link.X]*(y[link.Y]+z[link.Y]), in 128 bits. Two matrices at once share the
// loads of the links; z may be nil.
func (w *Workspace) Weigh(x []uint32, y, z []uint16, links []Link) (high, low uint64) {
	for part := range w.linkCalls(links) {
		var carry uint64
		low, carry = bits.Add64(low, w.kernel.Weigh(x, y, z, part), 0)
		high += carry
	}
	return high, low
}

// Spread adds factor*(y[link.Y]+z[link.Y]) to each x[link.X]; z may be nil.
func (w *Workspace) Spread(x []uint32, y, z []uint16, links []Link, factor uint32) {
	for part := range w.linkCalls(links) {
		w.kernel.Spread(x, y, z, part, factor)
	}
}

// linkCalls cuts links into parts for one call each. Each link may miss the cache, so these calls are shorter than others.
func (w *Workspace) linkCalls(links []Link) iter.Seq[[]Link] {
	return slices.Chunk(links, 1+w.longestCall/4)
}
