package split

import (
	"sync"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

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
	Tuning       Tuning
}

// A Counter plans the counting of one board. It does not change once it is made.
type Counter struct {
	side          grid.Side
	records       []grid.Record
	phases        []*phase         // by the size of Record.Even; nil if it has no records
	stripLengths  map[grid.Set]int // in records, by Record.Even
	memory        memoryPlan
	largestMatrix int // entries of a minor colour
	instructions  kernel.InstructionSet
}

// NewCounter returns a *MemoryError if the budget is too small for a single worker.
func NewCounter(config Config) (*Counter, error) {
	symmetry := grid.Symmetry{Side: grid.Side(config.N), Absent: config.Allowed != nil}
	c := &Counter{side: symmetry.Side, records: symmetry.Records(), phases: make([]*phase, symmetry.Width(even)+1), instructions: config.Instructions}
	if c.instructions.Name == "" {
		c.instructions = kernel.Fastest()
	}
	c.stripLengths = map[grid.Set]int{}
	var planning sync.WaitGroup
	for i, record := range c.records {
		c.stripLengths[record.Even]++
		if k := record.Even.Len(); i == 0 || k != c.records[i-1].Even.Len() {
			planning.Go(func() { c.phases[k] = newPhase(symmetry, k, config.Allowed, config.Tuning) })
		}
	}
	planning.Wait()
	for _, p := range c.busyPhases() {
		c.largestMatrix = max(c.largestMatrix, int(p.largestStrip.entries(minor)))
	}
	var err error
	if c.memory, err = planMemory(c.busyPhases(), config.Memory, config.Workers); err != nil {
		return nil, err
	}
	return c, nil
}

// Records returns the grid of the board.
func (c *Counter) Records() []grid.Record { return c.records }

// Empty reports whether a record is proven to be 0 without any counting.
func (c *Counter) Empty(record grid.Record) bool { return c.phaseOf(record).empty() }

func (c *Counter) phaseOf(record grid.Record) *phase { return c.phases[record.Even.Len()] }

func (c *Counter) busyPhases() (busy []*phase) {
	for _, p := range c.phases {
		if p != nil && !p.empty() {
			busy = append(busy, p)
		}
	}
	return busy
}
