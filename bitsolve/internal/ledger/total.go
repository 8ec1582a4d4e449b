package ledger

import (
	"context"
	"math/big"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/sanity"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// total returns the number of solutions, unless it fails a check. The ledger must have every record, and no open dispute.
func (l *ledger) total(ctx context.Context, threads int) (*big.Int, evidence.Checks, error) {
	total, whole := l.all.Total()
	if !whole {
		return nil, evidence.Checks{}, run.ErrWrongTotal
	}
	checks, err := sanity.CheckTotal(ctx, threads, l.all.N, total)
	if err != nil {
		return nil, evidence.Checks{}, err
	}
	return total, checks, nil
}

// outliers needs the same of the ledger as total does.
func (l *ledger) outliers() (outliers []evidence.Outlier) {
	records := tally.Grid(l.all.N)
	expected := sanity.Outliers(l.all.N, records, func(record grid.Record) float64 {
		claim, _ := l.all.Accepted(record)
		subtotal, _ := claim.Subtotal.Float64()
		return subtotal
	})
	isOutlier := func(record grid.Record) bool { _, found := expected[record]; return found }
	files := l.filesByClaim(isOutlier)
	for _, record := range records {
		if isOutlier(record) {
			claim, _ := l.all.Accepted(record)
			outliers = append(outliers, evidence.Outlier{Record: recordName(record), Claim: describeClaim(record, claim, files), Expected: expected[record]})
		}
	}
	return outliers
}
