package guided

import "math"

// Weights stay within this factor of 1, even where a board cannot be completed and scaling never settles.
// So a free square always weighs more than 0, and has some chance.
const weightRange = 1e30

func limited(weight float64) float64 {
	switch {
	case weight > weightRange:
		return weightRange
	case weight > 1/weightRange:
		return weight
	}
	return 1 / weightRange
}

// A drift says what the queens placed since the last scaling have done to an average line. Only what a line has
// lost beyond that should change its weight. Without this the variance at n = 1,000 is several times as large.
type drift struct {
	refill float64 // the share of its exposure that a row or column has lost
	growth float64 // the factor by which the other lines' new weights will raise a diagonal's load
}

// sinceScaling works the drift out from the share of the rows that is still open. A row or column keeps that
// share of its squares, and the diagonals of those have been taken in proportion to the rest.
func (p *position) sinceScaling() drift {
	const diagonalInUse = 0.6 // about the share of the squares whose diagonal a solution uses
	open := float64(p.left()) / float64(p.leftWhenScaled)
	return drift{refill: open * (1 - open), growth: 1/open + diagonalInUse*(1-open)}
}

// excess returns what scaling divides the weight of a row or column by. Rounding can leave a load a little below 0.
func (d drift) excess(l *line) float64 { return math.Abs(l.load) + d.refill*l.exposure }

// diagonalExcess is excess for a diagonal, which may also stay vacant.
func (d drift) diagonalExcess(l *line) float64 { return l.weight + d.growth*math.Abs(l.load) }

// rescale moves the weights toward those at which each open row and column has a load of 1, and each diagonal's
// load and weight add up to 1. A square's weight is then about its share of the completions, and a
// diagonal's is the chance that it stays vacant.
//
// Columns and diagonals go by the loads that they have, so that a single pass over the squares is enough. It
// scales the rows, and adds up the new loads.
func (p *position) rescale(s *scratch) {
	lines, since := p.lines, p.sinceScaling()
	for _, c := range p.open[cols] {
		col := &lines[c]
		col.weight, col.load, col.exposure = limited(col.weight/since.excess(col)), 0, 0
	}
	kept := 0
	for _, l := range p.live {
		diagonal := &lines[l]
		diagonal.weight, diagonal.load = diagonal.weight/since.diagonalExcess(diagonal)+1/weightRange, 0
		p.live[kept] = l
		kept += int(min(diagonal.free, 1))
	}
	p.live = p.live[:kept]
	for _, r := range p.open[rows] {
		w := p.walk(int(r))
		scaleRow(&lines[r], p.freeSquares(&w, s.squares), s.values, lines, lines[w.a0:], lines[w.b0:])
	}
	p.leftWhenScaled = p.left()
}

// scaleRow gives a row a load of 1, and adds its squares to their other lines. The square m has those at
// index m of each slice.
func scaleRow(row *line, squares []int32, weights []float64, cols, sums, differences []line) {
	weights, cols, sums = weights[:len(squares)], cols[:len(differences)], sums[:len(differences)]
	total := 0.0
	for i, m := range squares {
		weights[i] = cols[m].weight * sums[m].weight * differences[m].weight
		total += weights[i]
	}
	own, exposure := limited(1/total), 0.0
	for i, m := range squares {
		col, sum, difference, weight := &cols[m], &sums[m], &differences[m], own*weights[i]
		exposed := weight * (2 - sum.weight - difference.weight)
		col.load, sum.load, difference.load = col.load+weight, sum.load+weight, difference.load+weight
		col.exposure, exposure = col.exposure+exposed, exposure+exposed
	}
	row.weight, row.load, row.exposure = own, 1, exposure
}
