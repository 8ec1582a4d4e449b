package split

import (
	"context"
	"math/big"
	"math/rand/v2"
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

// Empty reports whether a record is proven to be 0 without any counting.
func (c *Counter) Empty(record Record) bool { return c.phaseOf(record).empty() }

// RandomCell returns a cell of one of the units of a record that is not Empty.
func (c *Counter) RandomCell(record Record, random *rand.Rand) Cell {
	p := c.phaseOf(record)
	pick := func(sets []Set) Set { return sets[random.IntN(len(sets))] }
	return Cell{
		Rows:    Lines{pick(p.members[even][record.Even]), pick(p.members[odd][record.Odd])},
		Columns: Lines{pick(p.columnSets[even]), pick(p.columnSets[odd])},
	}
}

// Cell counts the solutions in one cell, by the same code as a record.
func (c *Counter) Cell(ctx context.Context, cell Cell) (solutions *big.Int, err error) {
	p := c.phases[cell.Rows[even].len()]
	only := func(l Lines) [2][]Set { return [2][]Set{{l[even]}, {l[odd]}} }
	err = c.withWorkspace(ctx, p, func(r *recordCount) error {
		domain := columnDomain{
			name:      stripName{ofCell: true, columns: cell.Columns},
			sets:      only(cell.Columns),
			kinds:     [2][]edgeKind{{0}, {0}},
			rowSpread: p.greatestSpread,
		}
		if r.strip, err = p.buildStrip(ctx, domain); err != nil {
			return err
		}
		r.factors[0] = 1
		solutions, err = r.sum(ctx, p.jobs(only(cell.Rows), 1), func(float64) {})
		return err
	})
	return solutions, err
}
