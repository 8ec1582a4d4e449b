package clustered

import (
	"cmp"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A representative of some rows, or of some columns, is two sets of lines: one for the lanes, which we call
// sliced, and one for the stream. Package pairs counts a whole product at once, each of some sliced sets with
// each of some streamed ones. The representatives do not fill one product, since two sets of the tier
// MeetsSome never go together. But they do fill two. Each product of rows has its own pools, and each product
// of columns its own lanes.
const products = 2

// A cut is a way to share the representatives out between the two products.
type cut int

const (
	bySliced   cut = iota // the second product has those whose sliced set is of the tier MeetsSome
	byStreamed            // the second product has those whose streamed set is of that tier
	uncut                 // the first product has all, and also counts some pairs that nobody needs
)

// rowCut is the cut for rows. Under it no set of even rows is in both products, so its lanes are built once.
var rowCut = cut(join.Env("ROWCUT", 0))

// productOf returns the product of a representative whose two sets have these tiers.
func (c cut) productOf(sliced, streamed phase.Tier) int {
	return int(phase.MeetsAll - [...]phase.Tier{bySliced: sliced, byStreamed: streamed, uncut: phase.MeetsAll}[c])
}

// A productSize is the number of sliced sets and of streamed sets in a product.
type productSize struct{ sliced, streamed int }

// tierSizes counts some sets of lines by their tier.
type tierSizes [phase.MeetsAll + 1]int

// used returns how many of the sets are in any representative.
func (t tierSizes) used() int { return t[phase.MeetsAll] + t[phase.MeetsSome] }

// sizes returns the products that the cut makes of some sliced and some streamed sets.
func (c cut) sizes(sliced, streamed tierSizes) [products]productSize {
	const all, some = phase.MeetsAll, phase.MeetsSome
	sizes := [...][products]productSize{
		bySliced:   {{sliced[all], streamed.used()}, {sliced[some], streamed[all]}},
		byStreamed: {{sliced.used(), streamed[all]}, {sliced[all], streamed[some]}},
		uncut:      {{sliced.used(), streamed.used()}},
	}[c]
	for i, size := range sizes {
		if size.sliced == 0 || size.streamed == 0 {
			sizes[i] = productSize{}
		}
	}
	return sizes
}

// columnCut returns the cheapest cut for columns.
func columnCut(sliced, streamed tierSizes, w way) cut {
	if x := join.Env("COLCUT", -1); x >= 0 {
		return cut(x)
	}
	cost := func(c cut) (total int) {
		for _, size := range c.sizes(sliced, streamed) {
			total += w.productCost(size)
		}
		return total
	}
	return slices.MinFunc([]cut{bySliced, byStreamed, uncut}, func(x, y cut) int { return cmp.Compare(cost(x), cost(y)) })
}
