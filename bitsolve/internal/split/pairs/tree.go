package pairs

import (
	"context"
	"unsafe"

	"example.com/nqueens/bitsolve/internal/split/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A tree is some lanes, bit-sliced into blocks. Its clusters and its blocks are both
// in the order in which a count meets them: a cluster, its blocks, its children.
type tree struct {
	clusters []cluster
	planes   []kernel.Vector        // of each block in turn
	rows     [][kernel.Lanes]uint16 // in the matrix, for each block
}

func (t tree) bytes() int64 {
	return int64(len(t.clusters))*int64(unsafe.Sizeof(cluster{})) + int64(len(t.planes))*kernel.Lanes/8 + int64(len(t.rows))*2*kernel.Lanes
}

// slice takes clusters whose blocks are positions in lanes.
func slice(ctx context.Context, l *Lanes, clusters []cluster, lanes []lane) tree {
	blocks, planes := (len(lanes)+kernel.Lanes-1)/kernel.Lanes, l.colour.planes()
	t := tree{clusters: clusters, planes: buffer.New[kernel.Vector](blocks * planes), rows: make([][kernel.Lanes]uint16, blocks)}
	next := 0
	for i, node := range clusters {
		if ctx.Err() != nil {
			break
		}
		clusters[i].from = uint32(next)
		for b := int(node.from); b < int(node.to); b++ {
			block := lanes[b*kernel.Lanes : min((b+1)*kernel.Lanes, len(lanes))]
			for j, l := range block {
				t.rows[next][j] = l.row
			}
			fillPlanes(t.planes[next*planes:][:planes], block)
			next++
		}
		clusters[i].to = uint32(next)
	}
	return t
}

// fillPlanes leaves no diagonal free in a lane that is missing, so that nothing fits it.
func fillPlanes(planes []kernel.Vector, lanes []lane) {
	for word := 0; 64*word < len(lanes); word++ {
		var free [64]uint64
		for i, l := range lanes[64*word : min(64*word+64, len(lanes))] {
			free[i] = ^l.diagonals
		}
		kernel.Transpose(&free)
		for diagonal := range planes {
			planes[diagonal][word] = free[diagonal]
		}
	}
}

// planes is the number of planes in a block: one for each diagonal, and the unused one.
func (c *Colour) planes() int { return 2*int(c.streamed.Side()) + int(c.streamed.Side())%2 }
