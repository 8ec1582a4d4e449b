package run

import (
	"context"
	"math/big"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Count returns the total of each counter. They take turns, under one progress meter.
func (r *Runner) Count(ctx context.Context, counters ...*split.Counter) ([]*big.Int, error) {
	r.warnOfEconomy(counters[0])
	meter := NewMeter(0, Cost(counters...))
	totals := make([]*big.Int, len(counters))
	for i, counter := range counters {
		done := &journal{tally: tally.New(0, tally.Whole())} // which is never saved
		err := do(ctx, counter.Count(counter.Records(), meter.Add, done.add), func() { r.Progress(meter.Progress()) })
		if err != nil {
			return nil, err
		}
		if totals[i], err = Total(done.tally); err != nil {
			return nil, err
		}
	}
	return totals, nil
}

// Cost is that of all the records of some counters.
func Cost(counters ...*split.Counter) (cost float64) {
	for _, counter := range counters {
		cost += sumOver(counter.Records(), counter.Cost)
	}
	return cost
}

func sumOver(records []grid.Record, measure func(grid.Record) float64) (sum float64) {
	for _, record := range records {
		sum += measure(record)
	}
	return sum
}

// Total returns the number of solutions in a tally that has every record.
func Total(done *tally.Tally) (*big.Int, error) {
	total, sound := done.Total()
	if !sound {
		return nil, ErrWrongTotal
	}
	return total, nil
}
