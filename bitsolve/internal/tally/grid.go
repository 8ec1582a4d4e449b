package tally

import (
	"cmp"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// An index is the grid of one board, with what it takes to find things in it without a search of the whole.
type index struct {
	once      sync.Once
	records   []grid.Record
	positions map[grid.Record]int
	byOwner   []int // all positions, in an order in which those of any shard stand together
}

// indexes are filled on first use, so that reading thousands of files works out the grid only once.
var indexes [grid.MaxN + 1]index

func indexOf(n int) *index {
	x := &indexes[n]
	x.once.Do(func() {
		x.records, x.positions = grid.Records(n), map[grid.Record]int{}
		for position, record := range x.records {
			x.positions[record], x.byOwner = position, append(x.byOwner, position)
		}
		slices.SortFunc(x.byOwner, func(a, b int) int { return cmp.Compare(scatter(a), scatter(b)) })
	})
	return x
}

// Grid returns grid.Records(n). Callers share it, so they must not change it.
func Grid(n int) []grid.Record { return indexOf(n).records }

// Find returns the record with two given bracelets, if the grid has it.
func Find(n, even, odd int) (record grid.Record, found bool) {
	record = grid.Record{Even: grid.Set(even), Odd: grid.Set(odd)}
	_, found = positionOf(n, record)
	return record, found && int(record.Even) == even && int(record.Odd) == odd
}

func positionOf(n int, record grid.Record) (position int, found bool) {
	position, found = indexOf(n).positions[record]
	return position, found
}

// recordsAt sorts some positions in the grid, and returns their records.
func recordsAt(n int, positions []int) []grid.Record {
	slices.Sort(positions)
	records, all := make([]grid.Record, len(positions)), Grid(n)
	for i, position := range positions {
		records[i] = all[position]
	}
	return records
}
