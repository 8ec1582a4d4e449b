package matrices

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// poolSizes are the limits on the sets of rows in a pool that a budget can choose from. Larger pools
// count faster, but need larger workspaces.
var poolSizes = [...]int{32, 16, 8, 4, 2, 1}

// An allowance is the memory that a strip may use.
type allowance struct {
	shared      int64 // bytes for links, pools and minor matrices
	largestPool int
}

// unlimited is what a strip would take if memory were free.
var unlimited = allowance{shared: math.MaxInt64, largestPool: poolSizes[0]}

func (e *engine) Needs() (needs method.Needs) {
	for _, p := range e.plans {
		needs.Least, needs.Wanted = max(needs.Least, p.leastBytes()), max(needs.Wanted, p.wantedBytes())
	}
	for _, largestPool := range poolSizes {
		needs.Workspaces = append(needs.Workspaces, e.workspaceLoad(largestPool).bytes())
	}
	return needs
}

func (e *engine) Accept(grant method.Grant) (use method.Use) {
	e.workers, e.allowance = grant.Workers, allowance{grant.Shared, poolSizes[grant.Workspace]}
	e.longestJoin = e.workspaceLoad(e.allowance.largestPool).longestJoin
	// The shelves of two phases are in memory while one ends and the next begins.
	const phasesAtOnce = 2
	for _, p := range e.plans {
		e.shelfBytes = max(e.shelfBytes, p.shelfSizes(grant.Spare/phasesAtOnce, e.workers).total())

		demand := p.largestDemand()
		got, liked := e.allowance.fit(p, p.largestStrip, demand), unlimited.fit(p, p.largestStrip, demand)
		use.Cramped = use.Cramped || 2*got.poolSize[major] < liked.poolSize[major] || 2*got.poolSize[minor] < liked.poolSize[minor]
	}
	use.Caches = phasesAtOnce * e.shelfBytes
	return use
}

// stripLimits says how a strip keeps within its allowance.
type stripLimits struct {
	poolSize [2]int // the most sets of rows in a pool, by role
	// keepPools keeps the placements of all pools until the strip ends. Without it only one pool is held at
	// a time, and each is built again when it is next needed.
	keepPools bool
	// roundBytes bounds the minor matrices that are kept at once. A record that has more takes several rounds.
	roundBytes int64
	// spareBytes is what is left of the allowance. The tiles of a join grow into it.
	spareBytes int64
}

// fit chooses the limits of a strip. As memory gets shorter it first counts a record in several rounds, then
// stops keeping pools, and last of all makes pools smaller.
func (a allowance) fit(p *plan, size *stripSize, demand rowDemand) (l stripLimits) {
	room, matrices, way := a.shared-size.linkingBytes(), p.recordBytes(size, demand), p.colours[major]
	for _, r := range roles {
		l.poolSize[r] = max(1, min(p.poolLimit(size, r, a.largestPool), max(demand[r][0].sliced, demand[r][1].sliced)))
	}
	// Rounds that hold half of a record's matrices count few of them twice.
	forPools := room - max(min(matrices/2, room/2), min(matrices, p.slotBytes(size)))
	pools := p.keptBytes(size, demand, l.poolSize)
	if l.keepPools = pools <= way.worthKeeping(forPools); !l.keepPools {
		pools = 0
		for _, r := range roles {
			for l.poolSize[r] > 1 && p.poolBytes(size, r, l.poolSize[r]) > forPools {
				l.poolSize[r]--
			}
			pools = max(pools, p.poolBytes(size, r, l.poolSize[r]))
		}
	}
	l.roundBytes = room - pools - min(way.spareBytes(l.poolSize[major], size.columns[major]), max(forPools-pools, (room-pools)/4))
	l.roundBytes = min(max(l.roundBytes, p.slotBytes(size)), matrices)
	l.spareBytes = max(room-pools-l.roundBytes, 0)
	return l
}

// poolLimit returns the most sets of rows in a pool of a role, up to largest. A bracelet has at most twice
// as many members as there are lines.
func (p *plan) poolLimit(size *stripSize, r phase.Role, largest int) int {
	_, columns := size.laneColumns(r)
	return max(1, min(2*p.Width(even), p.colours[r].poolLimit(max(columns, 1), largest)))
}
