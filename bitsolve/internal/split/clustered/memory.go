package clustered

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
	shared      int64 // bytes for links, lanes and minor matrices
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
		shelves := p.shelfSizes(grant.Spare / phasesAtOnce)
		e.shelfBytes = max(e.shelfBytes, shelves[minor]+shelves[major])

		demand := p.largestDemand()
		got, liked := e.allowance.fit(p, p.largestStrip, demand), unlimited.fit(p, p.largestStrip, demand)
		use.Cramped = use.Cramped || 2*got.poolSize[major] < liked.poolSize[major] || 2*got.poolSize[minor] < liked.poolSize[minor]
	}
	use.Caches = phasesAtOnce * e.shelfBytes
	return use
}

// shelfSizes shares some bytes out between the roles. A role gets a shelf that holds all its streams, or
// none. Long streams go without, since listing them is a small part of counting them. So does the
// alternative tuning, which lists each stream anew for each task.
func (p *plan) shelfSizes(room int64) (bytes [2]int64) {
	const most = 1 << 30
	for r, c := range p.colours {
		if all := c.shelfBytes(len(p.DarkSets[odd])); all <= min(room, most) && p.Tuning == phase.Standard {
			bytes[r], room = all, room-all
		}
	}
	return bytes
}

// stripLimits says how a strip keeps within its allowance.
type stripLimits struct {
	poolSize [2]int // the most sets of rows in a pool, by role
	// keepLanes keeps the lanes of all pools until the strip ends. Without it only one pool has lanes at
	// a time, and they are built again when they are next needed.
	keepLanes bool
	// roundBytes bounds the minor matrices that are kept at once. A record that has more takes several rounds.
	roundBytes int64
	// spareBytes is what is left of the allowance. The tiles of a join grow into it.
	spareBytes int64
}

// fit chooses the limits of a strip. As memory gets shorter it first stops keeping lanes, then makes
// pools smaller, and last of all counts a record in several rounds.
func (a allowance) fit(p *plan, size *stripSize, demand rowDemand) stripLimits {
	room := a.shared - size.linkingBytes()
	l := stripLimits{roundBytes: demand.matrixBytes(size)}
	for _, r := range roles {
		l.poolSize[r] = max(1, min(p.poolLimit(size, r, a.largestPool), max(demand[r][0].sliced, demand[r][1].sliced)))
	}
	if l.roundBytes > room-max(room/5, p.poolBytes(size, major, 1)) {
		l.roundBytes = (room - p.poolBytes(size, major, 1)) / 2
		// A minor pass fills a matrix for every set in its pool, but a round usually needs only a few of
		// them. So the minor pools shrink to one set. If both colours are fixed, a round needs them all.
		if !p.colours[minor].Fixed || !p.colours[major].Fixed || int64(l.poolSize[minor])*size.entries(minor)*entryBytes > l.roundBytes {
			l.poolSize[minor] = 1
			l.poolSize[major] = max(1, min(l.poolSize[major], int(l.roundBytes/(1+p.slotBytes(size)))))
			// Lanes that are not kept would be built again in every round, which costs more than small pools.
			for l.poolSize[major] > 1 && p.keptBytes(size, demand, l.poolSize) > room-l.roundBytes {
				l.poolSize[major]--
			}
		}
	}
	room -= l.roundBytes
	kept := p.keptBytes(size, demand, l.poolSize)
	if l.keepLanes = kept <= p.colours[major].worthKeeping(room); !l.keepLanes {
		for _, r := range roles {
			// Leave a quarter of the room, so that the next pool can be begun while the last passes of
			// this one run.
			for l.poolSize[r] > 1 && 4*p.poolBytes(size, r, l.poolSize[r]) > 3*room {
				l.poolSize[r]--
			}
		}
		kept = p.poolBytes(size, major, l.poolSize[major])
	}
	l.spareBytes = max(room-kept, 0)
	return l
}

// poolLimit returns the most sets of rows in a pool of a role, up to largest. A bracelet has at most twice
// as many members as there are lines.
func (p *plan) poolLimit(size *stripSize, r phase.Role, largest int) int {
	_, columns := size.laneColumns(r)
	return max(1, min(2*p.Width(even), p.colours[r].poolLimit(max(columns, 1), largest)))
}
