package split

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A unit is a choice of the dark rows, as the representative of each colour's rows. It
// stands for all the choices that have the same two.
type unit struct {
	rows   [2]Lines // by role
	copies uint32
}

// units pairs each of some sets of even dark rows with each of some sets of odd ones,
// and leaves out those in which the major colour has no room. They are in the order of
// the major colour's odd rows.
func (p *phase) units(darkRows [2][]grid.Set) []unit {
	more, fewer := p.colours[major], p.colours[minor]
	oddMoments := make([]moments, len(darkRows[odd]))
	for j, odds := range darkRows[odd] {
		oddMoments[j] = momentsOf(odd, more.own(odd, odds))
	}
	// As numbers they sort several times faster, and one worker plans for all.
	packed := make([]uint64, 0, len(darkRows[even])*len(darkRows[odd]))
	for _, evens := range darkRows[even] {
		evenMoments := momentsOf(even, more.own(even, evens))
		for j, odds := range darkRows[odd] {
			if p.hasRoom(evenMoments.plus(oddMoments[j]).spread(), p.greatestSpread) {
				x, y := more.representative(more.ownLines(Lines{evens, odds})), fewer.representative(fewer.ownLines(Lines{evens, odds}))
				packed = append(packed, uint64(x[odd])<<48|uint64(x[even])<<32|uint64(y[odd])<<16|uint64(y[even]))
			}
		}
	}
	slices.Sort(packed)
	units := make([]unit, 0, len(packed))
	for i, u := range packed {
		if i == 0 || u != packed[i-1] {
			units = append(units, unit{rows: [2]Lines{major: {grid.Set(u >> 32), grid.Set(u >> 48)}, minor: {grid.Set(u), grid.Set(u >> 16)}}})
		}
		units[len(units)-1].copies++
	}
	return units
}
