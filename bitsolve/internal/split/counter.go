package split

import (
	"cmp"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/matrices"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// methods lists the ways to count a phase. Each phase goes to the plan that forecasts the least time for it.
// At least one must suit every phase.
var methods = []method.Method{
	matrices.Method{},
}

const even, odd = grid.Even, grid.Odd

// Config describes a count.
type Config struct {
	N int
	// Allowed has a mask of usable columns for each row, or is nil for the open
	// board. A board with masks has a grid of its own and uses no symmetry.
	Allowed []uint64
	// Workers is the most that a job will have.
	Workers int
	// Memory is the budget of the whole process, in bytes.
	Memory int64
	// Instructions is kernel.Fastest() if it has no name.
	Instructions kernel.InstructionSet
	Tuning       phase.Tuning
	// Methods, unless nil, takes the place of the table of methods. Tests compare methods that way.
	Methods []method.Method
}

// A Counter plans the counting of one board. It does not change once it is made.
type Counter struct {
	side         grid.Side
	records      []grid.Record
	phases       []*plannedPhase  // by the size of Record.Even; nil if no record has that size
	stripLengths map[grid.Set]int // the number of records with each Even
	engines      []method.Engine  // one for each method that has a phase
	memory       memoryPlan
}

// A plannedPhase is a phase and how it is counted. An empty phase has no plan.
type plannedPhase struct {
	*phase.Phase
	plan   method.Plan
	method int // an index of the table of methods
	engine int // an index of Counter.engines
}

// NewCounter plans a count. It returns a *MemoryError if the budget is too small for a single worker.
func NewCounter(config Config) (*Counter, error) {
	if config.Methods == nil {
		config.Methods = methods
	}
	if config.Instructions.Name == "" {
		config.Instructions = kernel.Fastest()
	}
	symmetry := grid.Symmetry{Side: grid.Side(config.N), Absent: config.Allowed != nil}
	c := &Counter{side: symmetry.Side, records: symmetry.Records(), phases: make([]*plannedPhase, symmetry.Width(even)+1), stripLengths: map[grid.Set]int{}}
	for _, record := range c.records {
		c.stripLengths[record.Even]++
	}
	var planning sync.WaitGroup
	for _, records := range groupBy(c.records, darkQueensInEvenRows) {
		planning.Go(func() {
			k := darkQueensInEvenRows(records[0])
			c.phases[k] = choosePlan(phase.New(symmetry, k, config.Allowed, config.Tuning), records, config.Methods, config.Instructions)
		})
	}
	planning.Wait()
	c.combinePlans(config.Methods)
	var err error
	if c.memory, err = planMemory(c.engines, config.Memory, config.Workers); err != nil {
		return nil, err
	}
	return c, nil
}

// choosePlan asks every method how it could count a phase, and takes the plan under which the records cost
// least. The alternative tuning takes the next best, unless that is much slower.
func choosePlan(p *phase.Phase, records []grid.Record, methods []method.Method, instructions kernel.InstructionSet) *plannedPhase {
	if p.Empty() {
		return &plannedPhase{Phase: p}
	}
	type offer struct {
		*plannedPhase
		cost float64
	}
	var offers []offer
	for i, m := range methods {
		for _, plan := range m.Plans(p, instructions) {
			offers = append(offers, offer{&plannedPhase{Phase: p, plan: plan, method: i}, sumCosts(records, plan.Costs).Total()})
		}
	}
	slices.SortStableFunc(offers, func(x, y offer) int { return cmp.Compare(x.cost, y.cost) })
	const littleSlower = 1.3
	if p.Tuning == phase.Alternative && len(offers) > 1 && offers[1].cost < littleSlower*offers[0].cost {
		return offers[1].plannedPhase
	}
	return offers[0].plannedPhase
}

// combinePlans makes an engine for each method, from the plans of the phases that went to it.
func (c *Counter) combinePlans(methods []method.Method) {
	for i, m := range methods {
		var plans []method.Plan
		for _, p := range c.phases {
			if p != nil && p.plan != nil && p.method == i {
				plans, p.engine = append(plans, p.plan), len(c.engines)
			}
		}
		if plans != nil {
			c.engines = append(c.engines, m.Combine(plans))
		}
	}
}

// Records returns the grid of the board.
func (c *Counter) Records() []grid.Record { return c.records }

// Empty reports whether a record is proven to be 0 without any counting.
func (c *Counter) Empty(record grid.Record) bool { return c.phaseOf(record).Empty() }

func (c *Counter) phaseOf(record grid.Record) *plannedPhase {
	return c.phases[darkQueensInEvenRows(record)]
}
