package split

import "math"

// Cost estimates the seconds that a record takes on one core with the AVX2
// kernels. Progress weighs records by it, so it is their ratios that matter.
func (c *Counter) Cost(record Record) float64 {
	p := c.phaseOf(record)
	if p.empty() || p.admittedCells[record.Even] == 0 || len(p.members[odd][record.Odd]) == 0 {
		return 0
	}
	return c.pairingCost(record) + p.buildCost(record)
}

// pairingCost is the part of Cost that Sample times.
func (c *Counter) pairingCost(record Record) float64 {
	p := c.phaseOf(record)
	units := len(p.members[even][record.Even]) * len(p.members[odd][record.Odd])
	return float64(units) * p.admittedCells[record.Even] * p.cellCost
}

// buildCost is a record's share of the lists of its strip and its phase.
func (p *phase) buildCost(record Record) float64 {
	const perStreamed, perLane, perEdge = 40e-9, 120e-9, 50e-9
	streams := perStreamed * float64(len(p.members[odd][record.Odd])) * (p.major.lengths[odd].mean + p.minor.lengths[odd].mean)
	lanes := perLane * float64(len(p.members[even][record.Even])) * (p.major.lengths[even].mean + p.minor.lengths[even].mean) / 2
	return streams/float64(len(p.members[even])) + (lanes+perEdge*p.admittedCells[record.Even])/float64(len(p.members[odd]))
}

// estimateCosts fits measurements from n = 19 to 27.
func (p *phase) estimateCosts() {
	p.cellCost = (p.major.cellNanoseconds() + p.minor.cellNanoseconds() + 0.3) * 1e-9

	type bracelet struct {
		rank Set
		size int
	}
	var all [2][]bracelet
	for _, lines := range []parity{even, odd} {
		for set, members := range p.members[lines] {
			all[lines] = append(all[lines], bracelet{p.rank(lines, set), len(members)})
		}
	}
	p.admittedCells = map[Set]float64{}
	for a := range p.members[even] {
		var admitted [2]int
		for _, lines := range []parity{even, odd} {
			for _, b := range all[lines] {
				admitted[lines] += b.size * count(!p.ranks(lines) || b.rank >= a)
			}
		}
		p.admittedCells[a] = float64(admitted[even]) * float64(admitted[odd])
	}
}

// cellNanoseconds is the colour's cost for each cell of a record.
func (c *colourPlan) cellNanoseconds() float64 {
	pairs := 1.0
	for _, rows := range []parity{even, odd} {
		pairs *= c.lengths[rows].mean / float64(len(subsets(c.width(c.columnParity(rows)), c.sizes[rows])))
	}
	// Clusters spare more of the pairs the more there are.
	cost := 3 + 0.04*math.Pow(pairs, 0.72)
	if c.method.sieve {
		// Two queens of one colour are safe about this often, and each fit is a cache miss.
		safe := max(1-6.7*float64(c.queens())/float64(c.side*c.side), 0)
		cost = 0.11*math.Pow(pairs, 0.55) + 6*pairs*math.Pow(safe, float64(c.sizes[even]*c.sizes[odd]))
	}
	// Only representatives are counted: this share of the rows, and of the columns.
	share := float64(c.queens()) / float64(c.side)
	switch {
	case c.fixed:
		share = 1
	case c.side%2 == 1:
		share = (1 - (1-share)*(1-share)) / 2
	}
	return cost * share * share
}
