// Package forecast tells how long a count by the colour split will take, and how much memory, without
// doing it.
//
// Package split gives each record a cost: the seconds that a nominal CPU would need for it. What is left to
// find out is the pace of this machine, which is the real seconds that a thread takes for each second of
// cost. A small board gives a first idea of it. Large boards miss the caches more, so the pace is then
// measured again on a sample of each large phase of the real count.
package forecast

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/tally"
)

const (
	// sampleTime is how long all samples together should run. Each phase gets a part that grows with the
	// square root of its cost, so that the small phases too are sampled well enough.
	sampleTime = 7 * time.Second
	// samplePatience is the longest that preparing a sample may take. A phase that needs more is not sampled.
	// One with less than a third of the cost gets less patience, in proportion.
	samplePatience = 45 * time.Second
)

// A Forecast is what a count would take.
type Forecast struct {
	Time      time.Duration
	CoreHours float64
	Memory    int64
}

// newForecast describes a count whose workers all run for so many seconds. If there are more workers
// than CPUs, only the CPUs use up core-hours.
func newForecast(seconds float64, workers int, memory int64) Forecast {
	return Forecast{par.Duration(seconds), seconds * float64(min(workers, runtime.GOMAXPROCS(0))) / 3600, memory}
}

// Shard forecasts the count of a shard on this machine. If that would be over sooner than the samples,
// it calls count and returns the time that this took, unless count is nil.
func Shard(ctx context.Context, s run.Settings, n int, shard tally.Shard, count func() error) (Forecast, error) {
	config := s.Config(n, nil)
	counter, err := split.NewCounter(config)
	short, tooSmall := errors.AsType[*split.MemoryError](err)
	if tooSmall {
		config.Memory = short.Needed
		counter, err = split.NewCounter(config)
	}
	if err != nil {
		return Forecast{}, err
	}
	pace, err := Pace(ctx, s)
	if err != nil {
		return Forecast{}, err
	}
	records := shard.Records(n)
	cost := counter.Costs(records).Total()
	switch seconds := pace * cost / float64(min(s.Threads, runtime.GOMAXPROCS(0))); {
	case tooSmall: // nothing can be sampled
		return newForecast(seconds, s.Threads, short.Needed), nil
	case count != nil && seconds < sampleTime.Seconds()/2:
		began := time.Now()
		err := count()
		return newForecast(time.Since(began).Seconds(), s.Threads, counter.PeakMemory()), err
	}

	workers, _ := counter.Economy()
	if pace, err = samplePace(ctx, counter, records, pace); err != nil {
		return Forecast{}, err
	}
	return newForecast(pace*cost/float64(workers), workers, counter.PeakMemory()), nil
}

// samplePace returns the pace of each worker on some records, while all the workers run. It takes the pace
// of one thread on a small board, to know how large its samples may be.
func samplePace(ctx context.Context, counter *split.Counter, records []grid.Record, pace float64) (float64, error) {
	cost, phases := counter.Costs(records).Total(), counter.InPhases(records)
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
		patience := samplePatience.Seconds() * min(1, 3*costs.Total()/cost) * costPerSecond
		if sample := drawSample(counter, records, allowed); counter.Costs(sample).Preparing < patience {
			seconds, err := scaleUp(ctx, counter, sample, allowed, costs)
			if err != nil {
				return 0, err
			}
			sampledCost, sampledSeconds = sampledCost+costs.Total(), sampledSeconds+seconds
		}
	}
	if sampledCost > 0 { // the phases that were not sampled are more like these than like a small board
		return sampledSeconds / sampledCost, nil
	}
	return pace * float64(workers) / float64(min(workers, runtime.GOMAXPROCS(0))), nil
}

// drawSample picks records at equal steps of cost, so that a costly record is the more likely to be picked.
// It picks as many as can be prepared for half of the allowed cost, but at least one.
func drawSample(counter *split.Counter, records []grid.Record, allowed float64) (sample []grid.Record) {
	upTo := make([]float64, len(records)+1)
	for i, record := range records {
		upTo[i+1] = upTo[i] + counter.Cost(record)
	}
	const most = 16
	for size := most; size == most || size > 0 && counter.Costs(sample).Preparing > allowed/2; size-- {
		sample = nil
		for step := range size {
			i, _ := slices.BinarySearch(upTo[1:], (float64(step)+0.5)/float64(size)*upTo[len(records)])
			sample = append(sample, records[i])
		}
		sample = slices.Compact(sample)
	}
	return sample
}

// scaleUp runs as much of a sample as the allowed cost pays for, on all workers at once as a count would.
// It returns the seconds that one thread would need for the given costs, at the pace that it saw.
func scaleUp(ctx context.Context, counter *split.Counter, sample []grid.Record, allowed float64, costs method.Costs) (float64, error) {
	expected := counter.Costs(sample)
	job, took := counter.Sample(sample, max(allowed/2, allowed-expected.Preparing)/expected.Counting)
	if err := job.Run(ctx, nil); err != nil {
		return 0, err
	}
	return costs.Preparing*took().Preparing/expected.Preparing + costs.Counting*took().Counting/expected.Counting, nil
}

// Pace returns the pace of one thread on a small board. Measuring it takes a fraction of a second.
func Pace(ctx context.Context, s run.Settings) (float64, error) {
	const n, memory = 17, 256 << 20
	s.Threads, s.Memory, s.Progress, s.Warn = 1, func() int64 { return memory }, func(par.Progress) {}, func(error) {}
	counter, err := run.NewCounter(s, n, nil)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = run.Count(ctx, s, counter)
	return time.Since(began).Seconds() / run.Cost(counter), err
}
