package split

import (
	"context"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A cluster is a node in a tree of diagonals, stored in preorder. Every lane in
// its blocks uses its diagonal and those of its ancestors, so the streamed
// placements that use any of them can be filtered out first. The root has depth
// 0 and no diagonal.
type cluster struct {
	depth, diagonal int
	from, to        int // its own blocks
}

// A clusterer builds the tree greedily. A node hands the lanes that use its most
// useful diagonal to a child, takes back those that the child could not fit into
// whole blocks, and repeats. Lanes stay sorted by matrix row throughout.
type clusterer struct {
	ctx context.Context
	side
	method
	crowding [2 * MaxN]int
	spare    *[][]lane // a buffer for each depth
	result   *laneBlocks
}

func (w *workspace) cluster(ctx context.Context, c *colourPlan, lanes []lane) (*laneBlocks, error) {
	b := clusterer{ctx, c.side, c.method, c.boards[odd].crowding(), &w.spareLanes, new(laneBlocks)}
	b.grow(cluster{}, lanes, 0)
	return b.result, ctx.Err()
}

// grow adds a node, and returns the lanes that it leaves, in place.
func (b *clusterer) grow(node cluster, lanes []lane, tried uint64) []lane {
	index := len(b.result.clusters)
	b.result.clusters = append(b.result.clusters, node)
	if len(*b.spare) == node.depth {
		*b.spare = append(*b.spare, nil)
	}
	const patience = 2 // diagonals that may turn out to have too few users
	for failures := 0; failures < patience && len(lanes) > b.smallestCluster && b.ctx.Err() == nil; {
		diagonal, share := b.bestDiagonal(lanes, tried)
		const samplingMargin = 0.8
		if float64(len(lanes))*share < samplingMargin*float64(b.smallestCluster) {
			break
		}
		tried |= 1 << diagonal
		users := b.copyUsers(node.depth, lanes, diagonal)
		if b.packable(users) < b.smallestCluster {
			failures++
			continue
		}
		left := b.grow(cluster{depth: node.depth + 1, diagonal: diagonal}, users, tried)
		lanes = replaceUsers(lanes, diagonal, left)
	}
	node.from = len(b.result.blocks)
	lanes = b.pack(lanes, node.depth == 0)
	node.to = len(b.result.blocks)
	b.result.clusters[index] = node
	return lanes
}

// bestDiagonal returns the diagonal that would spare the most pairs, and the
// share of the lanes that use it, both judged from a sample.
func (b *clusterer) bestDiagonal(lanes []lane, tried uint64) (best int, share float64) {
	const samples = 128
	var users [2 * MaxN]int
	for start := range samples / 64 {
		var sample [64]uint64
		for i := range sample {
			sample[i] = lanes[(64*start+i)*len(lanes)/samples].diagonals &^ tried
		}
		transpose(&sample)
		for diagonal, plane := range sample {
			users[diagonal] += bits.OnesCount64(plane)
		}
	}
	for diagonal := range users {
		if users[diagonal]*b.crowding[diagonal] > users[best]*b.crowding[best] {
			best = diagonal
		}
	}
	return best, float64(users[best]) / samples
}

func (b *clusterer) copyUsers(depth int, lanes []lane, diagonal int) []lane {
	length := 0
	for _, l := range lanes {
		length += int(l.diagonals >> (diagonal & 63) & 1)
	}
	users := extended((*b.spare)[depth][:0], length+1)
	(*b.spare)[depth] = users
	next := 0
	for _, l := range lanes {
		users[next] = l
		next += int(l.diagonals >> (diagonal & 63) & 1)
	}
	return users[:length]
}

// replaceUsers drops the lanes that use a diagonal, except for left, which is some
// of them, sorted by matrix row.
func replaceUsers(lanes []lane, diagonal int, left []lane) []lane {
	kept := 0
	for _, l := range lanes {
		lanes[kept] = l
		kept += int(^l.diagonals >> (diagonal & 63) & 1)
	}
	length := kept + len(left)
	for to := length - 1; len(left) > 0; to-- {
		if last := left[len(left)-1]; kept == 0 || last.row >= lanes[kept-1].row {
			lanes[to], left = last, left[:len(left)-1]
		} else {
			kept--
			lanes[to] = lanes[kept]
		}
	}
	return lanes[:length]
}

// startsGranule reports whether enough lanes for a granule, with one matrix row,
// start at i.
func (b *clusterer) startsGranule(lanes []lane, i int) bool {
	last := i + b.leastFill - 1
	return last < len(lanes) && lanes[last].row == lanes[i].row
}

// packable returns the lanes, padding included, of the granules that can be made.
func (b *clusterer) packable(lanes []lane) (total int) {
	if b.granule == 1 {
		return len(lanes)
	}
	for i := 0; i < len(lanes); i++ {
		if b.startsGranule(lanes, i) {
			total += b.granule
			end := min(i+b.granule, len(lanes))
			for i += b.leastFill - 1; i+1 < end && lanes[i+1].row == lanes[i].row; {
				i++
			}
		}
	}
	return total
}

// pack makes blocks of whole granules and returns the other lanes. The root has
// nobody to leave lanes to, so it pads.
func (b *clusterer) pack(lanes []lane, pad bool) []lane {
	var buffer [kernel.Lanes]lane
	filled, left := 0, 0
	quota := b.packable(lanes) / kernel.Lanes * kernel.Lanes
	for i := 0; i < len(lanes); {
		if !pad && (quota == 0 || !b.startsGranule(lanes, i)) {
			lanes[left] = lanes[i]
			left, i = left+1, i+1
			continue
		}
		for row, end := lanes[i].row, filled+b.granule; filled < end; filled++ {
			buffer[filled] = lane{diagonals: kernel.PaddingDiagonals}
			if i < len(lanes) && lanes[i].row == row {
				buffer[filled] = lanes[i]
				i++
			}
		}
		quota -= b.granule
		if filled == kernel.Lanes || pad && i == len(lanes) {
			for ; filled < kernel.Lanes; filled++ {
				buffer[filled] = lane{diagonals: kernel.PaddingDiagonals}
			}
			b.result.blocks = append(b.result.blocks, newBlock(b.side, &buffer, b.granule))
			filled = 0
			if b.ctx.Err() != nil {
				break
			}
		}
	}
	return lanes[:left]
}
