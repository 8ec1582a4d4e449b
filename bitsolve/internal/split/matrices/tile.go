package matrices

import (
	"context"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A tile is a pool with some bands of its passes, all of one product of columns. Each band is a batch of the
// tile's odd list. The weight of a cell is all that its major count would be multiplied by.
type tile struct {
	*stripData
	colour         *join.Colour
	slots, product int // the pool's number of sets of rows, and the product of columns
	stripes        []stripe
	record         method.Record
	share          float64 // of the record's work

	// The record's weight for each kind of columns is unit times that in kindWeights.
	unit        uint64
	kindWeights [phase.Kinds]uint32

	join.Tile
}

// A stripe is a band of a pass.
type stripe struct {
	rows  grid.Set
	terms []term
	// band counts within the product until the layout is known, and within the layout after that.
	band int
}

// addMajorPasses deals the stripes of each product out to its tiles in turn. So those are all alike, and
// a few of them make a fair sample.
func (j *joining) addMajorPasses(s *strip, passes []majorPass, work recordWork) (steps []*flow.Step) {
	pool, terms := passes[0].pool, make([][]term, len(passes))
	for i, p := range passes {
		terms[i] = termsOf(p.factors, work.minors)
	}
	slots, cells := len(pool.sets), 0
	for _, size := range s.size.columns[major] {
		cells += size.sliced * size.streamed
	}
	for product, size := range s.size.columns[major] {
		if size.sliced == 0 {
			continue
		}
		bands := partsOf(size.streamed, j.widestBand())
		tiles := partsOf(len(passes)*bands, j.fittingBands(slots, size, s.limits.spareBytes))
		for first := range tiles {
			t := &tile{stripData: s.stripData, colour: j.joins, slots: slots, product: product, record: work.Record}
			for i := first; i < len(passes)*bands; i += tiles {
				t.stripes = append(t.stripes, stripe{passes[i/bands].rows, terms[i/bands], i % bands})
			}
			ofPass := float64(len(t.stripes)*size.sliced*size.streamed) / float64(bands)
			t.share = work.passShare * ofPass / float64(cells)
			bytes := j.tileBytes(slots, size, len(t.stripes))
			step := s.job.steps.AddPortion(float64(slots)*ofPass, func() (preparing, counting *flow.Step) {
				built := s.hold(pool)
				return t.preparingStep(bytes), t.countingStep(built)
			})
			if step != nil {
				steps = append(steps, step)
			}
		}
	}
	if cells == 0 {
		work.Progress(work.passShare * float64(len(passes)))
	}
	return steps
}

// fittingBands returns the most bands in a tile, such that two tiles fit the spare bytes if that is possible.
func (j *joining) fittingBands(slots int, columns productSize, spare int64) int {
	bands := j.tileBands(slots, columns)
	for bands > 1 && 2*j.tileBytes(slots, columns, bands) > spare {
		bands -= 1 + bands/16
	}
	return bands
}

// preparingStep has two parts for each stripe. One lists its placements, and the other sets its weights.
func (t *tile) preparingStep(bytes int64) *flow.Step {
	needs := []*flow.Step{t.linked}
	for _, s := range t.stripes {
		needs = appendNeeds(needs, s.terms)
	}
	var weights func() *join.Weights
	return &flow.Step{
		Needs: needs, Bytes: bytes,
		Parts: func() int {
			odds, rows := t.layOut(), t.slots*len(t.layouts[major].laneColumns[t.product])
			weights = sync.OnceValue(func() *join.Weights { return t.job.store.NewWeights(rows, odds.Names()) })
			t.Lists[odd] = odds
			t.shortenWeights()
			return 2 * len(t.stripes)
		},
		Do: func(ctx context.Context, worker, part int) error {
			if part < len(t.stripes) {
				return t.Lists[odd].Fill(ctx, t.joiner(worker), part, t.shelves.streams[major])
			}
			return t.setWeights(ctx, worker, weights(), part-len(t.stripes))
		},
		Done: func() int64 {
			t.Weights = weights()
			return bytes
		},
		Free: func() {
			t.Lists[odd].Free()
			t.Weights.Free()
		},
	}
}

// layOut finds the band of each stripe, and returns their list. The stripes were dealt by a bound on the
// number of bands, so it drops those that turn out to have none.
func (t *tile) layOut() *join.List {
	bands := t.layouts[major].bands
	first := slices.IndexFunc(bands, func(b band) bool { return b.product == t.product })
	var batches []join.Batch
	for _, s := range t.stripes {
		if s.band += first; first >= 0 && s.band < len(bands) && bands[s.band].product == t.product {
			t.stripes[len(batches)] = s
			batches = append(batches, join.Batch{Rows: s.rows, Columns: bands[s.band].streamed})
		}
	}
	t.stripes = t.stripes[:len(batches)]
	return t.job.store.NewList(t.colour, odd, batches)
}

func (t *tile) countingStep(built *builtPool) *flow.Step {
	return &flow.Step{
		Needs: []*flow.Step{built.steps[t.product]},
		Parts: func() int {
			t.Lists[even] = built.lists[t.product]
			return t.colour.Tasks()
		},
		Do: func(ctx context.Context, worker, part int) error {
			result, err := t.joiner(worker).Join(ctx, t.Tile, part)
			if err == nil {
				t.record.Add(result.Weight.Times(t.unit))
				t.job.steps.Observe(method.Effort{Fits: float64(result.Fits), Tests: float64(result.Tests)})
			}
			return err
		},
		Done: func() int64 {
			t.record.Progress(t.share)
			return 0
		},
	}
}
