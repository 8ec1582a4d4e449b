package pairs

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// A gauge gives each diagonal a value. The load of a placement is the value of the diagonals
// that it uses, so the loads of two placements that fit add up to the capacity at most.
//
// That holds for any values. It rules out most where many queens crowd the long diagonals,
// if the values fall off from the centre as in the spread bound.
type gauge struct {
	values   [64]uint8
	capacity int
}

// maxLoad stands for any greater load too, which errs on the side of testing a pair.
const maxLoad = 255

// newGauge takes the queens of both sub-boards. It gives no value to the dealers: which of
// those a pair uses is known anyway, and one that neither uses would only add to the capacity.
func newGauge(b *SubBoard, queens int, dealers []int) *gauge {
	const greatest = 20 // a pair of squares has a load below 256
	g, reach := new(gauge), max(queens*queens*7/8, 1)
	for diagonal, squares := range b.crowding() {
		if offset := b.offCentre(diagonal); squares > 0 {
			g.values[diagonal] = uint8((greatest*max(reach-offset*offset, 0) + reach/2) / reach)
		}
	}
	for _, diagonal := range dealers {
		g.values[diagonal] = 0
	}
	for _, value := range g.values {
		g.capacity += int(value)
	}
	return g
}

// room returns the greatest load that can fit any of some lanes. It may be negative.
func (g *gauge) room(lanes []lane) int {
	least := g.capacity + 1
	for _, l := range lanes {
		load := 0
		for rest := l.diagonals; rest != 0; rest &= rest - 1 {
			load += int(g.values[bits.TrailingZeros64(rest)&63])
		}
		least = min(least, load)
	}
	return g.capacity - least
}

// entryLoads has the load of each entry of each table.
type entryLoads [kernel.MaxRows / 2][256]uint8

func (e *entryLoads) fill(g *gauge, rows []kernel.Row) {
	*e = entryLoads{}
	square := func(row kernel.Row, j uint8) uint8 { return g.values[row.Sum+j] + g.values[row.Difference-j] }
	for table := range len(rows) / 2 {
		first, second := rows[2*table], rows[2*table+1]
		for i := range first.Width {
			for j := range second.Width {
				e[table][i*second.Width+j] = square(first, i) + square(second, j)
			}
		}
	}
}

func (e *entryLoads) of(p kernel.Placement) (load int) {
	for table := range e {
		load += int(e[table][p.Entry(table)])
	}
	return min(load, maxLoad)
}
