package run

import (
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

func (l *ledger) summary(scales *split.Counter) evidence.Summary {
	share := func(in func(grid.Record) bool) evidence.Share { return shareOf(scales, scales.Records(), in) }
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

// differ tells whether the runs that agree on a record are known to differ in some respect.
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
	for _, run := range l.all.RunsInOrder() {
		runs = append(runs, evidence.Contribution{Run: run, Records: counted[run.ID], Overruled: overruled[run.ID]})
	}
	return runs
}

func (l *ledger) disputes() (disputes []evidence.Dispute) {
	for _, record := range tally.Grid(l.all.N) {
		if len(l.all.Claims[record]) < 2 {
			continue
		}
		d := evidence.Dispute{Record: recordName(record)}
		_, d.Settled = l.all.Accepted(record)
		for _, claim := range l.all.Claims[record] {
			d.Claims = append(d.Claims, evidence.Claim{Subtotal: claim.Subtotal, Runs: claim.Runs, Files: l.filesWith(record, claim.Subtotal)})
		}
		disputes = append(disputes, d)
	}
	return disputes
}
