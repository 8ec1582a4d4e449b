package tally

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Subtotals returns the accepted subtotals as tab-separated values, sorted by the names of their records.
//
// The text says nothing of runs or files, so every right count of a board gives the same. Audits draw their samples
// from its hash, so it must not change in any release.
func (t *Tally) Subtotals() []byte {
	records := t.Counted()
	slices.SortFunc(records, func(x, y grid.Record) int { return cmp.Or(cmp.Compare(x.Even, y.Even), cmp.Compare(x.Odd, y.Odd)) })
	text := []byte("A\tC\tsubtotal\n")
	for _, record := range records {
		if claim, accepted := t.Accepted(record); accepted {
			text = fmt.Appendf(text, "%d\t%d\t%s\n", record.Even, record.Odd, claim.Subtotal)
		}
	}
	return text
}
