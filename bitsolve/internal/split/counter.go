package split

import (
	"context"
	"math/big"
	"sync"

	"golang.org/x/sync/semaphore"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// Config describes a count.
type Config struct {
	N int
	// Allowed has a mask of usable columns for each row, or is nil for the open
	// board. A board with masks has a grid of its own and uses no symmetry.
	Allowed []uint64
	// Workers is the most records that will be counted at once.
	Workers int
	// Memory is the budget of the whole process, in bytes.
	Memory int64
	// Kernels is kernel.Fastest() if nil.
	Kernels *kernel.Set
}

// A Counter counts records. Its Count, Sample and Cell may run concurrently.
type Counter struct {
	symmetry
	workers int
	kernels *kernel.Set
	phases  map[int]*phase // by the size of Record.Even
	records []Record

	digitBits, chunkLength int // the constants, unless a test wants to reach their edge cases

	budget int64
	usable int64               // the part of the budget for live data
	memory *semaphore.Weighted // of usable; what workers leave goes to the cache
	cache  *cache

	mu           sync.Mutex
	idle         map[*phase][]*workspace
	phasePending map[*phase]int // scheduled records not yet finished
	stripPending map[Set]int
}

// NewCounter plans a count. If the budget is too small for a single worker, the
// error is a *MemoryError.
func NewCounter(config Config) (*Counter, error) {
	c := &Counter{
		symmetry:     symmetry{side: side(config.N), absent: config.Allowed != nil},
		workers:      config.Workers,
		kernels:      config.Kernels,
		digitBits:    digitBits,
		chunkLength:  chunkLength,
		phases:       map[int]*phase{},
		budget:       config.Memory,
		usable:       usableMemory(config.Memory),
		idle:         map[*phase][]*workspace{},
		phasePending: map[*phase]int{},
		stripPending: map[Set]int{},
	}
	if c.kernels == nil {
		c.kernels = kernel.Fastest()
	}
	c.records = c.grid()
	for _, r := range c.records {
		if k := r.Even.len(); c.phases[k] == nil {
			c.phases[k] = newPhase(c.symmetry, k, config.Allowed)
		}
	}
	if err := c.planMemory(); err != nil {
		return nil, err
	}
	c.memory = semaphore.NewWeighted(c.usable)
	c.cache = &cache{items: map[cacheKey]*item{}, room: c.usable}
	return c, nil
}

// Records returns the grid of the board.
func (c *Counter) Records() []Record { return c.records }

// Count returns a record's subtotal, in thirds. Now and then it reports the share
// of the record that is done.
func (c *Counter) Count(ctx context.Context, record Record, progress func(done float64)) (subtotal *big.Int, err error) {
	p := c.phaseOf(record)
	defer c.retire(p, record)
	if p.empty() {
		return new(big.Int), ctx.Err()
	}
	err = c.onRecord(ctx, record, func(r *recordCount, jobs []*job) error {
		subtotal, err = r.sum(ctx, jobs, progress)
		return err
	})
	return subtotal, err
}

func (c *Counter) phaseOf(record Record) *phase { return c.phases[record.Even.len()] }

// onRecord gives work the memory, the strip and the jobs of a record.
func (c *Counter) onRecord(ctx context.Context, record Record, work func(*recordCount, []*job) error) error {
	p := c.phaseOf(record)
	return c.withWorkspace(ctx, p, func(r *recordCount) error {
		jobs := p.jobs([2][]Set{p.members[even][record.Even], p.members[odd][record.Odd]}, p.limits.poolSize)
		if len(jobs) == 0 {
			return work(r, nil)
		}
		s, release, err := fetch(ctx, c.cache, cacheKey{phase: p, kind: stripItem, strip: stripName{bracelet: record.Even}},
			func() (*strip, error) { return p.buildStrip(ctx, p.columnsOf(record.Even)) })
		if err != nil {
			return err
		}
		defer release()
		r.strip = s
		_, tied := p.admits(record.Even, odd, record.Odd)
		for kind := range edgeKinds {
			r.factors[kind] = kind.copies() * p.weight(record.Even, kind.ties()+count(tied))
		}
		return work(r, jobs)
	})
}

// withWorkspace waits until the budget has room for one more worker of a phase.
func (c *Counter) withWorkspace(ctx context.Context, p *phase, work func(*recordCount) error) error {
	if err := c.memory.Acquire(ctx, p.limits.perWorker); err != nil {
		return err
	}
	defer c.memory.Release(p.limits.perWorker)
	c.cache.resize(-p.limits.perWorker)
	defer c.cache.resize(p.limits.perWorker)

	w := c.takeWorkspace(p)
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.idle[p] = append(c.idle[p], w)
	}()
	return work(&recordCount{Counter: c, workspace: w, phase: p})
}

// takeWorkspace lets go of those of other phases, which the budget no longer covers.
func (c *Counter) takeWorkspace(p *phase) *workspace {
	c.mu.Lock()
	defer c.mu.Unlock()
	idle := c.idle[p]
	clear(c.idle)
	if len(idle) == 0 {
		return &workspace{tables: new(kernel.Tables), found: make([]placement, 0, p.longestList())}
	}
	w := idle[0]
	c.idle[p], idle[0] = idle[1:], nil
	return w
}

// retire frees the lists that only this record and earlier ones needed.
func (c *Counter) retire(p *phase, record Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.phasePending[p]--; c.phasePending[p] == 0 {
		delete(c.idle, p)
	}
	c.stripPending[record.Even]--
	if c.stripPending[record.Even] == 0 {
		c.cache.drop(func(key cacheKey) bool {
			return key.phase == p && (c.phasePending[p] == 0 || key.kind != streamItem && key.strip.bracelet == record.Even)
		})
	}
}
