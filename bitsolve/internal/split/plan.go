package split

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A Job is steps that some workers can do within a budget: see package flow.
type Job struct {
	Steps   iter.Seq[*flow.Step]
	Workers int
	Budget  int64
}

// A planner yields the steps of a job, one by one as the workers come to need them.
type planner struct {
	*Counter
	yield      func(*flow.Step) bool
	sampler    *sampler // nil for a whole count
	stopped    bool
	replaced   []*flow.Step // to be announced by the next step
	workspaces []*pairs.Workspace
	spare      sync.Pool // of minor matrices
	shelved    *phase
	shelves    [2]*pairs.Shelf // of that phase, by role
}

func (c *Counter) newJob(plan func(*planner)) Job {
	return Job{Workers: c.memory.workers, Budget: c.memory.shared, Steps: func(yield func(*flow.Step) bool) {
		plan(&planner{Counter: c, yield: yield, workspaces: make([]*pairs.Workspace, c.memory.workers)})
	}}
}

// add takes a step that others wait for.
func (pl *planner) add(step *flow.Step) *flow.Step {
	if step.Urgent = true; pl.sampler != nil {
		pl.sampler.building.time(step, 0)
	}
	return pl.send(step)
}

// addPass gives a step a part for each band.
func (pl *planner) addPass(step *flow.Step, s *strip, p *pool) *flow.Step {
	l := &s.layouts[p.role]
	step.Parts = func() int { return len(l.bands) }
	if pl.sampler != nil {
		pl.sampler.passes[p.role].thin(step, len(p.sets), l)
	}
	return pl.send(step)
}

func (pl *planner) send(step *flow.Step) *flow.Step {
	step.Replaces, pl.replaced = pl.replaced, nil
	pl.stopped = pl.stopped || !pl.yield(step)
	return step
}

// replace says that no step still to come needs the results of these.
func (pl *planner) replace(steps ...*flow.Step) { pl.replaced = append(pl.replaced, steps...) }

// workspace is called by that worker alone.
func (pl *planner) workspace(worker int) *pairs.Workspace {
	if pl.workspaces[worker] == nil {
		pl.workspaces[worker] = pairs.NewWorkspace(pl.instructions)
	}
	return pl.workspaces[worker]
}

// shelvesOf drops those of the phase before.
func (pl *planner) shelvesOf(p *phase) [2]*pairs.Shelf {
	if pl.shelved != p {
		pl.shelved, pl.shelves = p, [2]*pairs.Shelf{}
		for r, bytes := range p.shelfBytes(pl.memory.shelves / 2) {
			if bytes > 0 {
				pl.shelves[r] = pairs.NewShelf(bytes)
			}
		}
	}
	return pl.shelves
}

// Count returns the job of counting some records, given in the order of the grid. Its
// workers tell progress the Cost of what they have just done, and give found each
// subtotal, in thirds.
func (c *Counter) Count(records []grid.Record, progress func(cost float64), found func(grid.Record, *big.Int) error) Job {
	return c.newJob(func(pl *planner) { pl.addRecords(records, progress, found) })
}

func (pl *planner) addRecords(records []grid.Record, progress func(cost float64), found func(grid.Record, *big.Int) error) {
	for _, strip := range pl.InStrips(records) {
		if pl.stopped {
			return
		}
		p, a := pl.phaseOf(strip[0]), strip[0].Even
		sums := make([]sum, len(strip))
		for i, record := range strip {
			cost := pl.Cost(record)
			sums[i] = sum{
				units:    p.units(p.darkRowsOf(record)),
				weights:  p.weightsOf(record),
				progress: func(share float64) { progress(share * cost) },
				finish:   func(subtotal *big.Int) error { return found(record, subtotal) },
			}
		}
		pl.addSums(p, p.strips[a], func() columnChoice { return p.columnsOf(a) }, sums)
	}
}

// InStrips groups records, given in the order of the grid. The phases with the longest lists go first, so that the count
// ends with short tasks.
func (c *Counter) InStrips(records []grid.Record) (strips [][]grid.Record) {
	for i, record := range records {
		if i == 0 || record.Even != records[i-1].Even {
			strips = append(strips, nil)
		}
		strips[len(strips)-1] = append(strips[len(strips)-1], record)
	}
	queens := func(strip []grid.Record) int { return c.phaseOf(strip[0]).colours[major].queens() }
	slices.SortStableFunc(strips, func(x, y []grid.Record) int { return cmp.Compare(queens(y), queens(x)) })
	return strips
}

// A stripPlan is what the planner knows of the strip that it has come to.
type stripPlan struct {
	*strip
	limits   stripLimits
	poolings [2]*pooling // by role
	held     []*pool     // whose lanes are in memory
}

// addSums adds the steps of a strip.
func (pl *planner) addSums(p *phase, size *stripSize, choose func() columnChoice, sums []sum) {
	var units [][]unit
	for _, record := range sums {
		units = append(units, record.units)
	}
	s := new(stripPlan)
	if slices.ContainsFunc(units, func(u []unit) bool { return len(u) > 0 }) {
		s = pl.planStrip(pl.addStrip(p, size, choose), units)
		defer pl.replace(s.linked)
	}
	for _, record := range sums {
		if pl.stopped {
			return
		}
		if len(record.units) == 0 {
			record.progress(1)
		}
		pl.addSum(s, record)
	}
	pl.dropLanes(s)
}

func (pl *planner) planStrip(strip *strip, units [][]unit) *stripPlan {
	s := &stripPlan{strip: strip}
	var demand rowDemand
	for _, r := range roles {
		s.poolings[r] = newPooling(s.colours[r], r, units)
		for product, sets := range s.poolings[r].sets {
			demand[r][product].sliced = len(sets)
		}
	}
	for _, ofRecord := range units {
		for product, streamed := range s.poolings[minor].streamedSets(ofRecord) {
			demand[minor][product].streamed = max(demand[minor][product].streamed, streamed)
		}
	}
	s.limits = pl.memory.fit(s.phase, s.size, demand)
	for _, r := range roles {
		s.poolings[r].divide(s.limits.poolSize[r])
	}
	return s
}

// lanesOf adds the steps that build a pool, unless its lanes are still there.
func (pl *planner) lanesOf(s *stripPlan, p *pool) *builtPool {
	if p.built == nil {
		if !s.limits.keepLanes {
			pl.dropLanes(s)
		}
		p.built, s.held = pl.addPool(s.strip, p), append(s.held, p)
	}
	return p.built
}

func (pl *planner) dropLanes(s *stripPlan) {
	for _, p := range s.held {
		pl.replace(p.built.steps...)
		p.built = nil
	}
	s.held = nil
}
