package guided

import (
	"math"
	"math/rand/v2"
	"slices"
)

// scratch has room for the free squares of one line, and for a number for each.
type scratch struct {
	squares []int32
	values  []float64
}

func newScratch(left int) scratch { return scratch{make([]int32, left), make([]float64, left)} }

// tightest returns the open row or column with the fewest free squares. Filling those first keeps the rest
// of the board loose, so that few paths die, and the squares' weights stay near their true shares.
func (p *position) tightest() int {
	lines, best := p.lines, int64(math.MaxInt64)
	for _, open := range p.open {
		for _, l := range open {
			best = min(best, int64(lines[l].free)<<32|int64(l))
		}
	}
	return int(int32(best))
}

// ownShare of a square's weight stays in the load of the row or column that crosses it. So a square that is the
// last of that line is strongly preferred, but its odds stay finite.
const ownShare = 0.3

// placeIn puts a queen on a random free square of an open row or column. It reports false if there is none.
func (p *position) placeIn(l int, random *rand.Rand, s *scratch) bool {
	if p.lines[l].free == 0 {
		return false
	}
	since, w := p.sinceScaling(), p.walk(l)
	squares := p.take(&w, s)

	// The line's squares have now left the loads of their other lines. A square gets better odds if its crossing row
	// or column has few other ways to get a queen, and if few other queens would have used its diagonals.
	lines, total, odds := p.lines, 0.0, s.values[:len(squares)]
	for i, m := range squares {
		weight := odds[i]
		crossing, a, b := &lines[m], &lines[w.a0+w.a1*int(m)], &lines[w.b0+w.b1*int(m)]
		odds[i] = weight / ((since.excess(crossing) + ownShare*weight) * since.diagonalExcess(a) * since.diagonalExcess(b))
		total += odds[i]
	}
	chosen := 0
	for mark := random.Float64() * total; chosen < len(odds)-1 && mark >= odds[chosen]; chosen++ {
		mark -= odds[chosen]
	}
	p.logOdds += math.Log(total / odds[chosen])

	crossing := int(squares[chosen])
	r, c := min(l, crossing), max(l, crossing)-p.n
	p.queens[r] = int32(c)
	sum, difference := p.diagonals(r, c)
	for _, other := range [...]int{crossing, sum, difference} {
		w = p.walk(other)
		p.take(&w, s)
	}
	return true
}

// take gives a line its queen, so that none of its squares is free any more. It returns those that were, and leaves
// their weights in the scratch.
func (p *position) take(w *walk, s *scratch) (squares []int32) {
	if p.lines[w.line].free > 0 {
		squares = p.freeSquares(w, s.squares)
		unload(w, squares, s.values, p.lines)
	}
	p.lines[w.line].free, p.vacant[w.line] = 0, 0
	if w.line < 2*p.n {
		kind := rows
		if w.line >= p.n {
			kind = cols
		}
		at, _ := slices.BinarySearch(p.open[kind], int32(w.line))
		p.open[kind] = slices.Delete(p.open[kind], at, at+1)
	}
	return squares
}

// unload removes some squares of a walk from their three other lines.
func unload(w *walk, squares []int32, weights []float64, lines []line) {
	own, weights := lines[w.line].weight, weights[:len(squares)]
	for i, m := range squares {
		crossing, a, b := &lines[m], &lines[w.a0+w.a1*int(m)], &lines[w.b0+w.b1*int(m)]
		weight := own * crossing.weight * a.weight * b.weight
		weights[i] = weight
		crossing.load, crossing.free = crossing.load-weight, crossing.free-1
		a.load, a.free = a.load-weight, a.free-1
		b.load, b.free = b.load-weight, b.free-1
	}
}
