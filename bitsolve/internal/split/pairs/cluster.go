package pairs

import (
	"context"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A lane is a placement on its way into a block.
type lane struct {
	diagonals uint64
	row       uint16 // in the matrix
}

// A cluster is a node of a tree. Its depth is the number of its diagonals.
type cluster struct {
	diagonals uint64           // that every lane below it uses
	tags      kernel.Placement // of the one that its parent lacks
	depth     uint8
	from, to  uint32 // its own blocks
}

// child returns a cluster below this one, whose lanes also use a diagonal.
func (c cluster) child(colour *Colour, diagonal int) cluster {
	return cluster{diagonals: c.diagonals | 1<<diagonal, tags: colour.format.tagOf[diagonal], depth: c.depth + 1}
}

// A planter builds a tree greedily. A node hands the lanes that use its most useful
// diagonal to a child, takes back those that the child could not fit into whole
// blocks, and repeats.
type planter struct {
	ctx      context.Context
	colour   *Colour
	clusters []cluster
	placed   int // the first lanes, which are in blocks already
	lanes    []lane
}

// plant takes lanes that share the diagonals of a root, and reorders them.
func plant(ctx context.Context, l *Lanes, lanes []lane, root cluster) tree {
	p := planter{ctx: ctx, colour: l.colour, lanes: lanes}
	p.grow(root, len(lanes), root.diagonals)
	if p.placed < len(lanes) {
		p.clusters[0].to++ // the root has nobody to leave lanes to
	}
	return slice(ctx, l, p.clusters, lanes)
}

// grow adds a node for the lanes from the first unplaced one up to end. It leaves
// less than a block of them unplaced.
func (p *planter) grow(node cluster, end int, tried uint64) {
	index := len(p.clusters)
	p.clusters = append(p.clusters, node)
	const patience = 2 // diagonals that may turn out to have too few users
	for failures := 0; failures < patience && end-p.placed >= kernel.Lanes && p.ctx.Err() == nil; {
		lanes := p.lanes[p.placed:end]
		diagonal, found := p.bestDiagonal(lanes, tried)
		if !found {
			break
		}
		tried |= 1 << diagonal
		users := moveUsersFirst(lanes, diagonal)
		if users < kernel.Lanes {
			failures++
			continue
		}
		p.grow(node.child(p.colour, diagonal), p.placed+users, tried)
	}
	node.from = uint32(p.placed / kernel.Lanes)
	p.placed += (end - p.placed) / kernel.Lanes * kernel.Lanes
	node.to = uint32(p.placed / kernel.Lanes)
	p.clusters[index] = node
}

// bestDiagonal returns the diagonal that would spare the most pairs, among those with
// enough users for a block. It judges from a sample.
func (p *planter) bestDiagonal(lanes []lane, tried uint64) (best int, found bool) {
	const samples = 256
	var users [64]int
	for start := range samples / 64 {
		var sample [64]uint64
		for i := range sample {
			sample[i] = lanes[(64*start+i)*len(lanes)/samples].diagonals &^ tried
		}
		kernel.Transpose(&sample)
		for diagonal, plane := range sample {
			users[diagonal] += bits.OnesCount64(plane)
		}
	}
	mostSpared := 0
	for diagonal, count := range users {
		if spared := count * p.colour.format.crowding[diagonal]; spared > mostSpared && count*len(lanes) >= samples*kernel.Lanes {
			best, mostSpared = diagonal, spared
		}
	}
	return best, mostSpared > 0
}

// moveUsersFirst returns their number. It has no branch, which would be a coin toss.
func moveUsersFirst(lanes []lane, diagonal int) (users int) {
	for i, l := range lanes {
		lanes[i], lanes[users] = lanes[users], l
		users += int(l.diagonals >> (diagonal & 63) & 1)
	}
	return users
}
