package matrices

import (
	"context"
	"math"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// streaming is the way that sorts a pool into clusters of lanes once, and streams each pass by itself.
type streaming struct {
	colour  *colourFacts
	pairing *pairs.Colour
}

func newStreaming(c *colourFacts) *streaming {
	return &streaming{c, pairs.NewColour(c.boards[c.sliced], c.boards[c.streamed], c.Sizes[c.streamed])}
}

// widestBand keeps the stream of a task short. Counters work on whole batches of sets, so it is rounded up to one.
func (s *streaming) widestBand() int {
	const placements = 1 << 18
	return min(pairs.PaddedWidth(1+int(placements/(1+s.colour.longestList(s.colour.streamed)))), pairs.MaxColumnSets)
}

func (s *streaming) bandWidth(sets int) int {
	return pairs.PaddedWidth(partsOf(sets, partsOf(sets, s.widestBand())))
}

// poolLimit keeps the matrix within a core's share of the cache, and the lanes few enough for a task to be short.
func (s *streaming) poolLimit(columns, largest int) int {
	const mostRows, mostLanes = pairs.MaxMatrixRows / 2, 1 << 28
	sets := float64(columns)
	return min(largest, int(mostRows/sets), int(mostLanes/(1+sets*s.colour.longestList(s.colour.sliced))))
}

// poolBytes has the finished lanes, and the plain list from which the lanes of one product are built.
func (s *streaming) poolBytes(sets int, columns [products]productSize) (kept, passing int64) {
	perSet := float64(sets) * s.colour.longestList(s.colour.sliced)
	first, second := float64(columns[0].sliced), float64(columns[1].sliced)
	return s.pairing.LanesBytes(perSet * (first + second)), pairs.ListedBytes(perSet * max(first, second))
}

func (*streaming) spareBytes(int, [products]productSize) int64 { return 0 }

func (*streaming) worthKeeping(room int64) int64 { return room }

func (s *streaming) include(load *workspaceLoad, columns, largestPool int) {
	c := s.colour
	pool := max(1, min(2*c.Width(c.sliced), s.poolLimit(columns, largestPool)))
	load.streaming.Include(s.pairing, pool, columns, c.longestList(c.sliced), min(s.widestBand(), c.columnSets[c.streamed]), c.longestList(c.streamed))
}

func (s *streaming) costs(m *costModel, rows, columns productSize) (preparing, counting float64) {
	matrixRows := float64(rows.sliced * columns.sliced)
	lanes, length := matrixRows*s.colour.meanList(s.colour.sliced), s.colour.meanList(s.colour.streamed)
	blocks := 1 + lanes/kernel.Lanes
	pools := float64(partsOf(rows.sliced, max(s.poolLimit(columns.sliced, unlimited.largestPool), 1)))
	survivors := length * math.Pow(1+lanes/pools/kernel.Lanes, -m.poolPower)
	meeting := m.counted*float64(s.colour.Sizes[s.colour.streamed]+1)*survivors + m.padded*float64(pairs.PaddedWidth(columns.streamed))/float64(columns.streamed)
	return m.lane * lanes, float64(rows.streamed*columns.streamed) * (m.streamed*length*pools + (m.entry+m.countedFit*s.colour.fitsPerCell())*matrixRows + meeting*blocks)
}

func (s *streaming) addPieces(pieces *method.Pieces, r phase.Role, rows, columns productSize) {
	pieces.Tasks[r] += rows.streamed * partsOf(columns.streamed, s.widestBand())
}

// addPool adds two steps. One lists the placements, and the other sorts them into blocks of lanes.
func (s *streaming) addPool(d *stripData, p *pool, product int, built *builtPool) *flow.Step {
	role, sets := p.role, p.sets
	lanes := float64(len(sets)*d.size.columns[role][product].sliced) * s.colour.longestList(s.colour.sliced)
	add := d.job.steps.AddPreparing
	if s.colour.turned() {
		add = d.job.steps.AddPreparingOfRecord
	}
	shelf, columns := d.shelves.lanes[role], func() []grid.Set { return d.layouts[role].laneColumns[product] }
	var builder *pairs.Builder // stays nil if the lanes are on the shelf
	listed := add(&flow.Step{
		Needs: []*flow.Step{d.laidOut}, Bytes: pairs.ListedBytes(lanes),
		Parts: func() int {
			if built.lanes[product] = shelf.find(sets, columns()); built.lanes[product] != nil {
				return 0
			}
			builder = pairs.NewBuilder(s.pairing, sets, columns(), s.colour.meanList(s.colour.sliced))
			return builder.Batches()
		},
		Do: func(ctx context.Context, worker, part int) error {
			return builder.List(ctx, d.streamer(worker), part)
		},
	})
	defer d.job.steps.Release(listed)
	return add(&flow.Step{
		Needs: []*flow.Step{listed}, Bytes: s.pairing.LanesBytes(lanes),
		Parts: func() int {
			if builder == nil {
				return 0
			}
			return builder.Trees()
		},
		Do: func(ctx context.Context, worker, part int) error {
			return builder.Cluster(ctx, d.streamer(worker), part)
		},
		Done: func() int64 {
			if builder == nil {
				return 0
			}
			built.lanes[product] = builder.Lanes()
			shelf.keep(sets, columns(), builder.Lanes())
			return builder.Lanes().Bytes()
		},
	})
}

func (*streaming) addMajorPasses(s *strip, passes []majorPass, work recordWork) (steps []*flow.Step) {
	for _, p := range passes {
		steps = append(steps, s.addMajorPass(p, work))
	}
	return steps
}
