package split

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// Costs are seconds on one core. It is their ratios that matter: a forecast scales them
// by a sample.
type Costs struct {
	Building float64 // strips and lanes
	Passes   float64
}

// Total is the sum of both.
func (c Costs) Total() float64 { return c.Building + c.Passes }

// A costModel has the nanoseconds of each thing that a count does.
type costModel struct {
	cell, lane float64 // to build
	streamed   float64 // to list a placement
	entry      float64 // to drain and weigh one of a matrix
	// A block meets each group. That costs for each placement that survives the clusters,
	// and for each entry of a padded row or, in a sieve, for each fit.
	counted, sieved, padded, fit float64
	// Clusters spare more the more lanes there are: blocks^-poolPower of a group survive.
	poolPower float64
}

// fitted is what BenchmarkFitCosts prints on a 2 GHz Xeon (Skylake), with AVX-512.
var fitted = costModel{cell: 14.4, lane: 192, streamed: 21.9, entry: 4.15, counted: 7.49, sieved: 2.33, padded: 63.6, fit: 24.8, poolPower: 0.4}

// Costs forecasts the counting of some records, given in the order of the grid.
func (c *Counter) Costs(records []grid.Record) Costs { return fitted.costs(c, records) }

// Cost is that of a record's passes, and its share of its strip.
func (c *Counter) Cost(record grid.Record) float64 {
	costs := fitted.record(c.phaseOf(record), record)
	if costs.Total() == 0 {
		return 0
	}
	return costs.Passes + costs.Building/float64(c.stripLengths[record.Even])
}

func (m *costModel) costs(c *Counter, records []grid.Record) (total Costs) {
	var building float64 // of the strip so far
	for i, record := range records {
		if i > 0 && record.Even != records[i-1].Even {
			total.Building, building = total.Building+building, 0
		}
		costs := m.record(c.phaseOf(record), record)
		total.Passes, building = total.Passes+costs.Passes, max(building, costs.Building)
	}
	total.Building += building
	return total
}

// record returns the costs of a record that is counted alone.
func (m *costModel) record(p *phase, record grid.Record) Costs {
	members := p.darkRowsOf(record)
	if len(members[even]) == 0 || len(members[odd]) == 0 {
		return Costs{}
	}
	size := p.strips[record.Even]
	building, passes := m.cell*float64(size.cells), 0.0
	for r, c := range p.colours {
		for _, rows := range c.rowProducts(members) {
			for _, columns := range size.columns[r] {
				matrixRows := float64(rows.sliced * columns.sliced)
				if matrixRows == 0 {
					continue
				}
				lanes, length := matrixRows*c.meanRow(even), c.meanRow(odd)
				blocks := 1 + lanes/kernel.Lanes
				survivors := length * math.Pow(blocks, -m.poolPower)
				meeting := m.counted*survivors + m.padded*float64(pairs.PaddedWidth(columns.streamed))/float64(columns.streamed)
				if c.sieve {
					meeting = m.sieved*survivors + m.fit*c.fitsPerMeeting()
				}
				building += m.lane * lanes
				passes += float64(rows.streamed*columns.streamed) * (m.streamed*length + m.entry*matrixRows + meeting*blocks)
			}
		}
	}
	return Costs{building * 1e-9, passes * 1e-9}
}

// rowProducts returns the products that the representatives of some dark rows fill.
func (c *colourPlan) rowProducts(darkRows [2][]grid.Set) [products]productSize {
	var tiers [2]tierSizes
	for _, rows := range parities {
		for _, set := range darkRows[rows] {
			tiers[rows][c.tier(rows, c.own(rows, set))]++
		}
	}
	return rowCut.sizes(tiers[even], tiers[odd])
}
