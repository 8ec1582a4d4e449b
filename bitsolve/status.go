package bitsolve

import (
	"cmp"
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
	// Elsewhere is the number of records that a file lacks and need not count, as the other files hold them or,
	// if it repeats their work, confirm them. Remaining leaves those out.
	Elsewhere int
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
	// Missing, Unconfirmed and Tasks are as in a [MergeReport], but a disputed record makes no shard Unconfirmed.
	Missing, Unconfirmed []Shard
	Tasks                []Task
	// Refused has the files that are left out of all the above.
	Refused []RefusedFile
}

// A RefusedFile is one that cannot be read, is damaged, or belongs to another count than most of the files.
type RefusedFile struct {
	Path string
	// Err is an [ErrCheckpoint], and names the path.
	Err error
}

// Status only reads the files, and takes no lock. It cannot tell whether a count is still running.
//
// If it refuses some files, it returns the error of the first, and a report on the others.
func Status(ctx context.Context, paths []string) (StatusReport, error) {
	if err := needFiles(paths); err != nil {
		return StatusReport{}, err
	}
	s, err := ledger.ReadStatus(ctx, paths)
	report := StatusReport{
		N: s.N, Standing: Standing(s.Whole), Absent: s.Absent, Evidence: s.Evidence,
		Missing: publicShards(s.Missing), Unconfirmed: publicShards(s.Unconfirmed), Tasks: publicTasks(s.Tasks),
	}
	for _, file := range s.Files {
		report.Files = append(report.Files, FileStatus{file.Path, Shard(file.Shard), Standing(file.Standing)})
	}
	for _, file := range s.Refused {
		report.Refused, err = append(report.Refused, RefusedFile(file)), cmp.Or(err, file.Err)
	}
	return report, err
}
