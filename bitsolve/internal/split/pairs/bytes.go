package pairs

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// ListedBytes is the memory of so many lanes between the two rounds of a Builder.
func ListedBytes(lanes float64) int64 { return int64(10.1 * lanes) }

// LanesBytes is the memory of so many finished lanes: a bit in each plane, a matrix
// row, and a share of a cluster.
func (c *Colour) LanesBytes(lanes float64) int64 {
	return int64((lanes + kernel.Lanes) * (float64(c.streamed.planes())/8 + 2.1))
}

// A Load is the largest work that a Workspace will be given, in each of its buffers.
type Load struct{ matrix, counts, stream, lister, batch, tree float64 }

// Include adds lanes with so many sets of rows and of columns, and placements on each two, and a stream with
// so many sets of columns and placements on each.
func (l *Load) Include(c *Colour, pool, laneColumns int, perRow float64, columnSets int, perSet float64) {
	const unevenTrees, unevenStreams = 3, 1.5
	matrixRows := pool * laneColumns
	lanes := float64(matrixRows) * perRow
	half := 1.0 // bounds the placements on half of the rows
	for i := range c.format.tables {
		half *= float64(max(c.streamed.width()-2*i, 1))
	}
	l.matrix = max(l.matrix, float64(matrixRows*PaddedWidth(columnSets)))
	l.counts = max(l.counts, float64(laneColumns*MatrixWidth(columnSets)))
	l.stream = max(l.stream, unevenStreams*float64(columnSets)*perSet)
	l.lister = max(l.lister, 16*half+math.Ldexp(4, c.streamed.width()+1))
	l.batch = max(l.batch, min(lanes, unevenStreams*(batchLanes+perRow)))
	l.tree = max(l.tree, min(lanes, math.Ldexp(unevenTrees*lanes, -dealersFor(lanes))))
}

// WorkspaceBytes bounds the memory of a Workspace.
func (l *Load) WorkspaceBytes() int64 {
	const (
		kernelBytes = 264 << 10 // with the ends of piles
		// Each depth of the path has room for all of the one above, and keeps about 0.6.
		// Piles take one more copy and a quarter, and leave less for the path.
		pathCopies = 4
		spare      = 1.25 // see resized
	)
	return kernelBytes + int64(spare*(5*l.matrix+4*l.counts+8*pathCopies*l.stream+2*l.lister+9*l.batch+16*l.tree))
}
