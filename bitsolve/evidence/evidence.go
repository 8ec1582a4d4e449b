// Package evidence describes who counted the records of a long count, and where they agree.
// Package bitsolve fills these types from checkpoint files.
//
// A count is divided into fixed parts, called records. The result of one is its subtotal. Subtotals are
// in thirds of a solution, so their sum is three times the count. A run is one process that counted.
// A record is confirmed when two different runs agree on its subtotal, and disputed
// when the files give it more than one.
package evidence

import (
	"math/big"
	"time"
)

// Unknown stands in place of the ID of a run for all work that was saved in checkpoint
// format 1, and in place of any description that a run could not find out.
const Unknown = "unknown"

// A Run is one process that counted, or one call of the library. Its texts are in small
// letters. They come from files, so treat them as you would any input.
type Run struct {
	// ID is 16 random hexadecimal digits.
	ID string
	// Version and Commit are those of the program.
	Version, Commit string
	// Kernel and Tuning are as in bitsolve.CountOptions. A recount has the tuning "both".
	Kernel, Tuning string
	CPU, Host      string
	Threads        int
	// Shards is the number into which its count was divided.
	Shards int
	Start  time.Time
	// WallTime and CPUTime are what its process had used by its last save.
	WallTime, CPUTime time.Duration
}

// A Contribution is a run, and what it counted.
type Contribution struct {
	Run
	// Records includes the Overruled ones, which a recount showed to be wrong.
	Records, Overruled int
}

// A Share is some of the records of a count.
type Share struct {
	Records int
	// Work is their share of the whole count, from 0 to 1, weighted by their size.
	Work float64
}

// A Summary is all the evidence in some files.
type Summary struct {
	// Runs are in the order in which they started.
	Runs []Contribution
	// UnknownOrigin has the records that were saved in format 1.
	UnknownOrigin Share
	// Confirmed has those on which two runs agree, unless they are in an open dispute. Work of
	// unknown origin can be one of the two, but never both.
	Confirmed Share
	// These have the confirmed records whose runs are known to differ in that respect.
	OnAnotherHost, ByAnotherKernel, ByAnotherTuning Share
	// Disputes are in the order of their records, settled or not.
	Disputes []Dispute
}

// Open returns the number of disputes that are not settled.
func (s Summary) Open() (disputes int) {
	for _, d := range s.Disputes {
		if !d.Settled {
			disputes++
		}
	}
	return disputes
}

// A Dispute is a record with several subtotals.
type Dispute struct {
	// Record is its name in a file, such as "3 5".
	Record string
	// Claims has those of the most runs first.
	Claims []Claim
	// Settled says that the first claim stands: a recount is among its runs, and it has more
	// runs than any other. A majority alone settles nothing.
	Settled bool
}

// A Claim is a subtotal, the IDs of the runs that found it, and the files that say so.
type Claim struct {
	Subtotal    *big.Int
	Runs, Files []string
}
