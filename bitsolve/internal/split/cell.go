package split

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A Cell is a choice of the rows and the columns that hold a dark queen.
type Cell struct{ Rows, Columns grid.Lines }

// Allowed returns, for each row, the columns in which its queen may stand within the cell. So a plain
// search of those squares finds exactly the cell's solutions.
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

// RandomCell returns a cell with the rows of a record, which must not be Empty. Its columns often have the
// same rank as the record's even rows, since such ties are where weights are most likely to be wrong.
func (c *Counter) RandomCell(record grid.Record, random *rand.Rand) (cell Cell) {
	p := c.phaseOf(record)
	for parity, sets := range p.DarkRows(record) {
		cell.Rows[parity] = sets[random.IntN(len(sets))]
	}
	for parity, sets := range p.DarkSets {
		if p.Ranks(grid.Parity(parity)) && random.IntN(3) == 0 {
			sets = slices.DeleteFunc(slices.Clone(sets), func(s phase.DarkSet) bool { return s.Rank != record.Even })
		}
		cell.Columns[parity] = sets[random.IntN(len(sets))].Set
	}
	return cell
}

// WeighCells returns the job of finding what each of some cells adds to the subtotal of its record. It takes
// the same steps and weights as a whole record does. Its workers call found with the index of a cell and
// that amount, in thirds. A cell that is in no record, or in an Empty one, adds 0 and is skipped.
func (c *Counter) WeighCells(cells []Cell, found func(i int, thirds *big.Int) error) flow.Job {
	return c.newJob(nil, func(pl *planner) {
		for i, cell := range cells {
			record := grid.Record{Even: cell.Rows[even].Bracelet(c.side.Width(even)), Odd: cell.Rows[odd].Bracelet(c.side.Width(odd))}
			if pl.steps.stopped || !slices.Contains(c.records, record) || c.Empty(record) {
				continue
			}
			p := c.phaseOf(record)
			pl.addStrip(p, p.Columns(record.Even).Only(cell.Columns), []weightedSum{{
				units:    p.Units([2][]grid.Set{{cell.Rows[even]}, {cell.Rows[odd]}}),
				weights:  p.Weights(record),
				progress: func(float64) {},
				found:    func(thirds *big.Int) error { return found(i, thirds) },
			}})
		}
	})
}
