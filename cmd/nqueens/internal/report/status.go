package report

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// Status returns a table with a row for each file and one for the whole count, and notes below it.
func Status(s bitsolve.StatusReport, now time.Time) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	covered := false
	row := func(shard string, s bitsolve.Standing, name string) {
		done, pace, left := words.PercentUnfinished(s.Done), "-", "unknown"
		if s.Pace > 0 {
			pace = describePace(s.Pace)
		}
		switch {
		case s.Remaining > 0:
			left = words.WholeSeconds(s.Remaining)
		case s.RecordsDone == s.Records:
			done, left = words.Percent(1), "finished"
		case s.RecordsDone+s.Elsewhere == s.Records:
			covered, left = true, "covered"
		}
		ago := words.WholeSeconds(now.Sub(s.Saved))
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%s ago\t%s\t%s\t%s\n", shard, done, s.RecordsDone, s.Records, ago, pace, left, name)
	}
	fmt.Fprintln(table, "shard\tdone\trecords\tsaved\tpace\tleft\tfile")
	for _, file := range s.Files {
		row(file.Shard.String(), file.Standing, words.Printable(file.Path))
	}
	for _, file := range s.Refused {
		fmt.Fprintf(table, "-\t-\t-\t-\t-\trefused\t%s\n", words.Printable(strings.TrimPrefix(file.Err.Error(), bitsolve.ErrCheckpoint.Error()+" ")))
	}
	if s.Files != nil {
		row("whole", s.Standing, fmt.Sprint("n = ", s.N))
	}
	_ = table.Flush() // a Builder cannot fail
	if s.Files == nil {
		return text.String() + "none of the files can be used"
	}
	fmt.Fprintf(&text, "%d of %d records are confirmed by two runs", s.Evidence.Confirmed.Records, s.Records)
	if s.Absent > 0 {
		fmt.Fprintf(&text, "\n%s to shards that have no file here", english.Plural(s.Absent, "record belongs", "records belong"))
	}
	if covered {
		text.WriteString("\ncovered: other files have the records that such a file lacks")
	}
	if open := s.Evidence.Open(); open > 0 {
		fmt.Fprintf(&text, "\n%s disputed: \"nqueens merge\" lists them", english.Plural(open, "record is", "records are"))
	}
	return text.String()
}

// describePace writes a pace, given as the share of the work done in an hour. It uses the longest unit of
// time in which less than all is done.
func describePace(pace float64) string {
	for _, unit := range []struct {
		name  string
		hours float64
	}{{"day", 24}, {"h", 1}, {"min", 1.0 / 60}} {
		if pace*unit.hours < 1 {
			return fmt.Sprintf("%.3g%%/%s", 100*pace*unit.hours, unit.name)
		}
	}
	return fmt.Sprintf("%.0f%%/s", 100*pace/3600)
}
