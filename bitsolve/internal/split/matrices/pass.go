package matrices

import (
	"cmp"
	"context"
	"sync"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A pass pairs the placements on one set of streamed rows with those of one pool. That gives a matrix for
// each set of sliced rows in the pool. The position of such a set in its pool is called its slot.
type pass struct {
	pool *pool
	rows grid.Set
}

func (p pass) compare(other pass) int {
	return cmp.Or(cmp.Compare(p.pool.number, other.pool.number), cmp.Compare(p.rows, other.rows))
}

// A minorPass is a pass of the minor colour. Its matrices are kept until its step is released.
type minorPass struct {
	step *flow.Step
	// matrices has one for each slot. Their memory is taken at the first call, when their size is known.
	matrices func() []minorMatrix
}

// A majorPass is a pass of the major colour. It multiplies its counts by the minor ones as soon as it has
// them, and keeps none.
type majorPass struct {
	pass
	factors []factor
	minors  []pass // that those name, each once
}

// A factor says, for one unit, which minor matrix multiplies which matrix of a major pass.
type factor struct {
	slot      int // in the major pass
	minor     pass
	minorSlot int
	copies    uint32
}

// count does one task: a band of a pass.
func (d *stripData) count(ctx context.Context, worker int, built *builtPool, r phase.Role, rows grid.Set, b band, sink pairs.Sink) error {
	return d.streamer(worker).Count(ctx, built.lanes[b.product], pairs.Stream{Rows: rows, Columns: b.streamed, Shelf: d.shelves.streams[r]}, sink)
}

// addPass adds the step of a pass over a pool. It has a part for each band.
func (d *stripData) addPass(step *flow.Step, p *pool) *flow.Step {
	l, slots := &d.layouts[p.role], len(p.sets)
	return d.job.steps.AddCounting(step, p.role, func(part int) float64 {
		b := l.bands[part]
		return float64(slots * len(l.laneColumns[b.product]) * len(b.streamed))
	})
}

// addMinorPass adds a pass that tells progress when it is done, which is this share of its record's work.
func (s *strip) addMinorPass(p pass, progress func(float64), share float64) *minorPass {
	built, d, slots := s.hold(p.pool), s.stripData, len(p.pool.sets)
	l := &d.layouts[minor]
	m := &minorPass{matrices: sync.OnceValue(func() []minorMatrix {
		matrices := make([]minorMatrix, slots)
		for slot := range matrices {
			matrices[slot].halves[lower] = d.job.minorMatrix(l.entries)
		}
		return matrices
	})}
	m.step = d.addPass(&flow.Step{
		Parts: func() int {
			// A sample writes only some bands, and so would be timed on pages that the system has yet to
			// provide. And it would weigh by unwritten pages, which all are one page of zeros in the cache.
			for slot := 0; slot < slots && d.job.steps.Sampling(); slot++ {
				clear(m.matrices()[slot].halves[lower])
			}
			return len(l.bands)
		},
		Needs: built.steps, Bytes: d.matrixBytes(p.pool),
		Do: func(ctx context.Context, worker, part int) error {
			b := l.bands[part]
			return d.count(ctx, worker, built, minor, p.rows, b, func(slot int, counts []uint32) { m.matrices()[slot].set(d.streamer(worker), b.start, counts) })
		},
		Done: func() (bytes int64) {
			progress(share)
			for slot := range slots {
				bytes += m.matrices()[slot].bytes()
			}
			return bytes
		},
		Free: func() {
			for slot := range slots {
				d.job.matrices.Put(m.matrices()[slot].halves[lower])
			}
		},
	}, p.pool)
	return m
}

// addMajorPass adds a pass of a major colour that is streamed.
func (s *strip) addMajorPass(p majorPass, work recordWork) *flow.Step {
	built, d := s.hold(p.pool), s.stripData
	terms, record, share := termsOf(p.factors, work.minors), work.Record, work.passShare
	needs := append(append(make([]*flow.Step, 0, 1+products+len(p.factors)), d.linked), built.steps...)
	return d.addPass(&flow.Step{
		Needs: appendNeeds(needs, terms),
		Parts: func() int { return len(d.layouts[major].bands) },
		Do: func(ctx context.Context, worker, part int) error {
			w, b := d.streamer(worker), d.layouts[major].bands[part]
			var sum method.Sum
			var fits uint64
			err := d.count(ctx, worker, built, major, p.rows, b, func(slot int, counts []uint32) {
				if d.job.steps.Sampling() {
					fits += roughSum(counts)
				}
				for _, t := range terms {
					if t.slot == slot {
						sum.Add(t.weigh(w, counts, &d.links[part], &record.Weights))
					}
				}
			})
			if err == nil {
				record.Add(sum)
				d.job.steps.Observe(method.Effort{Fits: float64(fits), Tests: float64(w.Tests())})
			}
			return err
		},
		Done: func() int64 {
			record.Progress(share)
			return 0
		},
	}, p.pool)
}

// roughSum estimates the sum of some counts from a few of them, so that a timed task takes no longer for it.
func roughSum(counts []uint32) (sum uint64) {
	const step = 37 // a prime, so that it comes to every column of a matrix
	for i := 0; i < len(counts); i += step {
		sum += step * uint64(counts[i])
	}
	return sum
}
