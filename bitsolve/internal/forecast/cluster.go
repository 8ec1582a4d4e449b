package forecast

import (
	"context"
	"math"
	"runtime"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Cluster forecasts a count that is divided into shards, one for each of some machines, and says how many
// shards to use. Each machine has cores as fast as this one's, s.Threads of them, and a memory budget; a
// budget of 0 means as much as it can use. s.Memory only bounds the samples that are run here.
func Cluster(ctx context.Context, s run.Settings, n, machines int, budget int64) (f Forecast, shards int, err error) {
	there, here := s, s
	if there.Memory = func() int64 { return budget }; budget == 0 {
		there.Memory = func() int64 { return math.MaxInt64 / 2 }
	}
	counter, err := run.NewCounter(there, n, nil)
	if err != nil {
		return Forecast{}, 0, err
	}
	run.WarnIfCramped(there, counter)
	here.Threads, here.Memory = min(s.Threads, runtime.GOMAXPROCS(0)), func() int64 { return min(s.Memory(), there.Memory()) }
	whole, err := Shard(ctx, here, n, tally.Whole(), nil)
	if err != nil {
		return Forecast{}, 0, err
	}

	// Shards cannot share what they prepare, so together they cost more than the whole. The count ends
	// when the slowest of them does.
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
	return Forecast{par.Duration(3600 * hoursPerCost * slowest / float64(workers)), hoursPerCost * all, counter.PeakMemory()}, shards, nil
}
