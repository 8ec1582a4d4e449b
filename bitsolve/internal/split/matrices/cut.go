package matrices

import (
	"cmp"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A representative of some rows, or of some columns, is two sets of lines: one for the lanes, which we call
// sliced, and one for the stream. A whole product is counted at once, each of some sliced sets with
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

// columnCut returns the cheapest cut for columns, with a typical record's rows.
func columnCut(sliced, streamed tierSizes, colour *colourPlan) cut {
	rows, records := productSize{colour.Width(even), colour.Width(even)}, 1.0
	if !colour.turned() {
		records = 4 // that share what is prepared; a whole strip has more, and a shard often has one
	}
	cost := func(c cut) (total float64) {
		for _, size := range c.sizes(sliced, streamed) {
			if size.sliced > 0 {
				preparing, counting := colour.costs(&fitted, rows, size)
				total += preparing + records*counting
			}
		}
		return total
	}
	cuts := []cut{bySliced, byStreamed, uncut}
	if colour.Sizes[colour.sliced] > pairs.MaxCounted {
		// Cutting by the streamed sets would list some sliced ones twice, and such long lists decide the least budget.
		cuts = []cut{bySliced, uncut}
	}
	return slices.MinFunc(cuts, func(x, y cut) int { return cmp.Compare(cost(x), cost(y)) })
}
