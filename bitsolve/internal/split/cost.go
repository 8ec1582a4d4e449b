package split

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
)

// Costs forecasts the counting of some records, given in the order of the grid.
func (c *Counter) Costs(records []grid.Record) method.Costs { return sumCosts(records, c.costsAlone) }

// Cost is a record's part in the cost of a whole count: its own counting, and an equal share of what its
// strip prepares.
func (c *Counter) Cost(record grid.Record) float64 {
	costs := c.costsAlone(record)
	return costs.Counting + costs.Preparing/float64(c.stripLengths[record.Even])
}

func (c *Counter) costsAlone(record grid.Record) method.Costs {
	if plan := c.phaseOf(record).plan; plan != nil {
		return plan.Costs(record)
	}
	return method.Costs{}
}

// sumCosts adds up what some records would cost alone, but prepares each strip only once.
func sumCosts(records []grid.Record, alone func(grid.Record) method.Costs) (total method.Costs) {
	for _, strip := range groupBy(records, evenBracelet) {
		var preparing float64
		for _, record := range strip {
			costs := alone(record)
			total.Counting, preparing = total.Counting+costs.Counting, max(preparing, costs.Preparing)
		}
		total.Preparing += preparing
	}
	return total
}
