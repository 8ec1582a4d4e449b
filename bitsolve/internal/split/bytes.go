package split

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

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

func (m *memoryPlan) workspaceBytes(phases []*phase) int64 {
	var load pairs.Load
	for _, p := range phases {
		for _, r := range roles {
			c := p.colours[r]
			both, _ := p.largestStrip.laneColumns(r)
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
