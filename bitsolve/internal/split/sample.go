package split

import (
	"context"
	"slices"
	"time"
)

// A Phase is the records with one number of dark queens, which run alike.
type Phase struct {
	Records []Record
	Workers int // that fit the budget at once
}

// Phases returns those that have any work.
func (c *Counter) Phases() []Phase {
	var phases []Phase
	var current *phase
	for _, record := range c.records {
		p := c.phaseOf(record)
		if p.empty() {
			continue
		}
		if p != current {
			phases, current = append(phases, Phase{Workers: p.limits.workers}), p
		}
		last := &phases[len(phases)-1]
		last.Records = append(last.Records, record)
	}
	return phases
}

// Sample does a record's jobs, from the share start of them on, until it has done
// all or taken enough time. It returns the seconds taken for each second of Cost.
// Building lists is left out of both, since other records would share it.
func (c *Counter) Sample(ctx context.Context, record Record, start float64, enough time.Duration) (pace float64, err error) {
	err = c.onRecord(ctx, record, func(r *recordCount, jobs []*job) error {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		first, began := int(start*float64(len(jobs))), time.Now()
		_, err := r.sum(ctx, slices.Concat(jobs[first:], jobs[:first]), func(done float64) {
			took := time.Since(began) - r.fetching
			pace = took.Seconds() / (done * c.pairingCost(record))
			if time.Since(began) > enough {
				stop()
			}
		})
		if pace > 0 {
			return nil
		}
		return err
	})
	return pace, err
}

// Forget frees the lists that samples left behind.
func (c *Counter) Forget() { c.cache.drop(func(cacheKey) bool { return true }) }
