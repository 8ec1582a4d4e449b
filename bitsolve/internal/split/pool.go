package split

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A pool is some sets of a colour's even rows whose lanes are clustered together. The
// more lanes there are, the more diagonals those of a block can share.
type pool struct {
	role   role
	number int // among those of its role
	sets   []grid.Set
	built  *builtPool // nil unless its lanes are in memory, or on their way
}

type builtPool struct {
	steps []*flow.Step
	lanes [products]*pairs.Lanes // once those are done
}

// A pooling assigns the representatives of a colour's rows to pools.
type pooling struct {
	colour *colourPlan
	role   role
	sets   [products][]grid.Set // ascending
	pools  [products][]*pool
}

func (g *pooling) productOf(rows Lines) int {
	return rowCut.productOf(g.colour.tier(even, rows[even]), g.colour.tier(odd, rows[odd]))
}

// newPooling finds the sets of even rows that a role has in some units.
func newPooling(c *colourPlan, r role, units [][]unit) *pooling {
	g := &pooling{colour: c, role: r}
	for _, ofRecord := range units {
		for _, u := range ofRecord {
			sets := &g.sets[g.productOf(u.rows[r])]
			if at, found := slices.BinarySearch(*sets, u.rows[r][even]); !found {
				*sets = slices.Insert(*sets, at, u.rows[r][even])
			}
		}
	}
	return g
}

// streamedSets returns the number of sets of odd rows that some units have in each product.
func (g *pooling) streamedSets(units []unit) (sizes [products]int) {
	var sets [products][]grid.Set
	for _, u := range units {
		if rows := u.rows[g.role]; !slices.Contains(sets[g.productOf(rows)], rows[odd]) {
			product := g.productOf(rows)
			sets[product], sizes[product] = append(sets[product], rows[odd]), sizes[product]+1
		}
	}
	return sizes
}

// divide makes pools of about equal size, up to largest.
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

// find returns the pool that has some rows, and their slot in it.
func (g *pooling) find(rows Lines) (p *pool, slot int) {
	product := g.productOf(rows)
	at, _ := slices.BinarySearch(g.sets[product], rows[even])
	size := len(g.pools[product][0].sets)
	return g.pools[product][at/size], at % size
}

// addPool adds the steps that build a pool's lanes.
func (pl *planner) addPool(s *strip, p *pool) *builtPool {
	built, c, sets := new(builtPool), s.colours[p.role], p.sets
	for product, size := range s.size.columns[p.role] {
		lanes := float64(len(sets)*size.sliced) * c.longestRow(even)
		var builder *pairs.Builder
		listed := pl.add(&flow.Step{
			Needs: []*flow.Step{s.laidOut}, Bytes: pairs.ListedBytes(lanes),
			Parts: func() int {
				builder = pairs.NewBuilder(c.pairing, sets, s.layouts[p.role].laneColumns[product], c.meanRow(even))
				return builder.Batches()
			},
			Do: func(ctx context.Context, worker, part int) error {
				return builder.List(ctx, pl.workspace(worker), part)
			},
		})
		built.steps = append(built.steps, pl.add(&flow.Step{
			Needs: []*flow.Step{listed}, Bytes: c.pairing.LanesBytes(lanes),
			Parts: func() int { return builder.Trees() },
			Do: func(ctx context.Context, worker, part int) error {
				return builder.Cluster(ctx, pl.workspace(worker), part)
			},
			Done: func() int64 {
				built.lanes[product] = builder.Lanes()
				return builder.Lanes().Bytes()
			},
		}))
		pl.replace(listed)
	}
	return built
}
