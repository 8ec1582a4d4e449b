package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A pool is some sets of a colour's sliced rows whose placements are listed together. The more there are,
// the more diagonals those of a block of lanes can share, and the fewer pairs must be tested.
type pool struct {
	role   phase.Role
	number int // its position among the pools of its role
	sets   []grid.Set
	built  *builtPool // nil unless its placements have been planned, and not yet released
}

// A builtPool is the placements of a pool for each product of columns, and the steps that build them.
type builtPool struct {
	steps []*flow.Step
	// Once those steps are done, a streamed colour has lanes and a joined one has lists.
	lanes [products]*pairs.Lanes
	lists [products]*join.List
}

// A pooling divides the sets of sliced rows that one colour has in a strip into pools. Each product of rows
// has its own.
type pooling struct {
	colour *colourPlan
	role   phase.Role
	sets   [products][]grid.Set // ascending
	pools  [products][]*pool
}

func (g *pooling) productOf(rows grid.Lines) int {
	return g.colour.rowCut().productOf(g.colour.tier(g.colour.sliced, rows[g.colour.sliced]), g.colour.tier(g.colour.streamed, rows[g.colour.streamed]))
}

// newPooling finds the sets of sliced rows that a role has in some units.
func newPooling(c *colourPlan, r phase.Role, units [][]phase.Unit) *pooling {
	g := &pooling{colour: c, role: r}
	for _, ofRecord := range units {
		for _, u := range ofRecord {
			sets := &g.sets[g.productOf(u.Rows[r])]
			if at, found := slices.BinarySearch(*sets, u.Rows[r][g.colour.sliced]); !found {
				*sets = slices.Insert(*sets, at, u.Rows[r][g.colour.sliced])
			}
		}
	}
	return g
}

// streamedSets returns the number of sets of streamed rows that some units have in each product.
func (g *pooling) streamedSets(units []phase.Unit) (sizes [products]int) {
	var sets [products][]grid.Set
	for _, u := range units {
		if rows := u.Rows[g.role]; !slices.Contains(sets[g.productOf(rows)], rows[g.colour.streamed]) {
			product := g.productOf(rows)
			sets[product], sizes[product] = append(sets[product], rows[g.colour.streamed]), sizes[product]+1
		}
	}
	return sizes
}

// divide puts the sets into pools of about equal size, with at most largest in each.
func (g *pooling) divide(largest int) {
	number := 0
	g.pools = [products][]*pool{}
	for product, sets := range g.sets {
		pools := max((len(sets)+largest-1)/largest, 1)
		for chunk := range slices.Chunk(sets, max((len(sets)+pools-1)/pools, 1)) {
			g.pools[product] = append(g.pools[product], &pool{role: g.role, number: number, sets: chunk})
			number++
		}
	}
}

// find returns the pool that has the sliced ones of some rows, and their slot in it.
func (g *pooling) find(rows grid.Lines) (p *pool, slot int) {
	product := g.productOf(rows)
	at, _ := slices.BinarySearch(g.sets[product], rows[g.colour.sliced])
	size := len(g.pools[product][0].sets)
	return g.pools[product][at/size], at % size
}

// build adds the steps that list the placements of a pool.
func (d *stripData) build(p *pool) *builtPool {
	built := new(builtPool)
	for product := range products {
		built.steps = append(built.steps, d.colours[p.role].addPool(d, p, product, built))
	}
	return built
}
