package ledger

import (
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// summary says who counted the records, and where they agree.
func (l *ledger) summary(work measure) evidence.Summary {
	share := func(in func(grid.Record) bool) evidence.Share { return work.share(tally.Grid(l.all.N), in) }
	return evidence.Summary{
		Runs: l.contributions(),
		UnknownOrigin: share(func(record grid.Record) bool {
			return slices.ContainsFunc(l.all.Claims[record], func(c tally.Claim) bool { return slices.Contains(c.Runs, evidence.Unknown) })
		}),
		Confirmed:       share(l.all.Confirmed),
		OnAnotherHost:   share(l.differ(func(r evidence.Run) string { return r.Host })),
		ByAnotherKernel: share(l.differ(func(r evidence.Run) string { return r.Kernel })),
		ByAnotherTuning: share(l.differ(func(r evidence.Run) string { return r.Tuning })),
		Disputes:        l.disputes(),
	}
}

// differ returns a test of whether the runs that agree on a record differ in some respect, such as their
// host. A run that does not know its own differs from none.
func (l *ledger) differ(respect func(evidence.Run) string) func(grid.Record) bool {
	return func(record grid.Record) bool {
		claim, _ := l.all.Accepted(record)
		var known []string
		for _, id := range claim.Runs {
			if value := tally.Text(respect(l.all.Runs[id])); value != evidence.Unknown {
				known = append(known, value)
			}
		}
		return len(slices.Compact(known)) > 1
	}
}

func (l *ledger) contributions() (runs []evidence.Contribution) {
	counted, overruled := map[string]int{}, map[string]int{}
	for record, claims := range l.all.Claims {
		_, settled := l.all.Accepted(record)
		for i, claim := range claims {
			for _, id := range claim.Runs {
				if counted[id]++; settled && i > 0 {
					overruled[id]++
				}
			}
		}
	}
	for _, r := range l.all.RunsInOrder() {
		runs = append(runs, evidence.Contribution{Run: r, Records: counted[r.ID], Overruled: overruled[r.ID]})
	}
	return runs
}

func (l *ledger) disputes() (disputes []evidence.Dispute) {
	files := l.filesByClaim(l.contested)
	for _, record := range tally.Grid(l.all.N) {
		if !l.contested(record) {
			continue
		}
		d := evidence.Dispute{Record: recordName(record)}
		_, d.Settled = l.all.Accepted(record)
		for _, claim := range l.all.Claims[record] {
			d.Claims = append(d.Claims, describeClaim(record, claim, files))
		}
		disputes = append(disputes, d)
	}
	return disputes
}

// describeClaim adds to a claim the files that make it, from the result of filesByClaim.
func describeClaim(record grid.Record, claim tally.Claim, files map[claimKey][]string) evidence.Claim {
	return evidence.Claim{Subtotal: claim.Subtotal, Runs: claim.Runs, Files: files[keyOf(record, claim.Subtotal)]}
}
