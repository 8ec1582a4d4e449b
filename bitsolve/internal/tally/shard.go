package tally

import (
	"fmt"
	"slices"
	"sort"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// MaxShards is the most shards into which a count can be divided.
const MaxShards = 1_000_000

// A Shard is share number Index, from 0, out of Of.
type Shard struct{ Index, Of int }

// Whole is the only shard of an undivided count.
func Whole() Shard { return Shard{0, 1} }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Valid reports whether there is such a shard.
func (s Shard) Valid() bool { return 0 <= s.Index && s.Index < s.Of && s.Of <= MaxShards }

// Owner returns the shard, out of so many, that has the record at a position in
// the grid. Steps of the golden ratio spread every run of records, and so every
// kind of work, evenly over any number of shards. Checkpoints rest on this rule.
func Owner(position, of int) Shard {
	return Shard{int(uint64(scatter(position)) * uint64(of) >> 32), of}
}

// scatter returns the fractional part of a position divided by the golden ratio, times 2^32. The shards
// divide the range of those numbers into equal intervals.
func scatter(position int) uint32 {
	const golden = 2654435769 // 2^32 divided by the golden ratio
	return uint32(position) * golden
}

// Records returns the shard's records for a board size, in the order of the grid. Its time depends on
// their number, and not on the size of the grid.
func (s Shard) Records(n int) []grid.Record {
	byOwner := indexOf(n).byOwner
	start := func(shard int) int {
		return sort.Search(len(byOwner), func(i int) bool { return Owner(byOwner[i], s.Of).Index >= shard })
	}
	return recordsAt(n, slices.Clone(byOwner[start(s.Index):start(s.Index+1)]))
}
