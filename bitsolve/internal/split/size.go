package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// Queens returns the number of queens of each colour in a record.
func (c *Counter) Queens(record grid.Record) (major, minor int) {
	colours := c.phaseOf(record).Colours
	return colours[phase.Major].Queens(), colours[phase.Minor].Queens()
}

// MajorCells returns the number of different counts of the major colour that a record needs, whatever the
// method. The record must not be Empty.
func (c *Counter) MajorCells(ctx context.Context, record grid.Record) (float64, error) {
	p := c.phaseOf(record)
	rows := map[grid.Lines]bool{}
	for _, unit := range p.Units(p.DarkRows(record)) {
		rows[unit.Rows[phase.Major]] = true
	}
	seen, columns := make([]uint64, 1<<c.side/64+1), 0
	err := p.Columns(record.Even).Each(ctx, func(darkColumns grid.Lines, _ phase.Kind) {
		counted := p.Colours[phase.Major].Counted(darkColumns)
		if i := uint(counted[even])<<c.side.Width(odd) | uint(counted[odd]); seen[i/64]>>(i%64)&1 == 0 {
			seen[i/64] |= 1 << (i % 64)
			columns++
		}
	})
	return float64(len(rows)) * float64(columns), err
}
