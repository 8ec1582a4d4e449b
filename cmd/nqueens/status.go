package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/report"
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
		RunE:    withFiles(c.run),
	}
	c.addJSON(cmd)
	return cmd
}

func (c *statusCommand) run(cmd *cobra.Command, paths []string) error {
	s, err := bitsolve.Status(c.start(cmd), paths)
	if err != nil {
		return err
	}
	slices.SortStableFunc(s.Files, func(x, y bitsolve.FileStatus) int {
		return cmp.Or(cmp.Compare(y.Shard.Of, x.Shard.Of), cmp.Compare(x.Shard.Index, y.Shard.Index))
	})
	if !c.JSON {
		return c.Answer(nil, report.Status(s, time.Now()))
	}
	for _, file := range s.Files {
		if err := c.Answer(struct {
			File  string `json:"file"`
			Shard string `json:"shard"`
			standingJSON
		}{file.Path, file.Shard.String(), newStandingJSON(s.N, file.Standing)}, ""); err != nil {
			return err
		}
	}
	return c.Answer(struct {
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
