package matrices

import (
	"example.com/nqueens/bitsolve/internal/split/phase"
)

const linkBytes = 8 // of a link, and of the two spots from which it is made

// A rowDemand says how many sets of rows a strip has, for each role and product. The streamed ones are
// those of the record that has the most. The sliced ones are those of the whole strip, unless the colour is turned.
type rowDemand [2][products]productSize

// largestDemand is about the most that any strip of the phase has. A bracelet has at most twice as many
// members as there are lines: each rotation, either way round.
func (p *plan) largestDemand() (demand rowDemand) {
	for r, c := range p.colours {
		var tiers [2]tierSizes
		for _, rows := range parities {
			tiers[rows][phase.MeetsAll] = 2 * p.Width(rows)
		}
		if !c.Fixed {
			tiers[even] = tierSizes{phase.MeetsAll: c.Sizes[even] + 1, phase.MeetsSome: p.Width(even) - int(p.Side)%2*c.Sizes[even]}
			tiers[odd] = tierSizes{phase.MeetsAll: 2 * c.Sizes[odd], phase.MeetsSome: 2 * (p.Width(odd) - c.Sizes[odd])}
		}
		demand[r] = c.rowCut().sizes(tiers[c.sliced], tiers[c.streamed])
	}
	return demand
}

// linkingBytes bounds the links of a strip, together with the spots from which they are made.
func (s *stripSize) linkingBytes() int64 { return 2 * linkBytes * s.cells }

// recordBytes bounds all the minor matrices of one record.
func (p *plan) recordBytes(size *stripSize, d rowDemand) (total int64) {
	for _, rows := range d[minor] {
		total += int64(rows.sliced*rows.streamed) * size.entries(minor) * p.entryBytes()
	}
	return total
}

// poolBytes bounds a pool of so many sets while it is being built.
func (p *plan) poolBytes(size *stripSize, r phase.Role, sets int) int64 {
	lanes, listed := p.colours[r].poolBytes(sets, size.columns[r])
	return lanes + listed
}

// keptBytes bounds all the pools of a strip, while the last of them is being built.
func (p *plan) keptBytes(size *stripSize, demand rowDemand, poolSize [2]int) int64 {
	var all, building int64
	for _, r := range roles {
		lanes, _ := p.colours[r].poolBytes(demand[r][0].sliced+demand[r][1].sliced, size.columns[r])
		_, listed := p.colours[r].poolBytes(poolSize[r], size.columns[r])
		all, building = all+lanes, max(building, listed)
	}
	return all + building
}

// slotBytes bounds the minor matrices by which one major matrix is multiplied. The major rows represent
// each of their shifts, either way round, and each of those can leave the minor colour other rows.
func (p *plan) slotBytes(size *stripSize) int64 {
	return int64(2*((int(p.Side)-p.colours[major].Queens())/2+1)) * size.entries(minor) * p.entryBytes()
}

// leastBytes is the shared memory for the slowest way to count: a pool of one set at a time, and only the
// minor matrices that one pass over it needs.
func (p *plan) leastBytes() int64 {
	size := p.largestStrip
	return size.linkingBytes() + p.slotBytes(size) + max(p.poolBytes(size, major, 1), p.poolBytes(size, minor, 1))
}

// wantedBytes is the shared memory for the fastest way: all pools of a strip, and the minor matrices of two
// records, so that one can begin before the other has ended.
func (p *plan) wantedBytes() int64 {
	size, demand := p.largestStrip, p.largestDemand()
	poolSize := [2]int{p.poolLimit(size, minor, unlimited.largestPool), p.poolLimit(size, major, unlimited.largestPool)}
	pools := p.keptBytes(size, demand, poolSize)
	if pools > p.colours[major].worthKeeping(unlimited.shared) {
		pools = 2 * max(p.poolBytes(size, minor, poolSize[minor]), p.poolBytes(size, major, poolSize[major]))
	}
	return size.linkingBytes() + 2*p.recordBytes(size, demand) + pools + p.colours[major].spareBytes(poolSize[major], size.columns[major])
}
