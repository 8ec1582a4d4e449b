package matrices

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A stripSize bounds the columns of a strip. It is much quicker to find than the strip's layout, so the
// memory plan and the costs go by it.
type stripSize struct {
	cells   int64                    // choices of columns
	cuts    [2]cut                   // by role
	columns [2][products]productSize // by role: the sets of columns in each product
}

// sizeFor returns the size of a strip that has these columns.
func (p *plan) sizeFor(columns phase.Columns) *stripSize {
	if columns.Single {
		one := [products]productSize{{1, 1}}
		return &stripSize{cells: 1, cuts: [2]cut{uncut, uncut}, columns: [2][products]productSize{one, one}}
	}
	return p.strips[columns.Strip]
}

// sizeOfStrip works out the size of the strip whose even rows have the bracelet a.
func (p *plan) sizeOfStrip(a grid.Set) *stripSize {
	size := &stripSize{cells: 1}
	var tiers [2][2]tierSizes // by role and parity
	for _, parity := range parities {
		chosen := int64(0)
		for _, s := range p.DarkSets[parity] {
			if admitted, _ := p.Admits(a, parity, s.Rank); !admitted {
				continue
			}
			if s.ForColumns {
				chosen++
			}
			for r, c := range p.colours {
				// A set that forbidden squares rule out may still be the representative of one that they allow.
				if s.ForColumns || !c.Fixed {
					tiers[r][parity][c.tier(parity, c.Own(parity, s.Set))]++
				}
			}
		}
		size.cells *= chosen
	}
	for r, c := range p.colours {
		sliced, streamed := tiers[r][c.ColumnParity(c.sliced)], tiers[r][c.ColumnParity(c.streamed)]
		size.cuts[r] = columnCut(sliced, streamed, c)
		size.columns[r] = size.cuts[r].sizes(sliced, streamed)
	}
	return size
}

// entries bounds the entries in a matrix of a role.
func (s *stripSize) entries(r phase.Role) (total int64) {
	for _, size := range s.columns[r] {
		total += int64(size.sliced) * int64(pairs.MatrixWidth(size.streamed))
	}
	return total
}

// laneColumns bounds the sets of columns that the lanes of a role have: in both products together, and in
// the larger of the two.
func (s *stripSize) laneColumns(r phase.Role) (both, most int) {
	first, second := s.columns[r][0].sliced, s.columns[r][1].sliced
	return first + second, max(first, second)
}
