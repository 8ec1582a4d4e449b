package run

import (
	"context"
	"math/big"
	"sync"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Count returns the number of solutions that each counter finds. They run one after the other, and
// progress is reported for all of them together.
func Count(ctx context.Context, s Settings, counters ...*split.Counter) ([]*big.Int, error) {
	WarnIfCramped(s, counters[0])
	meter := par.NewMeter(0, Cost(counters...))
	totals := make([]*big.Int, len(counters))
	for i, counter := range counters {
		var mu sync.Mutex
		thirds := new(big.Int)
		job := counter.Count(counter.Records(), meter.Add, func(_ grid.Record, subtotal *big.Int) error {
			mu.Lock()
			defer mu.Unlock()
			thirds.Add(thirds, subtotal)
			return nil
		})
		if err := job.Run(ctx, func() { s.Progress(meter.Progress()) }); err != nil {
			return nil, err
		}
		var whole bool
		if totals[i], whole = grid.Solutions(thirds); !whole {
			return nil, ErrWrongTotal
		}
	}
	return totals, nil
}

// Cost forecasts the seconds that one thread of a nominal CPU takes for all the records of some counters.
func Cost(counters ...*split.Counter) (cost float64) {
	for _, counter := range counters {
		for _, record := range counter.Records() {
			cost += counter.Cost(record)
		}
	}
	return cost
}
