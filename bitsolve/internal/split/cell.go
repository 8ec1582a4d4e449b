package split

import (
	"context"
	"math/big"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A Cell is a choice of the rows and the columns that hold a dark queen.
type Cell struct{ Rows, Columns Lines }

// Allowed returns, for each row, the columns that the cell leaves its queen: a
// plain count on those squares is the cell's count.
func (c Cell) Allowed(n int) []uint64 {
	allowed := make([]uint64, n)
	for row := range n {
		for column := range n {
			if isDark := (row+column)%2 == 0; c.Rows.Has(row) == isDark && c.Columns.Has(column) == isDark {
				allowed[row] |= 1 << column
			}
		}
	}
	return allowed
}

// RandomCell returns a cell of one of the units of a record that is not Empty.
func (c *Counter) RandomCell(record grid.Record, random *rand.Rand) (cell Cell) {
	p := c.phaseOf(record)
	for lines, bracelet := range (Lines{record.Even, record.Odd}) {
		members := p.members[lines][bracelet]
		cell.Rows[lines] = members[random.IntN(len(members))]
	}
	for lines, sets := range p.columnsOf(0).sets {
		cell.Columns[lines] = sets[random.IntN(len(sets))]
	}
	return cell
}

// CountCells returns the job of counting some cells, by the same steps as a record. Its
// workers give found the position of each cell and its solutions.
func (c *Counter) CountCells(cells []Cell, found func(ctx context.Context, i int, solutions *big.Int) error) Job {
	only := func(l Lines) [2][]grid.Set { return [2][]grid.Set{{l[even]}, {l[odd]}} }
	one := [products]productSize{{1, 1}}
	size := &stripSize{cells: 1, cuts: [2]cut{uncut, uncut}, columns: [2][products]productSize{one, one}}
	return c.newJob(func(pl *planner) {
		for i, cell := range cells {
			if pl.stopped {
				return
			}
			p := c.phases[cell.Rows[even].Len()]
			columns := columnChoice{sets: only(cell.Columns), kinds: [2][]columnKind{{0}, {0}}, rowSpread: p.greatestSpread}
			pl.addSums(p, size, func() columnChoice { return columns }, []sum{{
				units:    p.units(only(cell.Rows)),
				weights:  [columnKinds]uint32{1},
				progress: func(float64) {},
				finish:   func(ctx context.Context, solutions *big.Int) error { return found(ctx, i, solutions) },
			}})
		}
	})
}
