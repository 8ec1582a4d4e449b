// Package tally keeps the finished work of a count: the subtotals of its records,
// in memory and in checkpoint files. docs/long-runs.md describes the files.
package tally

import (
	"fmt"
	"math/big"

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
	const golden = 2654435769 // 2^32 divided by the golden ratio
	return Shard{int(uint64(uint32(position)*golden) * uint64(of) >> 32), of}
}

// A Tally holds the subtotals, in thirds, of the records of a shard that are done.
type Tally struct {
	N         int
	Shard     Shard
	Subtotals map[grid.Record]*big.Int
}

// New returns a tally with nothing done.
func New(n int, shard Shard) *Tally { return &Tally{n, shard, map[grid.Record]*big.Int{}} }

// Share returns the shard's records out of a grid, done or not.
func (t *Tally) Share(records []grid.Record) (done, missing []grid.Record) {
	for position, record := range records {
		switch {
		case Owner(position, t.Shard.Of) != t.Shard:
		case t.Subtotals[record] != nil:
			done = append(done, record)
		default:
			missing = append(missing, record)
		}
	}
	return done, missing
}

// Total returns the number of solutions, given that every record is done. If the
// thirds do not make a whole number, a subtotal is wrong.
func (t *Tally) Total() (total *big.Int, whole bool) {
	sum := new(big.Int)
	for _, subtotal := range t.Subtotals {
		sum.Add(sum, subtotal)
	}
	total, rest := sum.QuoRem(sum, big.NewInt(grid.Thirds), new(big.Int))
	return total, rest.Sign() == 0
}
