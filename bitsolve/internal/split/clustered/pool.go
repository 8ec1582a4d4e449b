package clustered

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A pool is some sets of a colour's even rows whose lanes are sorted into blocks together. The more lanes
// there are, the more diagonals those of a block can share, and the more of the stream a block can skip.
type pool struct {
	role   phase.Role
	number int // its position among the pools of its role
	sets   []grid.Set
	built  *builtPool // nil unless its lanes have been planned, and not yet released
}

// A builtPool is the lanes of a pool for each product of columns, and the steps that build them.
type builtPool struct {
	steps []*flow.Step
	lanes [products]*pairs.Lanes // ready once those steps are done
}

// A pooling divides the sets of even rows that one colour has in a strip into pools. Each product of rows
// has its own.
type pooling struct {
	colour *colourPlan
	role   phase.Role
	sets   [products][]grid.Set // ascending
	pools  [products][]*pool
}

func (g *pooling) productOf(rows grid.Lines) int {
	return rowCut.productOf(g.colour.Tier(even, rows[even]), g.colour.Tier(odd, rows[odd]))
}

// newPooling finds the sets of even rows that a role has in some units.
func newPooling(c *colourPlan, r phase.Role, units [][]phase.Unit) *pooling {
	g := &pooling{colour: c, role: r}
	for _, ofRecord := range units {
		for _, u := range ofRecord {
			sets := &g.sets[g.productOf(u.Rows[r])]
			if at, found := slices.BinarySearch(*sets, u.Rows[r][even]); !found {
				*sets = slices.Insert(*sets, at, u.Rows[r][even])
			}
		}
	}
	return g
}

// streamedSets returns the number of sets of odd rows that some units have in each product.
func (g *pooling) streamedSets(units []phase.Unit) (sizes [products]int) {
	var sets [products][]grid.Set
	for _, u := range units {
		if rows := u.Rows[g.role]; !slices.Contains(sets[g.productOf(rows)], rows[odd]) {
			product := g.productOf(rows)
			sets[product], sizes[product] = append(sets[product], rows[odd]), sizes[product]+1
		}
	}
	return sizes
}

// divide puts the sets into pools of about equal size, with at most largest in each.
func (g *pooling) divide(largest int) {
	number := 0
	for product, sets := range g.sets {
		pools := max((len(sets)+largest-1)/largest, 1)
		for chunk := range slices.Chunk(sets, max((len(sets)+pools-1)/pools, 1)) {
			g.pools[product] = append(g.pools[product], &pool{role: g.role, number: number, sets: chunk})
			number++
		}
	}
}

// find returns the pool that has the even ones of some rows, and their slot in it.
func (g *pooling) find(rows grid.Lines) (p *pool, slot int) {
	product := g.productOf(rows)
	at, _ := slices.BinarySearch(g.sets[product], rows[even])
	size := len(g.pools[product][0].sets)
	return g.pools[product][at/size], at % size
}

// addPool adds two steps for each product of columns. One lists the pool's placements, and the other sorts
// them into blocks of lanes.
func (d *stripData) addPool(p *pool) *builtPool {
	built, c, sets := new(builtPool), d.colours[p.role], p.sets
	for product, size := range d.size.columns[p.role] {
		lanes := float64(len(sets)*size.sliced) * c.longestList(even)
		var builder *pairs.Builder
		listed := d.job.steps.AddPreparing(&flow.Step{
			Needs: []*flow.Step{d.laidOut}, Bytes: pairs.ListedBytes(lanes),
			Parts: func() int {
				builder = pairs.NewBuilder(c.pairing, sets, d.layouts[p.role].laneColumns[product], c.meanList(even))
				return builder.Batches()
			},
			Do: func(ctx context.Context, worker, part int) error {
				return builder.List(ctx, d.workspace(worker), part)
			},
		})
		built.steps = append(built.steps, d.job.steps.AddPreparing(&flow.Step{
			Needs: []*flow.Step{listed}, Bytes: c.pairing.LanesBytes(lanes),
			Parts: func() int { return builder.Trees() },
			Do: func(ctx context.Context, worker, part int) error {
				return builder.Cluster(ctx, d.workspace(worker), part)
			},
			Done: func() int64 {
				built.lanes[product] = builder.Lanes()
				return builder.Lanes().Bytes()
			},
		}))
		d.job.steps.Release(listed)
	}
	return built
}
