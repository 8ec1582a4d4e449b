package split

import (
	"cmp"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// The representatives of lines fill two products (shape.go), of sliced sets by
// streamed sets. For rows each product has its own pools, and for columns its own lanes.
const products = 2

// A cut is a way to share the representatives out between the products.
type cut int

const (
	bySliced   cut = iota // the second has the sliced sets of tier meetsSome
	byStreamed            // or the streamed ones
	uncut                 // the first has all, and some pairs that represent nothing
)

// rowCut slices each set of rows only once.
const rowCut = bySliced

// productOf takes the tiers of a representative's two sets.
func (c cut) productOf(sliced, streamed tier) int {
	return int(meetsAll - [...]tier{bySliced: sliced, byStreamed: streamed, uncut: meetsAll}[c])
}

// A productSize is the number of sliced and of streamed sets in a product.
type productSize struct{ sliced, streamed int }

// tierSizes counts some sets of lines by their tier.
type tierSizes [meetsAll + 1]int

func (t tierSizes) meeting() int { return t[meetsAll] + t[meetsSome] }

// sizes returns the products that sliced and streamed sets can fill.
func (c cut) sizes(sliced, streamed tierSizes) [products]productSize {
	sizes := [...][products]productSize{
		bySliced:   {{sliced[meetsAll], streamed.meeting()}, {sliced[meetsSome], streamed[meetsAll]}},
		byStreamed: {{sliced.meeting(), streamed[meetsAll]}, {sliced[meetsAll], streamed[meetsSome]}},
		uncut:      {{sliced.meeting(), streamed.meeting()}},
	}[c]
	for i, size := range sizes {
		if size.sliced == 0 || size.streamed == 0 {
			sizes[i] = productSize{}
		}
	}
	return sizes
}

// columnCut wastes the least on short matrix rows. A lane costs about as much for each
// entry of its row, padding included, as for each group; in a sieve only the latter.
func columnCut(sliced, streamed tierSizes, sieve bool) cut {
	cost := func(c cut) (total int) {
		for _, size := range c.sizes(sliced, streamed) {
			const building = 16 // a lane, in groups
			total += size.sliced * (size.streamed + building)
			if !sieve {
				total += size.sliced * pairs.PaddedWidth(size.streamed)
			}
		}
		return total
	}
	return slices.MinFunc([]cut{bySliced, byStreamed, uncut}, func(x, y cut) int { return cmp.Compare(cost(x), cost(y)) })
}
