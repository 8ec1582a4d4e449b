package pairs

import (
	"context"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A cluster is a node of a tree.
type cluster struct {
	diagonals uint64           // that every lane below it uses
	tags      kernel.Placement // of the one that its parent lacks
	from, to  uint32           // its own blocks
}

func (c cluster) depth() int { return bits.OnesCount64(c.diagonals) }

// child returns a cluster below this one, whose lanes also use the diagonal of some rank.
func (c cluster) child(colour *Colour, rank int) cluster {
	diagonal := colour.format.diagonals[rank]
	return cluster{diagonals: c.diagonals | 1<<diagonal, tags: colour.format.tagOf[diagonal]}
}

// A planter builds a tree greedily. A node hands the lanes that use its most useful
// diagonal to a child, takes back those that the child could not fit into whole
// blocks, and repeats.
type planter struct {
	*Workspace
	ctx      context.Context
	colour   *Colour
	clusters []cluster
	placed   int // the first lanes, which are in blocks already
	lanes    []kernel.Word
}

// plant takes the keys (key.go) of lanes that share the diagonals of a root, and reorders them. The blocks of the
// clusters that it returns are positions among those keys. It spoils w.room.
func plant(ctx context.Context, w *Workspace, c *Colour, keys []kernel.Word, root cluster) []cluster {
	p := planter{Workspace: w, ctx: ctx, colour: c, lanes: keys}
	p.grow(root, len(keys), root.diagonals)
	if p.placed < len(keys) {
		p.clusters[0].to++ // the root has nobody to leave lanes to
	}
	return p.clusters
}

// grow adds a node for the lanes from the first unplaced one up to end. It leaves
// less than a block of them unplaced.
func (p *planter) grow(node cluster, end int, tried uint64) {
	index := len(p.clusters)
	p.clusters = append(p.clusters, node)
	const patience = 2 // diagonals that may turn out to have too few users
	for failures := 0; failures < patience && end-p.placed >= kernel.Lanes && p.ctx.Err() == nil; {
		lanes := p.lanes[p.placed:end]
		rank, found := p.bestRank(lanes, tried)
		if !found {
			break
		}
		child := node.child(p.colour, rank)
		tried |= child.diagonals
		users := p.moveUsersFirst(lanes, rank)
		if users < kernel.Lanes {
			failures++
			continue
		}
		p.grow(child, p.placed+users, tried)
	}
	node.from = uint32(p.placed / kernel.Lanes)
	p.placed += (end - p.placed) / kernel.Lanes * kernel.Lanes
	node.to = uint32(p.placed / kernel.Lanes)
	p.clusters[index] = node
}

// bestRank returns that of the diagonal that would spare the most pairs, among those with
// enough users for a block. It judges from a sample.
func (p *planter) bestRank(lanes []kernel.Word, tried uint64) (best int, found bool) {
	const samples = 256
	var users [mostTags]int
	for first := 0; first < samples; first += 128 {
		var sample [64]uint64 // two lanes in each
		for i := range sample {
			one, other := lanes[(first+2*i)*len(lanes)/samples], lanes[(first+2*i+1)*len(lanes)/samples]
			sample[i] = ^uint64(one>>halfBits<<halfBits | other>>halfBits)
		}
		kernel.Transpose(&sample)
		for bit, plane := range sample {
			users[bit%halfBits] += bits.OnesCount64(plane)
		}
	}
	mostSpared := 0
	for rank, diagonal := range p.colour.format.diagonals {
		spared := users[rank] * p.colour.format.crowding[rank]
		if spared > mostSpared && tried>>diagonal&1 == 0 && users[rank]*len(lanes) >= samples*kernel.Lanes {
			best, mostSpared = rank, spared
		}
	}
	return best, mostSpared > 0
}

// moveUsersFirst returns their number. The kernel moves the words that have a bit set, and a key has that of each
// free diagonal. So the users stay at the start, and the others go to the room, from where they are copied back.
func (p *planter) moveUsersFirst(lanes []kernel.Word, rank int) (users int) {
	room := p.room[:len(lanes)+kernel.Slack]
	for from := 0; from < len(lanes); from += p.longestCall {
		part := lanes[from:min(from+p.longestCall, len(lanes))]
		slack := (*[kernel.Slack]kernel.Word)(part[len(part) : len(part)+kernel.Slack])
		following := *slack
		others := p.kernel.Divide(part, room, uint(halfBits+rank))
		*slack = following
		users, room = users+copy(lanes[users:], part[:len(part)-others]), room[:len(room)-others]
	}
	copy(lanes[users:], p.room[len(room):])
	return users
}
