package sanity

import (
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Lay out the records of a phase as a table, with a row for each bracelet of even rows and a column for each
// of odd rows. A subtotal is then close to a factor for its row times a factor for its column. Tukey's median
// polish fits those factors, and a few wrong subtotals hardly move it.
const (
	// mostRatio is how far a subtotal may be from its fit. In the true counts up to n = 23 the worst is 1.31.
	mostRatio = 1.75
	// Small subtotals follow the fit poorly. So both it and the subtotal are first raised by this share of the mean subtotal.
	allowance = 0.1
	// leastPeers is the number of records that a row or a column needs for its median to outvote a wrong one.
	leastPeers = 5
)

// Outliers returns, for each record of a whole count whose subtotal is far out of line, about what was expected.
func Outliers(n int, records []grid.Record, subtotal func(grid.Record) float64) map[grid.Record]float64 {
	symmetry := grid.Symmetry{Side: grid.Side(n)}
	rows, columns := map[grid.Set][]int{}, map[grid.Set][]int{} // the size of a bracelet tells its phase
	logs := make([]float64, len(records))
	for i, record := range records {
		rows[record.Even], columns[record.Odd] = append(rows[record.Even], i), append(columns[record.Odd], i)
		logs[i] = math.Log1p(subtotal(record))
		if _, tied := symmetry.Admits(record.Even, grid.Odd, symmetry.Rank(grid.Odd, record.Odd)); tied {
			logs[i] += math.Ln2 // its solutions share their weight with an image
		}
	}
	const sweeps = 8
	for range sweeps {
		subtractMedians(logs, rows)
		subtractMedians(logs, columns)
	}
	// The mean is that of the fits, since one huge subtotal would raise that of the subtotals and hide others.
	fits, mean := make([]float64, len(records)), 0.0
	for i, record := range records {
		fits[i] = (1 + subtotal(record)) / math.Exp(logs[i])
		mean += fits[i] / float64(len(records))
	}
	outliers, work := map[grid.Record]float64{}, grid.Work(n)
	for i, record := range records {
		ratio := (1 + subtotal(record) + allowance*mean) / (fits[i] + allowance*mean)
		switch {
		case work[record] == 0 && subtotal(record) > 0: // its phase is proven to have no solution
			outliers[record] = 0
		case max(ratio, 1/ratio) > mostRatio && min(len(rows[record.Even]), len(columns[record.Odd])) >= leastPeers:
			outliers[record] = max(fits[i]-1, 0)
		}
	}
	return outliers
}

// subtractMedians moves each of some groups of values, given by their indices, so that its median is 0.
func subtractMedians(values []float64, groups map[grid.Set][]int) {
	for _, group := range groups {
		sorted := make([]float64, len(group))
		for j, i := range group {
			sorted[j] = values[i]
		}
		slices.Sort(sorted)
		median := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
		for _, i := range group {
			values[i] -= median
		}
	}
}
