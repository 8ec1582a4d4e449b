package split

import (
	"context"
	"math/big"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// Count returns the job of counting some records, given in the order of the grid. Its workers call
// progress with the Cost of what they have just done, and found with each record's subtotal, in thirds.
func (c *Counter) Count(records []grid.Record, progress func(cost float64), found func(grid.Record, *big.Int) error) flow.Job {
	return c.newJob(nil, func(pl *planner) { pl.addRecords(records, progress, found) })
}

// A planner produces the steps of a job. It runs only when the workers want more steps, on one of them at a time.
type planner struct {
	*Counter
	steps   *sequence
	openers []method.Opener // by engine
}

// newJob returns the job whose steps plan adds. The sampler is nil unless the job is a sample.
func (c *Counter) newJob(s *sampler, plan func(*planner)) flow.Job {
	return flow.Job{Workers: c.memory.workers, Budget: c.memory.shared, Steps: func(yield func(*flow.Step) bool) {
		pl := &planner{Counter: c, steps: &sequence{yield: yield, sampler: s}}
		for _, e := range c.engines {
			pl.openers = append(pl.openers, e.Begin(pl.steps))
		}
		plan(pl)
	}}
}

// A weightedSum is something to count: a record, or for an audit a single cell.
type weightedSum struct {
	units    []phase.Unit
	weights  [phase.Kinds]uint64
	progress func(share float64) // is called with each further share of it that is done
	found    func(total *big.Int) error
}

func (pl *planner) addRecords(records []grid.Record, progress func(cost float64), found func(grid.Record, *big.Int) error) {
	for _, strip := range pl.InStrips(records) {
		if pl.steps.stopped {
			return
		}
		p := pl.phaseOf(strip[0])
		sums := make([]weightedSum, len(strip))
		for i, record := range strip {
			cost := pl.Cost(record)
			sums[i] = weightedSum{
				units:    p.Units(p.DarkRows(record)),
				weights:  p.Weights(record),
				progress: func(share float64) { progress(share * cost) },
				found:    func(subtotal *big.Int) error { return found(record, subtotal) },
			}
		}
		pl.addStrip(p, p.Columns(strip[0].Even), sums)
	}
}

// addStrip adds the steps for some sums that have the same columns. A sum with no units is 0, and its
// phase's method never sees it.
func (pl *planner) addStrip(p *plannedPhase, columns phase.Columns, sums []weightedSum) {
	var units [][]phase.Unit
	for _, sum := range sums {
		units = append(units, sum.units)
	}
	var strip method.Strip
	if units = slices.DeleteFunc(units, func(u []phase.Unit) bool { return len(u) == 0 }); len(units) > 0 {
		strip = pl.openers[p.engine](p.Phase, columns, units)
		defer strip.Close()
	}
	for _, sum := range sums {
		if pl.steps.stopped {
			return
		}
		total, found := new(sharedSum), sum.found
		var counting []*flow.Step
		if len(sum.units) > 0 {
			counting = strip.Count(method.Record{Units: sum.units, Weights: sum.weights, Add: total.add, Progress: sum.progress})
		} else {
			sum.progress(1)
		}
		pl.steps.AddPreparing(&flow.Step{Needs: counting, Do: func(context.Context, int, int) error { return found(total.sum.Big()) }})
	}
}

// A sharedSum collects the parts of one sum from many workers.
type sharedSum struct {
	mu  sync.Mutex
	sum method.Sum
}

func (s *sharedSum) add(part method.Sum) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sum.Add(part)
}
