package subboard

import (
	"math/bits"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Lengths estimates the number of placements on a set of rows of some size.
type Lengths struct{ Mean, Longest float64 }

// Lengths uses Knuth's random probes, from a fixed seed.
func (b *Board) Lengths(size int) Lengths {
	random := rand.New(rand.NewPCG(1, 2))
	height := b.side.Width(b.rows)
	var l Lengths

	// Rows far apart attack each other least, and forbidden squares only shorten.
	open := New(b.side, b.rows, b.columns, nil)
	first := func(lines int) grid.Set { return grid.Set(0).Complement(lines) }
	rows := open.Rows(first((size+1)/2) | first(size/2).Reversed(height))
	probes := 8 << size // deep probes die more often
	for range probes {
		l.Longest += probe(rows, random) / float64(probes)
	}

	const rowSets = 32
	for range rowSets {
		var set grid.Set
		for _, row := range random.Perm(height)[:size] {
			set |= 1 << row
		}
		rows = b.Rows(set)
		for range 1 + probes/rowSets {
			l.Mean += probe(rows, random) / float64(rowSets*(1+probes/rowSets))
		}
	}
	return l
}

// probe places a random queen in each row, and multiplies the choices it had.
func probe(rows []Row, random *rand.Rand) float64 {
	product := 1.0
	var columns grid.Set
	var diagonals uint64
	for i := range rows {
		free := rows[i].Free(columns, diagonals)
		if free == 0 {
			return 0
		}
		product *= float64(free.Len())
		for range random.IntN(free.Len()) {
			free &= free - 1
		}
		columns |= free & -free
		diagonals |= rows[i].Diagonals(uint(bits.TrailingZeros16(uint16(free))))
	}
	return product
}
