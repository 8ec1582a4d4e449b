package split

import (
	"math/bits"
	"math/rand/v2"
)

// listLengths estimates the lists of a sub-board that have the same number of rows.
type listLengths struct{ mean, longest float64 }

// estimateLengths uses Knuth's random probes, from a fixed seed.
func (b *subBoard) estimateLengths(size int) listLengths {
	random := rand.New(rand.NewPCG(1, 2))
	width := b.width(b.rows)
	var l listLengths

	// Rows far apart attack each other least, and forbidden squares only shorten.
	open := newSubBoard(b.side, colour(b.rows^b.columns), b.rows, nil)
	outer := outermost(width, size)
	rows := open.rowsIn(outer[len(outer)/2])
	probes := 8 << size // deep probes die more often
	for range probes {
		l.longest += probe(rows, random) / float64(probes)
	}

	const rowSets = 32
	for range rowSets {
		var set Set
		for _, row := range random.Perm(width)[:size] {
			set |= 1 << row
		}
		rows = b.rowsIn(set)
		for range 1 + probes/rowSets {
			l.mean += probe(rows, random) / float64(rowSets*(1+probes/rowSets))
		}
	}
	return l
}

// probe places a random queen in each row, and multiplies the choices it had.
func probe(rows []rowOfSquares, random *rand.Rand) float64 {
	product := 1.0
	var columns Set
	var diagonals uint64
	for i := range rows {
		free := rows[i].free(columns, diagonals)
		if free == 0 {
			return 0
		}
		product *= float64(free.len())
		for range random.IntN(free.len()) {
			free &= free - 1
		}
		columns |= free & -free
		diagonals |= rows[i].diagonals(uint(bits.TrailingZeros16(uint16(free))))
	}
	return product
}

// longestList allows for the error of the estimates.
func (p *phase) longestList() int {
	return int(1.2 * max(p.major.lengths[even].longest, p.major.lengths[odd].longest,
		p.minor.lengths[even].longest, p.minor.lengths[odd].longest))
}
