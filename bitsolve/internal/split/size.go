package split

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A stripSize bounds a strip before it is laid out, for the memory plan and the costs.
type stripSize struct {
	cells   int64
	cuts    [2]cut // by role
	columns [2][products]productSize
}

func (p *phase) sizeOfStrip(a grid.Set) *stripSize {
	size := &stripSize{cells: 1}
	var tiers [2][2]tierSizes // by role and parity
	for _, lines := range parities {
		chosen := int64(0)
		for _, s := range p.darkSets[lines] {
			if admitted, _ := p.Admits(a, lines, s.rank); !admitted {
				continue
			}
			if s.forColumns {
				chosen++
			}
			for r, c := range p.colours {
				// A set that is ruled out may still represent one that is not.
				if s.forColumns || !c.fixed {
					tiers[r][lines][c.tier(lines, c.own(lines, s.set))]++
				}
			}
		}
		size.cells *= chosen
	}
	for r, c := range p.colours {
		sliced, streamed := tiers[r][c.columnParity(even)], tiers[r][c.columnParity(odd)]
		size.cuts[r] = columnCut(sliced, streamed, c.sieve)
		size.columns[r] = size.cuts[r].sizes(sliced, streamed)
	}
	return size
}

// entries bounds the matrix of a role.
func (s *stripSize) entries(r role) (total int64) {
	for _, size := range s.columns[r] {
		total += int64(size.sliced) * int64(pairs.MatrixWidth(size.streamed))
	}
	return total
}

// laneColumns bounds the sets of lane columns of a role: in both products, and in one.
func (s *stripSize) laneColumns(r role) (both, most int) {
	first, second := s.columns[r][0].sliced, s.columns[r][1].sliced
	return first + second, max(first, second)
}

// probeError allows for the error of pairs.Lengths.
const probeError = 1.2

// longestRow estimates from above the mean number of placements on a set of rows with
// a set of columns.
func (c *colourPlan) longestRow(rows grid.Parity) float64 {
	return probeError * c.lengths[rows].Longest / float64(c.columnSets[rows])
}

// meanRow estimates that number over all sets of rows.
func (c *colourPlan) meanRow(rows grid.Parity) float64 {
	return c.lengths[rows].Mean / float64(c.columnSets[rows])
}
