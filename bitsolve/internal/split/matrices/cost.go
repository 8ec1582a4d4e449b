package matrices

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A costModel has the nanoseconds that each thing in a count takes.
type costModel struct {
	cell, lane float64 // to link a cell, and to build a lane
	streamed   float64 // to list a streamed placement
	entry      float64 // to copy out and weigh an entry of a matrix

	// Each block of lanes meets each group, which is the streamed placements on one set of columns.
	// A meeting costs for each queen of the placements that the clusters let through, and for the group's entry in
	// the padded matrix rows.
	counted, padded float64
	// Where more pairs fit, more get through the clusters, and entries outgrow their narrow parts sooner.
	countedFit float64
	// The more lanes a pool has, the more its clusters filter out. The share of a group that gets through
	// is blocks^-poolPower.
	poolPower float64

	// A join costs for each placement that it lists, each weight and each fit.
	listed, weight, fit float64
	// To divide and test two lists costs divided × (the product of their lengths)^joinPower.
	divided, joinPower float64
}

// fitted comes from BenchmarkFitCosts on a 3.2 GHz EPYC (Zen 3), with AVX2. It errs on the high side for building
// lanes, and knows nothing of shelves. Any change can move a phase to its other way, so time those that move.
var fitted = costModel{
	cell: 119, lane: 63.2, streamed: 2.05, entry: 0.697, counted: 0.103, padded: 46.3, countedFit: 0.15, poolPower: 0.324,
	listed: 20.1, weight: 4.95, fit: 3.15, divided: 0.524, joinPower: 0.656,
}

// Costs errs against a join. That gains less from AVX-512, and suffers more where cores share a cache.
// In close cases we have measured streaming to be faster than the model says.
func (p *plan) Costs(record grid.Record) method.Costs {
	const caution = 1.2
	costs := fitted.costs(p, record)
	if _, joined := p.colours[major].way.(*joining); joined {
		costs.Counting *= caution
	}
	return costs
}

func (m *costModel) costs(p *plan, record grid.Record) method.Costs {
	darkRows := p.DarkRows(record)
	if len(darkRows[even]) == 0 || len(darkRows[odd]) == 0 {
		return method.Costs{}
	}
	size := p.strips[record.Even]
	building, passes := m.cell*float64(size.cells), 0.0
	for r, c := range p.colours {
		for _, rows := range c.rowProducts(darkRows) {
			for _, columns := range size.columns[r] {
				if rows.sliced*columns.sliced > 0 {
					preparing, counting := c.costs(m, rows, columns)
					if c.turned() { // then each record has its own pools
						preparing, counting = 0, preparing+counting
					}
					building, passes = building+preparing, passes+counting
				}
			}
		}
	}
	return method.Costs{Preparing: building * 1e-9, Counting: passes * 1e-9}
}

func (p *plan) Pieces(record grid.Record) (pieces method.Pieces) {
	for r, c := range p.colours {
		for _, rows := range c.rowProducts(p.DarkRows(record)) {
			for _, columns := range p.strips[record.Even].columns[r] {
				if rows.sliced*columns.sliced > 0 {
					c.addPieces(&pieces, phase.Role(r), rows, columns)
				}
			}
		}
	}
	return pieces
}

// rowProducts returns the sizes of the products in which the colour is counted for some sets of dark rows.
func (c *colourPlan) rowProducts(darkRows [2][]grid.Set) [products]productSize {
	var tiers [2]tierSizes
	for _, rows := range parities {
		for _, set := range darkRows[rows] {
			tiers[rows][c.tier(rows, c.Own(rows, set))]++
		}
	}
	return c.rowCut().sizes(tiers[c.sliced], tiers[c.streamed])
}
