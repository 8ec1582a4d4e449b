package phase

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A Unit is the rows on which each colour is counted, for one choice of the rows with a dark queen.
// Several choices can lead to the same rows for both colours. They then share one Unit.
type Unit struct {
	Rows   [2]grid.Lines // by Role
	Copies uint32        // the number of choices that it stands for
}

// Units pairs each of some sets of even dark rows with each of some sets of odd ones. It leaves out the
// pairs that are too close together for the major colour, and sorts the rest by that colour's odd rows.
func (p *Phase) Units(darkRows [2][]grid.Set) []Unit {
	more, fewer := p.Colours[Major], p.Colours[Minor]
	oddMoments := make([]moments, len(darkRows[odd]))
	for j, odds := range darkRows[odd] {
		oddMoments[j] = momentsOf(odd, more.Own(odd, odds))
	}
	// One worker plans for all the others, so this must be quick. Units sort several times faster
	// when each is packed into one number.
	packed := make([]uint64, 0, len(darkRows[even])*len(darkRows[odd]))
	for _, evens := range darkRows[even] {
		evenMoments := momentsOf(even, more.Own(even, evens))
		for j, odds := range darkRows[odd] {
			if p.worthCounting(evenMoments.plus(oddMoments[j]).spread(), p.greatestSpread) {
				x, y := more.Counted(grid.Lines{evens, odds}), fewer.Counted(grid.Lines{evens, odds})
				packed = append(packed, uint64(x[odd])<<48|uint64(x[even])<<32|uint64(y[odd])<<16|uint64(y[even]))
			}
		}
	}
	slices.Sort(packed)
	units := make([]Unit, 0, len(packed))
	for i, u := range packed {
		if i == 0 || u != packed[i-1] {
			units = append(units, Unit{Rows: [2]grid.Lines{Major: {grid.Set(u >> 32), grid.Set(u >> 48)}, Minor: {grid.Set(u), grid.Set(u >> 16)}}})
		}
		units[len(units)-1].Copies++
	}
	return units
}
