package matrices

import (
	"fmt"
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
)

// This file lends the cost model to BenchmarkFitCosts. That needs package split to time records, and so
// cannot be in this package, which split imports.

// A Timing is what a record took when it was counted alone.
type Timing struct {
	Plan   method.Plan
	Record grid.Record
	Weight float64 // more for a phase that has few timings
	Took   method.Costs
}

// Refit returns better constants for the cost model, as Go source, and the misfit of the old and the new ones.
func Refit(timings []Timing) (constants string, before, after float64) {
	m := fitted.refit(timings)
	return fmt.Sprintf("%#.3v", m), fitted.misfit(timings), m.misfit(timings)
}

// misfit is the root mean square of the logarithms of the errors.
func (m *costModel) misfit(timings []Timing) float64 {
	var squares, weights float64
	for _, t := range timings {
		const negligible, buildingWeight = 1e-3, 0.25 // a whole count builds little
		costs := m.costs(t.Plan.(*plan), t.Record)
		passes, building := math.Log((costs.Counting+negligible)/(t.Took.Counting+negligible)), math.Log((costs.Preparing+negligible)/(t.Took.Preparing+negligible))
		squares += t.Weight * (passes*passes + buildingWeight*building*building)
		weights += t.Weight * (1 + buildingWeight)
	}
	return math.Sqrt(squares / weights)
}

// refit scales one constant at a time, by ever smaller factors.
func (m costModel) refit(timings []Timing) costModel {
	constants := []*float64{&m.cell, &m.lane, &m.streamed, &m.entry, &m.counted, &m.padded, &m.countedFit, &m.poolPower, &m.listed, &m.weight, &m.fit, &m.divided, &m.joinPower}
	best := m.misfit(timings)
	for factor := 1.5; factor > 1.002; factor = math.Pow(factor, 0.99) {
		// A power and its factor must change together, or either change alone would seem worse.
		for _, step := range []float64{math.Log(factor), -math.Log(factor)} {
			const typical = 28 // the logarithm of a product of lengths
			trial := m
			trial.joinPower, trial.divided = m.joinPower+step/typical, m.divided*math.Exp(-step)
			if misfit := trial.misfit(timings); misfit < best-1e-6 {
				m, best = trial, misfit
			}
		}
		for _, constant := range constants {
			for _, trial := range []float64{*constant * factor, *constant / factor} {
				old := *constant
				*constant = trial
				if misfit := m.misfit(timings); misfit < best-1e-6 {
					best = misfit
				} else {
					*constant = old
				}
			}
		}
	}
	return m
}
