package split

import (
	"fmt"

	"example.com/nqueens/bitsolve/internal/split/method"
)

const (
	// fixedMemory covers the program, its runtime and the grid.
	fixedMemory = 13 << 20
	// liveShare is how much of the remaining budget may be data in use. The garbage collector needs the rest.
	liveShare = 0.75
	// lookAhead is extra memory for each worker. It lets idle workers prepare later strips.
	lookAhead = 64 << 20
)

// usableMemory returns the bytes of data that fit a budget, and budgetFor the least budget for so many bytes.
func usableMemory(budget int64) int64 { return int64(liveShare * float64(budget-fixedMemory)) }
func budgetFor(usable int64) int64    { return int64(float64(usable+1)/liveShare) + 1 + fixedMemory }

// A MemoryError reports a budget that is too small for one worker.
type MemoryError struct{ Needed int64 }

func (e *MemoryError) Error() string { return fmt.Sprintf("%d bytes of memory are needed", e.Needed) }

// A memoryPlan divides a budget. Its sizes are in bytes.
type memoryPlan struct {
	budget    int64
	workers   int
	workspace int64 // the scratch memory of each worker
	shared    int64 // the results of steps
	caches    int64
	cramped   bool // some engine would be much faster with more
}

// Economy says what a tight budget costs: it returns the number of workers that fit, and whether each of
// them counts much more slowly than it could.
func (c *Counter) Economy() (workers int, cramped bool) { return c.memory.workers, c.memory.cramped }

// PeakMemory bounds the memory that the process would use for the count.
func (c *Counter) PeakMemory() int64 {
	// Only rounding can put the plan over the budget.
	return min(c.memory.budget, budgetFor(c.memory.live()))
}

func (m memoryPlan) live() int64 { return int64(m.workers)*m.workspace + m.shared + m.caches }

// planMemory divides a budget, and tells each engine its part. If memory is short it first takes smaller
// workspaces, and only when it has come to the smallest does it run fewer workers.
func planMemory(engines []method.Engine, budget int64, workers int) (memoryPlan, error) {
	// The engines take turns with the shared memory, but a worker keeps a workspace for each of them.
	needs := make([]method.Needs, len(engines))
	var least, wanted int64
	smallest := 0
	for i, e := range engines {
		needs[i] = e.Needs()
		least, wanted, smallest = max(least, needs[i].Least), max(wanted, needs[i].Wanted), max(smallest, len(needs[i].Workspaces)-1)
	}
	usable := usableMemory(budget)
	forWorkspaces := usable - max(least, min(wanted, usable/3))
	choice := 0
	for choice < smallest && int64(workers)*workspaceBytes(needs, choice) > forWorkspaces {
		choice++
	}

	m := memoryPlan{budget: budget, workspace: workspaceBytes(needs, choice)}
	if usable < least+m.workspace {
		return memoryPlan{}, &MemoryError{budgetFor(least + m.workspace)}
	}
	m.workers = int(min(int64(workers), (usable-least)/m.workspace))
	m.shared = min(usable-int64(m.workers)*m.workspace, wanted+int64(m.workers)*lookAhead)
	for i, e := range engines {
		use := e.Accept(method.Grant{Workers: m.workers, Workspace: min(choice, len(needs[i].Workspaces)-1), Shared: m.shared, Spare: usable - m.live()})
		m.caches, m.cramped = m.caches+use.Caches, m.cramped || use.Cramped
	}
	return m, nil
}

// workspaceBytes is the memory of one worker if each engine takes the same choice from its list of
// workspaces, or its last if the list is shorter.
func workspaceBytes(needs []method.Needs, choice int) (total int64) {
	for _, n := range needs {
		total += n.Workspaces[min(choice, len(n.Workspaces)-1)]
	}
	const stackBytes = 8 << 10 // a worker takes this much even if it has nothing to count
	return max(total, stackBytes)
}
