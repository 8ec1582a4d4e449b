package matrices

import (
	"context"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// joining is the way that makes a pool one list, and joins that with many bands of its passes at once.
// Those are a tile (tile.go).
type joining struct {
	colour *colourFacts
	joins  *join.Colour
	// tileCells is the best size of a tile. A larger one needs fewer tests for each cell, but its fits
	// find their weights in the cache less often.
	tileCells int
}

func newJoining(c *colourFacts, tuning phase.Tuning) *joining {
	const manyFits = 100
	j := &joining{colour: c, tileCells: 6 << 20}
	if c.fitsPerCell() > manyFits {
		j.tileCells /= 2
	}
	length := 1.0
	for _, rows := range parities {
		// A record has about as many sets of rows on each side as the board has lines, and half the sets of columns.
		names := min(math.Sqrt(float64(j.tileCells)), float64(c.Width(rows)*c.columnSets[rows])/2)
		length *= math.Sqrt(names * c.meanList(rows))
	}
	j.joins = join.NewColour(c.boards, length, tuning == phase.Alternative)
	return j
}

// batchPlacements is enough to repay the preparing of a lister, and to fill the piles.
const batchPlacements = 1 << 20

func (j *joining) widestBand() int {
	return min(1+int(batchPlacements/(1+j.colour.longestList(odd))), pairs.MaxColumnSets)
}

func (j *joining) bandWidth(sets int) int { return partsOf(sets, partsOf(sets, j.widestBand())) }

// setsPerBatch is the most sets of columns in a batch of a pool's list.
func (j *joining) setsPerBatch() int { return 1 + int(batchPlacements/(1+j.colour.longestList(even))) }

// poolLimit makes a tile somewhat taller than it is wide, since only its odd list is made anew for each
// tile. The size of a pool makes no difference to a workspace.
func (j *joining) poolLimit(columns, _ int) int {
	const tallness = 3
	return int(math.Sqrt(float64(tallness*j.tileCells))) / columns
}

func (j *joining) listBytes(sets, columns int) int64 {
	return j.joins.ListBytes(sets*partsOf(columns, j.setsPerBatch()), float64(sets*columns)*j.colour.longestList(even))
}

// tileBytes bounds the odd list and the weights of a tile with so many bands of a product.
func (j *joining) tileBytes(sets int, columns productSize, bands int) int64 {
	names := bands * min(j.widestBand(), columns.streamed)
	return j.joins.ListBytes(bands, float64(names)*j.colour.longestList(odd)) + join.WeightsBytes(int64(sets*columns.sliced)*int64(names))
}

// tileBands returns the most bands of a product in a tile, if memory is no limit.
func (j *joining) tileBands(sets int, columns productSize) int {
	return max(1, min(j.tileCells/(sets*columns.sliced), join.MaxNames/2)/j.bandWidth(columns.streamed))
}

// poolBytes has the lists, and a tile of one band.
func (j *joining) poolBytes(sets int, columns [products]productSize) (kept, passing int64) {
	for _, size := range columns {
		kept, passing = kept+j.listBytes(sets, size.sliced), max(passing, j.tileBytes(sets, size, 1))
	}
	return kept, passing
}

// spareBytes is for two tiles, so that one can be prepared while the other is counted.
func (j *joining) spareBytes(sets int, columns [products]productSize) (bytes int64) {
	for _, size := range columns {
		if size.sliced > 0 {
			bands := min(j.tileBands(sets, size), 2*j.colour.Width(odd)*partsOf(size.streamed, j.widestBand()))
			bytes = max(bytes, 2*j.tileBytes(sets, size, bands))
		}
	}
	return bytes
}

// worthKeeping leaves most of the room to tiles. Long lists are not kept either, since making one takes
// little time beside joining it.
func (*joining) worthKeeping(room int64) int64 { return min(room/2, 512<<20) }

func (j *joining) include(load *workspaceLoad, columns, largestPool int) {
	const uneven = 1.5
	c, width := j.colour, min(j.widestBand(), j.colour.columnSets[odd])
	// The workspace that allows the largest pools has room for nearly every task. The smallest still fills some blocks of lanes.
	load.longestJoin = max(load.longestJoin, 4*kernel.Lanes, largestPool*min(1<<13, 1+int(float64(columns)*c.longestList(even)/64)))
	load.batch = max(load.batch, uneven*float64(min(j.setsPerBatch(), columns))*c.longestList(even), uneven*float64(width)*c.longestList(odd))
	load.lister = max(load.lister, c.boards[even].ListerBytes(c.Sizes[even]), c.boards[odd].ListerBytes(c.Sizes[odd]))
	load.weights = max(load.weights, columns*pairs.MatrixWidth(width))
}

// tiles returns the number of pools that a product of rows has, and of tiles that each has in a product of columns.
func (j *joining) tiles(rows, columns productSize) (pools, tiles int) {
	pools = partsOf(rows.sliced, max(j.poolLimit(columns.sliced, 0), 1))
	return pools, partsOf(rows.streamed*partsOf(columns.streamed, j.widestBand()), j.tileBands(partsOf(rows.sliced, pools), columns))
}

func (j *joining) costs(m *costModel, rows, columns productSize) (preparing, counting float64) {
	evenNames, oddNames := float64(rows.sliced*columns.sliced), float64(rows.streamed*columns.streamed)
	evens, odds := evenNames*j.colour.meanList(even), oddNames*j.colour.meanList(odd)
	pools, tiles := j.tiles(rows, columns)
	joins := float64(pools * tiles)
	counting = m.listed*odds*float64(pools) + evenNames*oddNames*(m.weight+m.fit*j.colour.fitsPerCell())
	return m.listed * evens, counting + joins*m.divided*math.Pow(evens*odds/joins, m.joinPower)
}

func (j *joining) addPieces(pieces *method.Pieces, _ phase.Role, rows, columns productSize) {
	pools, tiles := j.tiles(rows, columns)
	pieces.Portions += pools * tiles
}

// addPool names the placements so that set i of the pool, with set j of the product's columns, is i*columns + j.
func (j *joining) addPool(d *stripData, p *pool, product int, built *builtPool) *flow.Step {
	sets := p.sets
	return d.job.steps.AddPreparing(&flow.Step{
		Needs: []*flow.Step{d.laidOut}, Bytes: j.listBytes(len(sets), d.size.columns[major][product].sliced),
		Parts: func() int {
			var batches []join.Batch
			for _, rows := range sets {
				for columns := range slices.Chunk(d.layouts[major].laneColumns[product], j.setsPerBatch()) {
					batches = append(batches, join.Batch{Rows: rows, Columns: columns})
				}
			}
			built.lists[product] = d.job.store.NewList(j.joins, even, batches)
			return len(batches)
		},
		Do: func(ctx context.Context, worker, part int) error {
			return built.lists[product].Fill(ctx, d.joiner(worker), part, nil)
		},
		Done: func() int64 { return built.lists[product].Bytes() },
		Free: func() { built.lists[product].Free() },
	})
}
