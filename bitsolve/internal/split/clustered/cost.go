package clustered

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// A costModel has the nanoseconds that each thing in a count takes.
type costModel struct {
	cell, lane float64 // to link a cell, and to build a lane
	streamed   float64 // to list a streamed placement
	entry      float64 // to copy out and weigh an entry of a matrix

	// Each block of lanes meets each group, which is the streamed placements on one set of columns.
	// With counters, a meeting costs for each placement that the clusters let through, and for the
	// group's entry in the padded matrix rows. In a sieve it costs for each such placement, and for each fit.
	counted, sieved, padded, fit float64
	// The more lanes a pool has, the more its clusters filter out. The share of a group that gets through
	// is blocks^-poolPower.
	poolPower float64
}

// fitted is what BenchmarkFitCosts prints on a 2 GHz Xeon (Skylake), with AVX-512.
var fitted = costModel{cell: 14.4, lane: 192, streamed: 21.9, entry: 4.15, counted: 7.49, sieved: 2.33, padded: 63.6, fit: 24.8, poolPower: 0.4}

func (p *plan) Costs(record grid.Record) method.Costs { return fitted.costs(p, record) }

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
				matrixRows := float64(rows.sliced * columns.sliced)
				if matrixRows == 0 {
					continue
				}
				lanes, length := matrixRows*c.meanList(even), c.meanList(odd)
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
	return method.Costs{Preparing: building * 1e-9, Counting: passes * 1e-9}
}

func (p *plan) Tasks(record grid.Record) (tasks [2]int) {
	for r, c := range p.colours {
		for _, rows := range c.rowProducts(p.DarkRows(record)) {
			for _, columns := range p.strips[record.Even].columns[r] {
				tasks[r] += rows.streamed * ((columns.streamed + c.widestBand() - 1) / c.widestBand())
			}
		}
	}
	return tasks
}

// rowProducts returns the sizes of the products in which the colour is counted for some sets of dark rows.
func (c *colourPlan) rowProducts(darkRows [2][]grid.Set) [products]productSize {
	var tiers [2]tierSizes
	for _, rows := range parities {
		for _, set := range darkRows[rows] {
			tiers[rows][c.Tier(rows, c.Own(rows, set))]++
		}
	}
	return rowCut.sizes(tiers[even], tiers[odd])
}
