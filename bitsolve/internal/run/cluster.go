package run

import (
	"context"
	"math"
	"runtime"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// ForecastCluster is for a count in shards, one on each of some machines. They have cores like
// these, the runner's threads, and a budget, or all that they can use if that is 0. The runner's own
// memory is for the sample.
func (r *Runner) ForecastCluster(ctx context.Context, n, machines int, budget int64) (f Forecast, shards int, err error) {
	there, here := *r, *r
	if there.Memory = func() int64 { return budget }; budget == 0 {
		there.Memory = func() int64 { return math.MaxInt64 / 2 }
	}
	counter, err := there.NewCounter(n, nil)
	if err != nil {
		return Forecast{}, 0, err
	}
	there.warnOfEconomy(counter)
	here.Threads, here.Memory = min(r.Threads, runtime.GOMAXPROCS(0)), func() int64 { return min(r.Memory(), there.Memory()) }
	whole, err := here.Forecast(ctx, n, tally.Whole(), nil)
	if err != nil {
		return Forecast{}, 0, err
	}

	// Each shard builds its own lanes, and the count ends with the slowest.
	shards = min(machines, len(counter.Records()))
	shares := make([][]grid.Record, shards)
	for position, record := range counter.Records() {
		owner := tally.Owner(position, shards).Index
		shares[owner] = append(shares[owner], record)
	}
	var all, slowest float64
	for _, share := range shares {
		cost := counter.Costs(share).Total()
		all, slowest = all+cost, max(slowest, cost)
	}
	hoursPerCost := whole.CoreHours / max(counter.Costs(counter.Records()).Total(), math.SmallestNonzeroFloat64)
	workers, _ := counter.Economy()
	return Forecast{duration(3600 * hoursPerCost * slowest / float64(workers)), hoursPerCost * all, counter.PeakMemory()}, shards, nil
}
