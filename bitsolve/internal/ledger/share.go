package ledger

import (
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A measure gives each record a size. Two are in use. Shares of a count are measured by grid.Work, which
// is the same in every release. Forecasts of time are measured by the cost that package split expects.
type measure func(grid.Record) float64

func workOf(n int) measure {
	work := grid.Work(n)
	return func(record grid.Record) float64 { return work[record] }
}

func (m measure) sum(records []grid.Record) (sum float64) {
	for _, record := range records {
		sum += m(record)
	}
	return sum
}

// share returns how many of some records are chosen, and which part of their total size those have.
func (m measure) share(records []grid.Record, chosen func(grid.Record) bool) (share evidence.Share) {
	var rest float64
	for _, record := range records {
		if chosen(record) {
			share.Records, share.Work = share.Records+1, share.Work+m(record)
		} else {
			rest += m(record)
		}
	}
	switch {
	case share.Records == len(records):
		share.Work = 1
	case share.Work > 0:
		share.Work /= share.Work + rest
	}
	return share
}
