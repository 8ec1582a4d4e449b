package split

import (
	"cmp"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// darkQueensInEvenRows is the same for all records of a phase, and evenBracelet for all records of a strip.
func darkQueensInEvenRows(record grid.Record) int { return record.Even.Len() }
func evenBracelet(record grid.Record) grid.Set    { return record.Even }

// groupBy cuts a list of records wherever their key changes. In the order of the grid, the records of a
// phase follow each other, and so do those of a strip.
func groupBy[K comparable](records []grid.Record, key func(grid.Record) K) (groups [][]grid.Record) {
	start := 0
	for end := 1; end <= len(records); end++ {
		if end == len(records) || key(records[end]) != key(records[start]) {
			groups, start = append(groups, records[start:end:end]), end
		}
	}
	return groups
}

// InPhases groups some records, given in the order of the grid, and leaves out those that are Empty.
func (c *Counter) InPhases(records []grid.Record) [][]grid.Record {
	return slices.DeleteFunc(groupBy(records, darkQueensInEvenRows), func(group []grid.Record) bool { return c.Empty(group[0]) })
}

// InStrips groups some records, given in the order of the grid, and returns the strips in the order in which
// they are counted. Those with the most major queens have the longest tasks. They go first, so that the
// workers finish at nearly the same time.
func (c *Counter) InStrips(records []grid.Record) [][]grid.Record {
	strips := groupBy(records, evenBracelet)
	queens := func(strip []grid.Record) int { return c.phaseOf(strip[0]).Colours[phase.Major].Queens() }
	slices.SortStableFunc(strips, func(x, y []grid.Record) int { return cmp.Compare(queens(y), queens(x)) })
	return strips
}
