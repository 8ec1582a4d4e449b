package matrices

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// colourFacts is what is known of a colour, whichever way it is counted. Its arrays go by the parity of the rows.
type colourFacts struct {
	*phase.Colour
	// sliced is the parity of the rows that are gathered in pools, and streamed that of the rows of passes.
	sliced, streamed grid.Parity
	boards           [2]*subboard.Board
	// lengths estimates the number of placements on one set of rows, with any columns.
	lengths [2]subboard.Lengths
	// columnSets is the number of sets of columns over which those placements are spread.
	columnSets [2]int
	// tiers has the tier of each set of lines, by their own parity. Planning asks for them very often.
	tiers [2][]uint8
	// byBracelet has those sets in the order that they take in a matrix. A link joins sets whose bracelets are
	// the same for the dark colour. So if those stand together, nearby entries are linked to nearby entries.
	byBracelet [2][]grid.Set
}

func newColourFacts(p *phase.Phase, r phase.Role) *colourFacts {
	c := &colourFacts{Colour: p.Colours[r], sliced: even, streamed: odd}
	for _, rows := range parities {
		c.boards[rows] = subboard.New(p.Side, rows, c.ColumnParity(rows), c.Allowed)
		c.lengths[rows], c.columnSets[rows] = c.boards[rows].Lengths(c.Sizes[rows]), len(p.DarkSets[c.ColumnParity(rows)])
		c.tiers[rows] = make([]uint8, 1<<p.Width(rows))
		for _, dark := range p.DarkSets[rows] {
			own := c.Own(rows, dark.Set)
			c.tiers[rows][own] = uint8(c.Tier(rows, own))
		}
		for _, dark := range p.ByBracelet(rows) {
			c.byBracelet[rows] = append(c.byBracelet[rows], c.Own(rows, dark))
		}
	}
	return c
}

// tier is Tier, for a set with as many lines as the colour has of that parity.
func (c *colourFacts) tier(lines grid.Parity, set grid.Set) phase.Tier {
	return phase.Tier(c.tiers[lines][set])
}

// withOddRowsSliced returns a copy that is turned.
func (c colourFacts) withOddRowsSliced() *colourFacts {
	c.sliced, c.streamed = odd, even
	return &c
}

// turned reports whether the odd rows are the sliced ones. The records of a strip share only their even
// rows, so each then has its own pools.
func (c *colourFacts) turned() bool { return c.sliced == odd }

// fitsPerCell estimates how many pairs fit on one choice of rows and columns.
func (c *colourFacts) fitsPerCell() float64 {
	// This is about the chance that two queens of one colour do not attack each other.
	safe := max(1-6.7*float64(c.Queens())/float64(c.Side*c.Side), 0)
	return c.meanList(even) * c.meanList(odd) * math.Pow(safe, float64(c.Sizes[even]*c.Sizes[odd]))
}

// probeError allows for the error of subboard.Lengths, which is sampled.
const probeError = 1.2

// meanList estimates the number of placements on one set of rows with one set of columns.
func (c *colourFacts) meanList(rows grid.Parity) float64 {
	return c.lengths[rows].Mean / float64(c.columnSets[rows])
}

// longestList is like meanList, but for the set of rows that has the most placements, and it errs on the
// high side. Memory is reserved by it.
func (c *colourFacts) longestList(rows grid.Parity) float64 {
	return probeError * c.lengths[rows].Longest / float64(c.columnSets[rows])
}
