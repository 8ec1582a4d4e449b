package bitsolve

import (
	"context"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/ledger"
)

// A Standing is how far a count, or a shard of it, had come when it last saved.
type Standing struct {
	// Done is the share of its work that is there, as in a [MergeReport].
	Done float64
	// RecordsDone of its Records are there.
	RecordsDone, Records int
	Saved                time.Time
	// Pace is the share of its work that it did in an hour, and Remaining the time that it
	// still needed. They are 0 if there is no run to go by; Remaining also once it is finished.
	Pace      float64
	Remaining time.Duration
}

// A FileStatus is the standing of one checkpoint file, at the pace of its last run.
type FileStatus struct {
	Path  string
	Shard Shard
	Standing
}

// A StatusReport is the standing of some checkpoint files, and of the count that they make
// together. That is for all of them running at once.
type StatusReport struct {
	N     int
	Files []FileStatus
	Standing
	// Absent is the number of records that are in the shard of none of the files.
	Absent   int
	Evidence evidence.Summary
}

// Status only reads the files, and takes no lock. It cannot tell whether a count is still running.
func Status(ctx context.Context, paths []string) (StatusReport, error) {
	if err := needFiles(paths); err != nil {
		return StatusReport{}, err
	}
	s, err := ledger.ReadStatus(ctx, paths)
	report := StatusReport{N: s.N, Standing: Standing(s.Whole), Absent: s.Absent, Evidence: s.Evidence}
	for i, standing := range s.Files {
		report.Files = append(report.Files, FileStatus{paths[i], Shard(s.Shards[i]), Standing(standing)})
	}
	return report, err
}
