package run

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

const (
	// sampleTime is shared out among the phases of a count. A phase gets less than
	// its share of the work if it is large and more if it is small.
	sampleTime = 7 * time.Second
	// samplePatience is how long a phase may take to build the lanes of one record.
	samplePatience = 45 * time.Second
)

// A Forecast is what a count would take.
type Forecast struct {
	Time      time.Duration
	CoreHours float64
	Memory    int64
}

// newForecast takes the seconds of each worker. Workers beyond the CPUs wait for much of that time.
func newForecast(seconds float64, workers int, memory int64) Forecast {
	return Forecast{duration(seconds), seconds * float64(min(workers, runtime.GOMAXPROCS(0))) / 3600, memory}
}

// Forecast is for a shard on this machine. If that is short, it times a call of count instead,
// unless count is nil.
//
// A pace, here, is the seconds that a thread takes for each second of a cost.
func (r *Runner) Forecast(ctx context.Context, n int, shard tally.Shard, count func() error) (Forecast, error) {
	config := r.config(n, nil)
	counter, err := split.NewCounter(config)
	short, tooSmall := errors.AsType[*split.MemoryError](err)
	if tooSmall {
		config.Memory = short.Needed
		counter, err = split.NewCounter(config)
	}
	if err != nil {
		return Forecast{}, err
	}
	pace, err := r.measurePace(ctx)
	if err != nil {
		return Forecast{}, err
	}
	_, records := tally.New(n, shard).Share()
	cost := counter.Costs(records).Total()
	switch seconds := pace * cost / float64(min(r.Threads, runtime.GOMAXPROCS(0))); {
	case tooSmall: // nothing can be sampled
		return newForecast(seconds, r.Threads, short.Needed), nil
	case count != nil && seconds < sampleTime.Seconds()/2:
		began := time.Now()
		err := count()
		return newForecast(time.Since(began).Seconds(), r.Threads, counter.PeakMemory()), err
	}

	phases := counter.Phases(records)
	workers, _ := counter.Economy()
	var shares, sampledCost, sampledSeconds float64
	for _, records := range phases {
		shares += math.Sqrt(counter.Costs(records).Total())
	}
	costPerSecond := float64(min(workers, runtime.GOMAXPROCS(0))) / pace
	for _, records := range phases {
		costs := counter.Costs(records)
		if costs.Total() <= cost/50 {
			continue
		}
		allowed := sampleTime.Seconds() * math.Sqrt(costs.Total()) / shares * costPerSecond
		if sample := drawSample(counter, records, allowed); counter.Costs(sample).Building < samplePatience.Seconds()*costPerSecond {
			seconds, err := scaleUp(ctx, counter, sample, allowed, costs)
			if err != nil {
				return Forecast{}, err
			}
			sampledCost, sampledSeconds = sampledCost+costs.Total(), sampledSeconds+seconds
		}
	}
	pace *= float64(workers) / float64(min(workers, runtime.GOMAXPROCS(0)))
	if sampledCost > 0 { // the other phases are more like those than like a small board
		pace = sampledSeconds / sampledCost
	}
	return newForecast(pace*cost/float64(workers), workers, counter.PeakMemory()), nil
}

// drawSample takes records at equal steps of cost: at least one, and as many as can have
// their lanes built for half of the allowed cost.
func drawSample(counter *split.Counter, records []grid.Record, allowed float64) (sample []grid.Record) {
	upTo := make([]float64, len(records)+1)
	for i, record := range records {
		upTo[i+1] = upTo[i] + counter.Cost(record)
	}
	const most = 16
	for size := most; size == most || size > 0 && counter.Costs(sample).Building > allowed/2; size-- {
		sample = nil
		for step := range size {
			i, _ := slices.BinarySearch(upTo[1:], (float64(step)+0.5)/float64(size)*upTo[len(records)])
			sample = append(sample, records[i])
		}
		sample = slices.Compact(sample)
	}
	return sample
}

// scaleUp times a share of the tasks of a sample on all workers at once, as a count would
// run them. It returns the seconds of one thread for some costs, at that pace.
func scaleUp(ctx context.Context, counter *split.Counter, sample []grid.Record, allowed float64, costs split.Costs) (float64, error) {
	expected := counter.Costs(sample)
	job, took := counter.Sample(sample, max(allowed/2, allowed-expected.Building)/expected.Passes)
	if err := do(ctx, job, nil); err != nil {
		return 0, err
	}
	return costs.Building*took().Building/expected.Building + costs.Passes*took().Passes/expected.Passes, nil
}

// measurePace times a small count on one thread.
func (r *Runner) measurePace(ctx context.Context) (float64, error) {
	const n, memory = 17, 256 << 20
	alone := Runner{1, func() int64 { return memory }, r.Instructions, r.Tuning, func(Progress) {}, func(error) {}}
	counter, err := alone.NewCounter(n, nil)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = alone.Count(ctx, counter)
	return time.Since(began).Seconds() / Cost(counter), err
}
