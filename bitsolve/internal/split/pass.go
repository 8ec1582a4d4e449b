package split

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A pass streams a set of odd rows past a pool.
type pass struct {
	pool *pool
	rows grid.Set
}

func (p pass) compare(other pass) int {
	return cmp.Or(cmp.Compare(p.pool.number, other.pool.number), cmp.Compare(p.rows, other.rows))
}

// A minorPass keeps a matrix for each set of its pool.
type minorPass struct {
	step     *flow.Step
	matrices func() []*[]uint32 // takes them at its first call
}

func (m *minorPass) matrix(slot int) []uint32 { return *m.matrices()[slot] }

// A majorPass multiplies its counts as it makes them, and keeps none.
type majorPass struct {
	pass
	factors []factor
}

// A factor says which minor counts multiply the major ones of a unit.
type factor struct {
	slot      int // of the unit's major rows in the pool
	minor     pass
	minorSlot int
	copies    uint32
}

// count does one task: a band of a pass.
func (pl *planner) count(ctx context.Context, worker int, s *strip, built *builtPool, r role, rows grid.Set, b band, sink pairs.Sink) error {
	return pl.workspace(worker).Count(ctx, built.lanes[b.product], pairs.Stream{Rows: rows, Columns: b.streamed, Shelf: s.shelves[r]}, sink)
}

// minorMatrix has any entries, since a pass writes them all.
func (pl *planner) minorMatrix(entries int) *[]uint32 {
	// On a small board, fresh pages would take a tenth of the time. So all its matrices have one size.
	const small = 1 << 13
	room := entries
	if pl.largestMatrix <= small {
		room = max(entries, pl.largestMatrix)
	}
	if matrix, found := pl.spare.Get().(*[]uint32); found && room <= cap(*matrix) && cap(*matrix) <= room+room/4 {
		*matrix = (*matrix)[:entries]
		return matrix
	}
	return new(make([]uint32, entries, room))
}

func (pl *planner) addMinorPass(s *stripPlan, p pass, progress func(float64), share float64) *minorPass {
	built, strip, slots := pl.lanesOf(s, p.pool), s.strip, len(p.pool.sets)
	l := &strip.layouts[minor]
	m := &minorPass{matrices: sync.OnceValue(func() (matrices []*[]uint32) {
		for range slots {
			matrices = append(matrices, pl.minorMatrix(l.entries))
		}
		return matrices
	})}
	m.step = pl.addPass(&flow.Step{
		Needs: built.steps, Bytes: s.matrixBytes(p.pool),
		Do: func(ctx context.Context, worker, part int) error {
			b := l.bands[part]
			return pl.count(ctx, worker, strip, built, minor, p.rows, b, pairs.Sink{
				Room: func(slot int) []uint32 { return m.matrix(slot)[b.start:] },
			})
		},
		Done: func() int64 {
			progress(share)
			if pl.sampler != nil {
				// Pages that were never written are all one page of zeros, which is too quick to weigh by.
				for _, matrix := range m.matrices() {
					clear(*matrix)
				}
			}
			return int64(slots*l.entries) * entryBytes
		},
		Free: func() {
			for _, matrix := range m.matrices() {
				pl.spare.Put(matrix)
			}
		},
	}, strip, p.pool)
	return m
}

func (pl *planner) addMajorPass(s *stripPlan, p majorPass, minors map[pass]*minorPass, record sum, total *lockedSum, share float64) *flow.Step {
	built, strip := pl.lanesOf(s, p.pool), s.strip
	terms := termsOf(p.factors, minors)
	needs := append(append(make([]*flow.Step, 0, 1+products+len(p.factors)), s.linked), built.steps...)
	for _, t := range terms {
		for _, source := range t.passes {
			if !slices.Contains(needs, source.step) {
				needs = append(needs, source.step)
			}
		}
	}
	return pl.addPass(&flow.Step{
		Needs: needs,
		Do: func(ctx context.Context, worker, part int) error {
			w, b := pl.workspace(worker), strip.layouts[major].bands[part]
			return pl.count(ctx, worker, strip, built, major, p.rows, b, pairs.Sink{Take: func(slot int, counts []uint32) {
				var sum wideSum
				for _, t := range terms {
					if t.slot == slot {
						sum.add(t.weigh(w, counts, &strip.links[part], &record.weights))
					}
				}
				total.add(sum)
			}})
		},
		Done: func() int64 {
			record.progress(share)
			return 0
		},
	}, strip, p.pool)
}
