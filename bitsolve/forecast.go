package bitsolve

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/nqueens/bitsolve/internal/split"
)

const (
	// sampleTime is shared out among the phases of a count. A phase gets less than
	// its share of the work if it is large and more if it is small.
	sampleTime = 7 * time.Second
	// samplePatience is how long a phase may take to finish a first piece of work.
	samplePatience = 20 * time.Second
)

// forecast returns the time and the memory of a count by the split engine.
func (r *countRun) forecast(ctx context.Context, n int) (time.Duration, int64, error) {
	config := split.Config{N: n, Workers: r.Threads, Memory: r.memory()}
	counter, err := split.NewCounter(config)
	short, tooSmall := errors.AsType[*split.MemoryError](err)
	if tooSmall {
		config.Memory = short.Needed
		counter, err = split.NewCounter(config)
	}
	if err != nil {
		return 0, 0, err
	}
	pace, err := measurePace(ctx)
	if err != nil {
		return 0, 0, err
	}
	cost := totalCost(counter, counter.Records())
	switch seconds := pace * cost / float64(r.Threads); {
	case tooSmall: // nothing can be sampled
		return duration(seconds), short.Needed, nil
	case seconds < sampleTime.Seconds()/2:
		began := time.Now()
		_, err := Count(ctx, n, CountOptions{Engine: r.Engine, Threads: r.Threads, Memory: r.Memory})
		return time.Since(began), counter.PeakMemory(), err
	}

	phases := counter.Phases()
	var shares, seconds float64
	for _, phase := range phases {
		shares += math.Sqrt(totalCost(counter, phase.Records))
	}
	for _, phase := range phases {
		phaseCost, phasePace := totalCost(counter, phase.Records), pace
		if phaseCost > cost/50 {
			slice := duration(sampleTime.Seconds() * math.Sqrt(phaseCost) / shares)
			if sampled, ok := samplePace(ctx, counter, phase, slice); ok {
				phasePace = sampled
			}
		}
		seconds += phasePace * phaseCost / float64(phase.Workers)
	}
	return duration(seconds), counter.PeakMemory(), nil
}

// samplePace times random records of a phase on all its workers at once, as a count
// would run. It returns the seconds taken for each second of their Cost.
func samplePace(ctx context.Context, counter *split.Counter, phase split.Phase, slice time.Duration) (pace float64, ok bool) {
	deadline := time.Now().Add(slice)
	ctx, cancel := context.WithTimeout(ctx, samplePatience)
	defer cancel()
	defer counter.Forget()

	upTo := make([]float64, len(phase.Records)+1)
	for i, record := range phase.Records {
		upTo[i+1] = upTo[i] + counter.Cost(record)
	}
	var mu sync.Mutex
	var paces, samples float64
	err := fanOut(ctx, phase.Workers, phase.Workers, func(ctx context.Context, worker int) error {
		random := rand.New(rand.NewPCG(uint64(worker), 1))
		for first := true; first || time.Now().Before(deadline); first = false {
			// Drawn in proportion to their cost, so that a plain mean of paces is right.
			i, _ := slices.BinarySearch(upTo[1:], (1-random.Float64())*upTo[len(phase.Records)])
			pace, err := counter.Sample(ctx, phase.Records[i], random.Float64(), slice/8)
			if err != nil {
				return err
			}
			mu.Lock()
			paces, samples = paces+pace, samples+1
			mu.Unlock()
		}
		return nil
	}, nil)
	return paces / samples, err == nil || samples > 0
}

// measurePace times a small count, and returns the seconds that one thread of this
// machine takes for each second of split.Counter.Cost.
func measurePace(ctx context.Context) (float64, error) {
	const n, memory = 17, 256 << 20
	counter, err := split.NewCounter(split.Config{N: n, Workers: 1, Memory: memory})
	if err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = Count(ctx, n, CountOptions{Threads: 1, Memory: memory})
	return time.Since(began).Seconds() / totalCost(counter, counter.Records()), err
}
