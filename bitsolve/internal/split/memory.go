package split

import (
	"fmt"
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

const (
	// fixedMemory covers the program, its runtime and the grid.
	fixedMemory = 13 << 20
	// liveShare of the rest may be live; the garbage collector needs the remainder.
	liveShare = 0.75
	// lookAhead is the memory, for each worker, with which later strips are prepared
	// while the workers would otherwise wait.
	lookAhead = 64 << 20
	// entryBytes is the size of an entry of a minor matrix.
	entryBytes = 4
)

func usableMemory(budget int64) int64 { return int64(liveShare * float64(budget-fixedMemory)) }

func budgetFor(usable int64) int64 { return int64(float64(usable+1)/liveShare) + 1 + fixedMemory }

// A MemoryError reports a budget that is too small for one worker.
type MemoryError struct{ Needed int64 }

func (e *MemoryError) Error() string { return fmt.Sprintf("%d bytes of memory are needed", e.Needed) }

// A memoryPlan divides the live data between the workers and the results that they share.
type memoryPlan struct {
	budget      int64
	workers     int
	workspace   int64 // the bytes of each
	shared      int64
	shelves     int64 // for two phases, as one ends and the next begins
	largestPool int
	cramped     bool // some strip has smaller pools, or more rounds, than it would like
}

// Economy says what the budget costs: the workers that fit, and whether they must
// pool fewer lists than they would like.
func (c *Counter) Economy() (workers int, smallerPools bool) {
	return c.memory.workers, c.memory.cramped
}

// PeakMemory bounds the memory that the count would use.
func (c *Counter) PeakMemory() int64 {
	return min(c.memory.budget, budgetFor(int64(c.memory.workers)*c.memory.workspace+c.memory.shared+c.memory.shelves))
}

// planMemory gives up large pools, which need large workspaces, before it gives up workers.
func planMemory(phases []*phase, budget int64, workers int) (memoryPlan, error) {
	var least, wanted int64
	for _, p := range phases {
		size := p.largestStrip
		least = max(least, p.leastBytes(size))
		wanted = max(wanted, p.wantedBytes(size, p.largestDemand()))
	}
	usable := usableMemory(budget)
	m := memoryPlan{budget: budget, workers: workers, largestPool: grid.MaxN}
	m.workspace = m.workspaceBytes(phases)
	for m.largestPool > 1 && int64(workers)*m.workspace > usable-max(least, min(wanted, usable/3)) {
		m.largestPool /= 2
		m.workspace = m.workspaceBytes(phases)
	}
	if usable < least+m.workspace {
		return memoryPlan{}, &MemoryError{budgetFor(least + m.workspace)}
	}
	m.workers = int(min(int64(workers), (usable-least)/m.workspace))
	m.shared = min(usable-int64(m.workers)*m.workspace, wanted+int64(m.workers)*lookAhead)
	spare := usable - int64(m.workers)*m.workspace - m.shared
	for _, p := range phases {
		bytes := p.shelfBytes(spare / 2)
		m.shelves = max(m.shelves, 2*(bytes[minor]+bytes[major]))
	}

	roomy := memoryPlan{shared: math.MaxInt64, largestPool: grid.MaxN}
	for _, p := range phases {
		size, demand := p.largestStrip, p.largestDemand()
		got, liked := m.fit(p, size, demand), roomy.fit(p, size, demand)
		m.cramped = m.cramped || 2*got.poolSize[major] < liked.poolSize[major] || 2*got.poolSize[minor] < liked.poolSize[minor]
	}
	return m, nil
}

// shelfBytes gives each role a shelf for all its streams, or none. Long lists go without,
// since listing is a small part of their counts.
func (p *phase) shelfBytes(room int64) (bytes [2]int64) {
	const most = 1 << 30
	for r, c := range p.colours {
		if all := int64(len(p.darkSets[odd])) * c.pairing.ShelvedBytes(probeError*c.lengths[odd].Mean); all <= min(room, most) && p.tuning.shelves() {
			bytes[r], room = all, room-all
		}
	}
	return bytes
}

// stripLimits is how a strip fits the shared memory.
type stripLimits struct {
	poolSize   [2]int // by role
	keepLanes  bool   // for the whole strip, and not just for one pool's passes
	roundBytes int64  // of minor matrices
}

// fit gives up, in turn: keeping lanes, large pools, and counting in one round.
func (m *memoryPlan) fit(p *phase, size *stripSize, demand rowDemand) stripLimits {
	room := m.shared - 2*linkBytes*size.cells
	l := stripLimits{roundBytes: demand.matrixBytes(size)}
	for _, r := range roles {
		l.poolSize[r] = max(1, min(m.poolLimit(p, r), max(demand[r][0].sliced, demand[r][1].sliced)))
	}
	if l.roundBytes > room-max(room/5, p.poolBytes(size, major, 1)) {
		l.roundBytes = (room - p.poolBytes(size, major, 1)) / 2
		// A round needs only some matrices of a pool, unless the units are its own passes.
		if !p.colours[minor].fixed || !p.colours[major].fixed || int64(l.poolSize[minor])*size.entries(minor)*entryBytes > l.roundBytes {
			l.poolSize[minor] = 1
			l.poolSize[major] = max(1, min(l.poolSize[major], int(l.roundBytes/(1+p.slotBytes(size)))))
			// Each round would build the lanes again.
			for l.poolSize[major] > 1 && p.keptBytes(size, demand, l.poolSize) > room-l.roundBytes {
				l.poolSize[major]--
			}
		}
	}
	room -= l.roundBytes
	if l.keepLanes = p.keptBytes(size, demand, l.poolSize) <= room; !l.keepLanes {
		for _, r := range roles {
			// The next pool is built while the last passes of this one run.
			for l.poolSize[r] > 1 && 4*p.poolBytes(size, r, l.poolSize[r]) > 3*room {
				l.poolSize[r]--
			}
		}
	}
	return l
}

// poolLimit bounds a workspace, and the time of a task.
func (m *memoryPlan) poolLimit(p *phase, r role) int {
	const mostLanes = 1 << 27
	c := p.colours[r]
	sets := float64(c.columnSets[even])
	return max(1, min(m.largestPool, 2*p.Width(even), int(pairs.MaxMatrixRows/sets), int(mostLanes/(1+sets*c.longestRow(even)))))
}

// widestBand keeps the stream of a task short. Only a sieve can have part of a batch.
func widestBand(c *colourPlan) int {
	const placements = 1 << 18
	sets := 1 + int(placements/(1+c.longestRow(odd)))
	if c.sieve {
		return min(sets, pairs.MaxColumnSets)
	}
	return min(pairs.PaddedWidth(sets), pairs.MaxColumnSets)
}
