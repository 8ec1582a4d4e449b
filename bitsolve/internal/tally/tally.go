// Package tally holds the finished work of a count, in memory and in checkpoint files.
//
// That work is a subtotal for each record, together with the runs that found it. Runs can disagree, so
// each subtotal is kept as a claim, and a record can have several. This package also says which shard has
// which record, and how a file is locked and replaced safely. docs/long-runs.md describes the format of
// the files, and package evidence explains "confirmed" and "disputed".
package tally

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// BothTunings is the tuning of a run that counted disputed records again.
const BothTunings = "both"

// A Tally holds all that is claimed about the records of a shard. Claims are only ever added,
// so tallies can be united in any order, and any number of times.
type Tally struct {
	N      int
	Shard  Shard
	Runs   map[string]evidence.Run // by ID
	Claims map[grid.Record][]Claim // of the most runs first
}

// A Claim is a subtotal, in thirds, and the sorted IDs of the runs that found it.
type Claim struct {
	Subtotal *big.Int
	Runs     []string
}

// New returns a tally with nothing done.
func New(n int, shard Shard) *Tally {
	return &Tally{n, shard, map[string]evidence.Run{}, map[grid.Record][]Claim{}}
}

// Add takes the ID of one of the Runs, or evidence.Unknown.
func (t *Tally) Add(record grid.Record, subtotal *big.Int, run string) {
	claims := t.Claims[record]
	i := slices.IndexFunc(claims, func(c Claim) bool { return c.Subtotal.Cmp(subtotal) == 0 })
	if i < 0 {
		i, claims = len(claims), append(claims, Claim{Subtotal: subtotal})
	}
	if at, found := slices.BinarySearch(claims[i].Runs, run); !found {
		claims[i].Runs = slices.Insert(claims[i].Runs, at, run)
	}
	slices.SortFunc(claims, func(x, y Claim) int { return cmp.Or(len(y.Runs)-len(x.Runs), x.Subtotal.Cmp(y.Subtotal)) })
	t.Claims[record] = claims
}

// Absorb adds all that another tally of the same n has. If it fails, it adds nothing.
func (t *Tally) Absorb(other *Tally) error {
	runs := map[string]evidence.Run{}
	for id, run := range other.Runs {
		// Two files may have saved one run at different moments.
		if known, found := t.Runs[id]; found {
			known.WallTime, known.CPUTime = max(known.WallTime, run.WallTime), max(known.CPUTime, run.CPUTime)
			if run.WallTime, run.CPUTime = known.WallTime, known.CPUTime; run != known {
				return fmt.Errorf("describes run %s differently from another file", id)
			}
		}
		runs[id] = run
	}
	maps.Copy(t.Runs, runs)
	for record, claims := range other.Claims {
		for _, claim := range claims {
			for _, run := range claim.Runs {
				t.Add(record, claim.Subtotal, run)
			}
		}
	}
	return nil
}

// Accepted returns the claim that stands. There is none if the record is missing, or in an
// open dispute: see evidence.Dispute.
func (t *Tally) Accepted(record grid.Record) (claim Claim, found bool) {
	claims := t.Claims[record]
	isRecount := func(id string) bool { return t.Runs[id].Tuning == BothTunings }
	if len(claims) == 1 || len(claims) > 1 && len(claims[0].Runs) > len(claims[1].Runs) && slices.ContainsFunc(claims[0].Runs, isRecount) {
		return claims[0], true
	}
	return Claim{}, false
}

// Confirmed reports whether two runs have found a record's accepted subtotal. All work of
// unknown origin has one ID, so it cannot confirm itself.
func (t *Tally) Confirmed(record grid.Record) bool {
	claim, _ := t.Accepted(record)
	return len(claim.Runs) > 1
}

// Disputed returns the records that are in an open dispute.
func (t *Tally) Disputed() (disputed []grid.Record) {
	for _, record := range Grid(t.N) {
		if _, accepted := t.Accepted(record); !accepted && t.Claims[record] != nil {
			disputed = append(disputed, record)
		}
	}
	return disputed
}

// Counted returns the records that have a claim, in the order of the grid.
func (t *Tally) Counted() []grid.Record {
	positions := make([]int, 0, len(t.Claims))
	for record := range t.Claims {
		position, _ := positionOf(t.N, record)
		positions = append(positions, position)
	}
	return recordsAt(t.N, positions)
}

// Missing returns the records of the shard that have no claim, in the order of the grid.
func (t *Tally) Missing() []grid.Record { return slices.DeleteFunc(t.Shard.Records(t.N), t.Has) }

// Has reports whether a record has a claim.
func (t *Tally) Has(record grid.Record) bool { return t.Claims[record] != nil }

// RunsInOrder returns the Runs, the first to start first.
func (t *Tally) RunsInOrder() []evidence.Run {
	return slices.SortedFunc(maps.Values(t.Runs), func(x, y evidence.Run) int { return cmp.Or(x.Start.Compare(y.Start), cmp.Compare(x.ID, y.ID)) })
}

// Total returns the number of solutions, given that every record is counted. If the thirds
// do not make a whole number, or a dispute is open, a subtotal is wrong.
func (t *Tally) Total() (total *big.Int, sound bool) {
	sum := new(big.Int)
	for record := range t.Claims {
		claim, accepted := t.Accepted(record)
		if !accepted {
			return nil, false
		}
		sum.Add(sum, claim.Subtotal)
	}
	return grid.Solutions(sum)
}
