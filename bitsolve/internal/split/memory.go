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
		size := p.largestStrip()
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
		size, demand := p.largestStrip(), p.largestDemand()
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
		if all := int64(len(p.darkSets[odd])) * c.pairing.ShelvedBytes(probeError*c.lengths[odd].Mean); all <= min(room, most) {
			bytes[r], room = all, room-all
		}
	}
	return bytes
}

// largestStrip admits every set of columns.
func (p *phase) largestStrip() *stripSize { return p.sizeOfStrip(0) }

// A rowDemand is, for each role and product, the sets of even rows in a strip, and the
// most sets of odd rows in one of its records.
type rowDemand [2][products]productSize

// largestDemand is about that of two bracelets with the most members.
func (p *phase) largestDemand() (demand rowDemand) {
	for r, c := range p.colours {
		evens, odds := 2*p.Width(even), 2*p.Width(odd)
		demand[r][0] = productSize{evens, odds}
		if !c.fixed {
			sliced := tierSizes{meetsAll: c.sizes[even] + 1, meetsSome: p.Width(even)}
			if p.Side%2 == 1 {
				sliced[meetsSome] -= c.sizes[even]
			}
			demand[r] = rowCut.sizes(sliced, tierSizes{meetsAll: 2 * c.sizes[odd], meetsSome: odds - 2*c.sizes[odd]})
		}
	}
	return demand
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

func (m *memoryPlan) workspaceBytes(phases []*phase) int64 {
	var load pairs.Load
	for _, p := range phases {
		for _, r := range roles {
			c := p.colours[r]
			both, _ := p.largestStrip().laneColumns(r)
			laneColumns := min(both, c.columnSets[even]) // whatever the cut
			width := min(widestBand(c), c.columnSets[odd])
			load.Include(c.pairing, m.poolLimit(p, r), laneColumns, c.longestRow(even), width, c.longestRow(odd))
		}
	}
	return load.WorkspaceBytes()
}

func (d rowDemand) matrixBytes(size *stripSize) (total int64) {
	for _, rows := range d[minor] {
		total += int64(rows.sliced*rows.streamed) * size.entries(minor) * entryBytes
	}
	return total
}

// laneBytes bounds the lanes of some sets of rows, and the listing of one product of them.
func (p *phase) laneBytes(size *stripSize, r role, sets int) (lanes, listed int64) {
	c := p.colours[r]
	both, most := size.laneColumns(r)
	return c.pairing.LanesBytes(float64(sets*both) * c.longestRow(even)), pairs.ListedBytes(float64(sets*most) * c.longestRow(even))
}

// poolBytes bounds a pool while it is built.
func (p *phase) poolBytes(size *stripSize, r role, sets int) int64 {
	lanes, listed := p.laneBytes(size, r, sets)
	return lanes + listed
}

// keptBytes bounds all the pools of a strip while the last is built.
func (p *phase) keptBytes(size *stripSize, demand rowDemand, poolSize [2]int) int64 {
	var all, building int64
	for _, r := range roles {
		lanes, _ := p.laneBytes(size, r, demand[r][0].sliced+demand[r][1].sliced)
		_, listed := p.laneBytes(size, r, poolSize[r])
		all, building = all+lanes, max(building, listed)
	}
	return all + building
}

// slotBytes bounds the minor matrices that one major matrix needs: a shape has a unit for
// each of its shifts, either way round.
func (p *phase) slotBytes(size *stripSize) int64 {
	return int64(2*((int(p.Side)-p.colours[major].queens())/2+1)) * size.entries(minor) * entryBytes
}

// leastBytes is for a pool of one set, and the minor matrices of its one pass.
func (p *phase) leastBytes(size *stripSize) int64 {
	return 2*linkBytes*size.cells + p.slotBytes(size) + max(p.poolBytes(size, major, 1), p.poolBytes(size, minor, 1))
}

// wantedBytes is for a whole strip, with two records open.
func (p *phase) wantedBytes(size *stripSize, demand rowDemand) int64 {
	m := memoryPlan{largestPool: grid.MaxN}
	return 2*linkBytes*size.cells + 2*demand.matrixBytes(size) + p.keptBytes(size, demand, [2]int{m.poolLimit(p, minor), m.poolLimit(p, major)})
}
