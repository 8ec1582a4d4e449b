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
is running saves every 30 seconds by default, so an old save means that it is not.

The commands that would finish the count go to standard error. A file that is damaged,
or of another count, gets a line of its own, and the exit code is then 2.`,
		Example: `  nqueens status q25/*.ckpt`,
		Args:    cobra.MinimumNArgs(1),
		RunE:    withFiles(c.run),
	}
	c.addJSON(cmd)
	return cmd
}

func (c *statusCommand) run(cmd *cobra.Command, paths []string) error {
	s, refusal := bitsolve.Status(c.start(cmd), paths)
	if refusal != nil && (s.Refused == nil || len(paths) == 1) {
		return refusal
	}
	var commands report.Commands
	if s.Files != nil {
		commands = report.NewCommands(s.N, s.Tasks, s.Files[0].Path)
	}
	slices.SortStableFunc(s.Files, func(x, y bitsolve.FileStatus) int {
		return cmp.Or(cmp.Compare(y.Shard.Of, x.Shard.Of), cmp.Compare(x.Shard.Index, y.Shard.Index))
	})
	if c.JSON {
		return cmp.Or(c.printJSON(s, commands), refusal)
	}
	err := c.Answer(nil, report.Status(s, time.Now()))
	if s.Evidence.Confirmed.Records == 0 { // there is no sign that a second count is wanted
		commands.Confirm = nil
	}
	cmd.PrintErr(commands)
	return cmp.Or(err, refusal)
}

func (c *statusCommand) printJSON(s bitsolve.StatusReport, commands report.Commands) error {
	var lines []any
	for _, file := range s.Files {
		lines = append(lines, struct {
			File  string `json:"file"`
			Shard string `json:"shard"`
			standingJSON
		}{file.Path, file.Shard.String(), newStandingJSON(s.N, file.Standing)})
	}
	for _, file := range s.Refused {
		lines = append(lines, struct {
			File  string `json:"file"`
			Error string `json:"error"`
		}{file.Path, file.Err.Error()})
	}
	if s.Files != nil {
		lines = append(lines, struct {
			standingJSON
			Absent            int      `json:"records_absent"`
			Confirmed         int      `json:"records_confirmed"`
			Disputed          int      `json:"records_disputed"`
			MissingShards     []string `json:"missing_shards,omitempty"`
			UnconfirmedShards []string `json:"unconfirmed_shards,omitempty"`
			report.Commands
		}{newStandingJSON(s.N, s.Standing), s.Absent, s.Evidence.Confirmed.Records, s.Evidence.Open(), shardNames(s.Missing), shardNames(s.Unconfirmed), commands})
	}
	for _, line := range lines {
		if err := c.Answer(line, ""); err != nil {
			return err
		}
	}
	return nil
}

type standingJSON struct {
	N           int      `json:"n"`
	Done        float64  `json:"done"`
	RecordsDone int      `json:"records_done"`
	Records     int      `json:"records"`
	Saved       string   `json:"saved"`
	Pace        float64  `json:"done_per_hour,omitempty"`
	SecondsLeft *float64 `json:"seconds_left,omitempty"`
	Elsewhere   int      `json:"records_elsewhere,omitempty"`
}

func newStandingJSON(n int, s bitsolve.Standing) standingJSON {
	j := standingJSON{N: n, Done: s.Done, RecordsDone: s.RecordsDone, Records: s.Records, Saved: s.Saved.UTC().Format(time.RFC3339), Pace: s.Pace, Elsewhere: s.Elsewhere}
	if s.Remaining > 0 || s.RecordsDone+s.Elsewhere == s.Records {
		j.SecondsLeft = new(s.Remaining.Seconds())
	}
	return j
}
