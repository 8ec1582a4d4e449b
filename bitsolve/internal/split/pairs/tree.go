package pairs

import (
	"context"
	"unsafe"

	"example.com/nqueens/bitsolve/internal/buffer"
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

// slice takes clusters whose blocks are positions among some keys, and the rests of those lanes.
func slice(ctx context.Context, c *Colour, clusters []cluster, keys, rests []kernel.Word) tree {
	blocks, planes := (len(keys)+kernel.Lanes-1)/kernel.Lanes, c.planes()
	t := tree{clusters: clusters, planes: buffer.New[kernel.Vector](blocks * planes), rows: make([][kernel.Lanes]uint16, blocks)}
	next := 0
	for i, node := range clusters {
		if ctx.Err() != nil {
			break
		}
		clusters[i].from = uint32(next)
		for b := int(node.from); b < int(node.to); b++ {
			var free [kernel.Lanes]uint64 // a lane that is missing leaves no diagonal free, so nothing fits it
			for j, key := range keys[b*kernel.Lanes : min((b+1)*kernel.Lanes, len(keys))] {
				free[j], t.rows[next][j] = laneOf(key, rests)
			}
			c.fillPlanes(t.planes[next*planes:][:planes], &free)
			next++
		}
		clusters[i].to = uint32(next)
	}
	return t
}

// fillPlanes takes the diagonals that each lane leaves free, by rank, and spoils them.
func (c *Colour) fillPlanes(planes []kernel.Vector, free *[kernel.Lanes]uint64) {
	for word := range kernel.Lanes / 64 {
		byRank := (*[64]uint64)(free[64*word:])
		kernel.Transpose(byRank)
		for diagonal, rank := range c.format.rankOf[:len(planes)] {
			planes[diagonal][word] = byRank[rank%64]
		}
	}
}

// planes is the number of planes in a block: one for each diagonal, and the unused one.
func (c *Colour) planes() int { return 2*int(c.streamed.Side()) + int(c.streamed.Side())%2 }
