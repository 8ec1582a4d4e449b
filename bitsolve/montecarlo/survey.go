package montecarlo

import (
	"context"
	"fmt"
	"math"

	"example.com/nqueens/bitsolve/internal/average"
	"example.com/nqueens/bitsolve/internal/cover"
)

// A survey is a first look at a board: by a pilot and, if that finds few solutions or none, by a short search.
type survey struct {
	pilot  average.Mean // of runs that serve to plan, and enter no result
	listed int          // the solutions that the search found
	census *census      // of those, if they are all; it has no spare numbers
}

const (
	fewSolutions   = 50_000
	searchBranches = 2_000_000 // some seconds
)

// survey ends its pilot at the first solution, since on a tight puzzle the search may be far quicker than more runs.
func (s *series) survey(ctx context.Context) (found survey, err error) {
	if found.pilot, err = s.pilot(ctx, 1); err != nil {
		return found, err
	}
	left := len(s.open.Rows)
	if found.pilot.Log() >= math.Log(fewSolutions) || left > cover.MaxOpen {
		return found, nil
	}
	all, complete, err := cover.New(s.open.Rows, s.open.Cols, s.open.Free).All(ctx, searchBranches)
	if found.listed = len(all); complete {
		found.census = &census{len(all), func(number int) []uint8 { return all[number][:left] }}
	}
	return found, err
}

// pilot makes runs until they are worth so many equal ones, or until its patience ends. That is after a few seconds'
// worth of runs (but at least a hundred) if none has found a solution, and otherwise after ten times as many.
func (s *series) pilot(ctx context.Context, effective float64) (runs average.Mean, _ error) {
	patience := max(100_000_000/s.squares(), 100)
	for log, err := range eachRun(ctx, s, forPilot, func(r run) float64 { return r.log }) {
		if err != nil {
			return runs, err
		}
		runs.Add(log)
		enough, fruitless := runs.Effective() >= effective, runs.Effective() == 0 && runs.Count() == patience
		if enough || fruitless || runs.Count() == 10*patience {
			break
		}
	}
	return runs, nil
}

// gaveUp says why the runs are of no use on this board.
func (found *survey) gaveUp() error {
	if found.listed == 0 && found.pilot.Effective() == 0 {
		return fmt.Errorf("%w: found no solution in %d runs, so the puzzle has none or is too tight for this method", ErrGaveUp, found.pilot.Count())
	}
	return fmt.Errorf("%w: the puzzle has solutions, but is so tight that %d runs found too few of them", ErrGaveUp, found.pilot.Count())
}
