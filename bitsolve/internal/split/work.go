package split

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Work is the size of a record, in a unit of no meaning. Audits and merges print shares
// of it, so it depends on no kernel and no tuning, and stays the same in every release.
// For the time of a record, see Cost.
func (c *Counter) Work(record grid.Record) float64 {
	p := c.phaseOf(record)
	evens, odds := float64(len(p.members[even][record.Even])), float64(len(p.members[odd][record.Odd]))
	if evens*odds == 0 {
		return 0
	}
	const perStreamed, perLane, perLink = 40e-9, 120e-9, 50e-9
	more, fewer, cells := p.colours[major], p.colours[minor], float64(p.strips[record.Even].cells)
	streams := perStreamed * odds * (more.lengths[odd].Mean + fewer.lengths[odd].Mean)
	lanes := perLane * evens * (more.lengths[even].Mean + fewer.lengths[even].Mean) / 2
	lists := streams/float64(len(p.members[even])) + (lanes+perLink*cells)/float64(len(p.members[odd]))
	return evens*odds*cells*((more.workOfCell()+fewer.workOfCell()+0.3)*1e-9) + lists
}

func (c *colourPlan) workOfCell() float64 {
	pairs := c.meanRow(even) * c.meanRow(odd)
	work := 3 + 0.04*math.Pow(pairs, 0.72)
	if 2*c.queens() >= int(c.Side)+4 || c.queens() > 16 {
		// Two queens of one colour are safe about this often.
		safe := max(1-6.7*float64(c.queens())/float64(c.Side*c.Side), 0)
		work = 0.11*math.Pow(pairs, 0.55) + 6*pairs*math.Pow(safe, float64(c.sizes[even]*c.sizes[odd]))
	}
	// Only representatives are counted: this share of the rows, and of the columns.
	share := float64(c.queens()) / float64(c.Side)
	switch {
	case c.fixed:
		share = 1
	case c.Side%2 == 1:
		share = (1 - (1-share)*(1-share)) / 2
	}
	return work * share * share
}
