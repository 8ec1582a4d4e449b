package pairs

import (
	"math"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// ListedBytes is the memory of so many lanes between the two rounds of a Builder.
func ListedBytes(lanes float64) int64 { return int64(10.1 * lanes) }

// LanesBytes is the memory of so many finished lanes: a bit in each plane, a matrix
// row, and a share of a cluster.
func (c *Colour) LanesBytes(lanes float64) int64 {
	return int64((lanes + kernel.Lanes) * (float64(c.planes())/8 + 2.1))
}

// A Load is the largest work that a Workspace will be given, in each of its buffers.
type Load struct{ matrix, counts, stream, lister, batch, tree float64 }

// Include adds lanes with so many sets of rows and of columns, and placements on each two, and a stream with
// so many sets of columns and placements on each.
func (l *Load) Include(c *Colour, pool, laneColumns int, perRow float64, columnSets int, perSet float64) {
	const unevenTrees, unevenStreams = 3, 1.5
	matrixRows := pool * laneColumns
	lanes := float64(matrixRows) * perRow
	l.matrix = max(l.matrix, float64(matrixRows*PaddedWidth(columnSets)))
	l.counts = max(l.counts, float64(laneColumns*MatrixWidth(columnSets)))
	l.stream = max(l.stream, unevenStreams*float64(columnSets)*perSet)
	l.lister = max(l.lister, c.streamed.ListerBytes(c.format.queens))
	l.batch = max(l.batch, min(lanes, unevenStreams*(batchLanes+perRow)))
	l.tree = max(l.tree, min(lanes, math.Ldexp(unevenTrees*lanes, -dealersFor(lanes))))
}

// WorkspaceBytes bounds the memory of a Workspace.
func (l *Load) WorkspaceBytes() int64 {
	const (
		kernelBytes = 208 << 10
		// Each depth of the path has room for all of the one above, and keeps about 0.6.
		pathCopies = 4
	)
	return kernelBytes + int64(buffer.Spare*(5*l.matrix+4*l.counts+8*pathCopies*l.stream+l.lister+8*l.batch+16*l.tree))
}
