package montecarlo

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"example.com/nqueens/bitsolve/internal/average"
)

// fewSolutions makes a complete search worth a try.
const fewSolutions = 50_000

// survey takes a first look at a board, by a pilot and, if that finds few solutions or none, by a short search.
// The census is nil unless that search was complete. The error is ErrNoneFound if the pilot found no solution,
// and may then come with a census.
func (s *series) survey(ctx context.Context, effective float64) (pilot *average.Mean, all *census, err error) {
	if pilot, err = s.pilot(ctx, effective); err != nil {
		return nil, nil, err
	}
	if pilot.Log() < math.Log(fewSolutions) {
		all, err = censusOfFewSolutions(ctx, s.open)
	}
	if pilot.Effective() == 0 {
		err = cmp.Or(err, fmt.Errorf("%w in %d runs", ErrNoneFound, pilot.Count()))
	}
	return pilot, all, err
}

// pilot makes runs until they are worth so many equal ones, or until its patience ends: after a few seconds' worth,
// or a hundred on a large board. They serve to plan, and enter no result.
func (s *series) pilot(ctx context.Context, effective float64) (*average.Mean, error) {
	patience := max(100_000_000/s.squares(), 100)
	runs := new(average.Mean)
	for log, err := range eachRun(ctx, s, forPilot, func(r run) float64 { return r.log }) {
		if err != nil {
			return nil, err
		}
		if runs.Add(log); runs.Effective() >= effective || runs.Count() == patience {
			break
		}
	}
	return runs, nil
}
