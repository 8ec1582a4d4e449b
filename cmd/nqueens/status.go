package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

type statusCommand struct{ commonFlags }

func newStatusCommand() *cobra.Command {
	c := new(statusCommand)
	cmd := &cobra.Command{
		Use:   "status FILE...",
		Short: "Show how far checkpoints and shards have come",
		Long: `Show each checkpoint's share done, when it last saved, its pace and the time left,
and then the same for the whole count. It only reads, so the counts may be running.

The time left is from the last save, at the pace of the file's last run. A count that
is running saves every 30 seconds by default, so an old save means that it is not.`,
		Example: `  nqueens status q25/*.ckpt`,
		Args:    cobra.MinimumNArgs(1),
		RunE:    c.run,
	}
	c.addJSON(cmd)
	return cmd
}

func (c *statusCommand) run(cmd *cobra.Command, paths []string) error {
	s, err := bitsolve.Status(cmd.Context(), paths)
	if err != nil {
		return err
	}
	slices.SortStableFunc(s.Files, func(x, y bitsolve.FileStatus) int {
		return cmp.Or(cmp.Compare(y.Shard.Of, x.Shard.Of), cmp.Compare(x.Shard.Index, y.Shard.Index))
	})
	if !c.json {
		return c.answer(cmd, nil, describeStatus(s, time.Now()))
	}
	for _, file := range s.Files {
		if err := c.answer(cmd, struct {
			File  string `json:"file"`
			Shard string `json:"shard"`
			standingJSON
		}{file.Path, file.Shard.String(), newStandingJSON(s.N, file.Standing)}, ""); err != nil {
			return err
		}
	}
	return c.answer(cmd, struct {
		standingJSON
		Absent    int `json:"records_absent"`
		Confirmed int `json:"records_confirmed"`
		Disputed  int `json:"records_disputed"`
	}{newStandingJSON(s.N, s.Standing), s.Absent, s.Evidence.Confirmed.Records, s.Evidence.Open()}, "")
}

type standingJSON struct {
	N           int      `json:"n"`
	Done        float64  `json:"done"`
	RecordsDone int      `json:"records_done"`
	Records     int      `json:"records"`
	Saved       string   `json:"saved"`
	Pace        float64  `json:"done_per_hour,omitempty"`
	SecondsLeft *float64 `json:"seconds_left,omitempty"`
}

func newStandingJSON(n int, s bitsolve.Standing) standingJSON {
	j := standingJSON{N: n, Done: s.Done, RecordsDone: s.RecordsDone, Records: s.Records, Saved: s.Saved.UTC().Format(time.RFC3339), Pace: s.Pace}
	if s.Remaining > 0 || s.RecordsDone == s.Records {
		j.SecondsLeft = new(s.Remaining.Seconds())
	}
	return j
}

func describeStatus(s bitsolve.StatusReport, now time.Time) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(shard string, s bitsolve.Standing, name string) {
		done, pace, left := percent(min(s.Done, 0.9995)), "-", "unknown"
		if s.Pace > 0 {
			pace = describePace(s.Pace)
		}
		if s.Remaining > 0 {
			left = roughly(max(s.Remaining, time.Second).Round(time.Second))
		} else if s.RecordsDone == s.Records {
			done, left = percent(1), "finished"
		}
		ago := roughly(max(now.Sub(s.Saved), time.Second).Round(time.Second))
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%s ago\t%s\t%s\t%s\n", shard, done, s.RecordsDone, s.Records, ago, pace, left, name)
	}
	fmt.Fprintln(table, "shard\tdone\trecords\tsaved\tpace\tleft\tfile")
	for _, file := range s.Files {
		row(file.Shard.String(), file.Standing, printable(file.Path))
	}
	row("whole", s.Standing, fmt.Sprint("n = ", s.N))
	_ = table.Flush() // a Builder cannot fail
	fmt.Fprintf(&text, "%d of %d records are confirmed by two runs", s.Evidence.Confirmed.Records, s.Records)
	if s.Absent > 0 {
		fmt.Fprintf(&text, "\n%s to shards that have no file here", english.Plural(s.Absent, "record belongs", "records belong"))
	}
	if open := s.Evidence.Open(); open > 0 {
		fmt.Fprintf(&text, "\n%s disputed: \"nqueens merge\" lists them", english.Plural(open, "record is", "records are"))
	}
	return text.String()
}

// describePace takes a share an hour, and picks the unit of time that keeps it under 100%.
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
