package split

import (
	"math/big"
	"math/rand/v2"
	"slices"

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

// RandomCell returns a cell of one of the units of a record that is not Empty. Its columns
// often tie with its rows, since that is where weights could go wrong.
func (c *Counter) RandomCell(record grid.Record, random *rand.Rand) (cell Cell) {
	p := c.phaseOf(record)
	for lines, members := range p.darkRowsOf(record) {
		cell.Rows[lines] = members[random.IntN(len(members))]
	}
	for _, lines := range parities {
		sets := p.darkSets[lines]
		if p.Ranks(lines) && random.IntN(3) == 0 {
			sets = slices.DeleteFunc(slices.Clone(sets), func(s darkSet) bool { return s.rank != record.Even })
		}
		cell.Columns[lines] = sets[random.IntN(len(sets))].set
	}
	return cell
}

// WeighCells returns the job of finding what some cells add to the subtotals of their records,
// by the same steps and weights as a record. Its workers give found the position of each cell
// and that sum, in thirds. A cell that is in no record adds 0, and found is not told of it.
func (c *Counter) WeighCells(cells []Cell, found func(i int, thirds *big.Int) error) Job {
	return c.newJob(func(pl *planner) {
		for i, cell := range cells {
			record := grid.Record{Even: cell.Rows[even].Bracelet(c.side.Width(even)), Odd: cell.Rows[odd].Bracelet(c.side.Width(odd))}
			if !slices.Contains(c.records, record) || c.Empty(record) {
				continue
			}
			p := c.phaseOf(record)
			pl.addCell(p, cell.Rows, p.columnsOf(record.Even).only(cell.Columns), p.weightsOf(record), func(thirds *big.Int) error { return found(i, thirds) })
		}
	})
}

func (pl *planner) addCell(p *phase, rows Lines, columns columnChoice, weights [columnKinds]uint32, found func(*big.Int) error) {
	one := [products]productSize{{1, 1}}
	size := &stripSize{cells: 1, cuts: [2]cut{uncut, uncut}, columns: [2][products]productSize{one, one}}
	if !pl.stopped {
		units := p.units([2][]grid.Set{{rows[even]}, {rows[odd]}})
		pl.addSums(p, size, func() columnChoice { return columns }, []sum{{units, weights, func(float64) {}, found}})
	}
}
