package run

import (
	"context"
	"os"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Standing is bitsolve.Standing.
type Standing struct {
	Done                 float64
	RecordsDone, Records int
	Saved                time.Time
	Pace                 float64
	Remaining            time.Duration
}

// Status is bitsolve.StatusReport.
type Status struct {
	Whole Standing
	// Files and Shards are in the order of the paths.
	Files  []Standing
	Shards []tally.Shard

	N, Absent int
	Evidence  evidence.Summary
}

// ReadStatus takes at least one checkpoint file.
func ReadStatus(ctx context.Context, paths []string) (Status, error) {
	l, err := gather(ctx, paths)
	if err != nil {
		return Status{}, err
	}
	scales, err := l.scales()
	if err != nil {
		return Status{}, err
	}
	done := shareOf(scales, scales.Records(), hasClaim(l.all))
	s := Status{N: l.all.N, Whole: Standing{Done: done.Work, RecordsDone: done.Records, Records: len(scales.Records())}, Evidence: l.summary(scales)}
	// The count is complete once the first file to count each missing record has ended.
	soonest := map[grid.Record]time.Duration{}
	allWork := sumOver(scales.Records(), scales.Work)
	for _, file := range l.files {
		finished, missing := file.Share()
		standing, share := standingOf(scales, file), 0.0
		for _, record := range missing {
			if earlier := soonest[record]; earlier == 0 || standing.Remaining > 0 && standing.Remaining < earlier {
				soonest[record] = standing.Remaining
			}
		}
		if slices.ContainsFunc(missing, func(r grid.Record) bool { return !hasClaim(l.all)(r) }) && allWork > 0 {
			share = (sumOver(finished, scales.Work) + sumOver(missing, scales.Work)) / allWork
		}
		if s.Whole.Pace += share * standing.Pace; standing.Saved.After(s.Whole.Saved) {
			s.Whole.Saved = standing.Saved
		}
		s.Files, s.Shards = append(s.Files, standing), append(s.Shards, file.Shard)
	}
	_, missing := l.all.Share()
	known := true
	for _, record := range missing {
		remaining, inAFile := soonest[record]
		if !inAFile {
			s.Absent++
		}
		s.Whole.Remaining, known = max(s.Whole.Remaining, remaining), known && remaining > 0
	}
	if !known {
		s.Whole.Remaining = 0
	}
	return s, nil
}

func standingOf(scales *split.Counter, file source) Standing {
	finished, missing := file.Share()
	records := slices.Concat(finished, missing)
	s := Standing{Done: shareOf(scales, records, hasClaim(file.Tally)).Work, RecordsDone: len(finished), Records: len(records)}
	if info, err := os.Stat(file.path); err == nil && len(file.Runs) == 0 {
		s.Saved = info.ModTime()
	}
	counted := map[string][]grid.Record{}
	for _, record := range finished {
		for _, id := range file.Claims[record][0].Runs {
			counted[id] = append(counted[id], record)
		}
	}
	// The pace is that of the last run to have finished any real work.
	for _, run := range file.RunsInOrder() {
		if saved := run.Start.Add(run.WallTime); saved.After(s.Saved) {
			s.Saved = saved
		}
		if cost := sumOver(counted[run.ID], scales.Cost); cost > 0 && run.WallTime > 0 && run.Tuning != tally.BothTunings {
			s.Pace = sumOver(counted[run.ID], scales.Work) / sumOver(records, scales.Work) / run.WallTime.Hours()
			if missing != nil {
				s.Remaining = max(duration(run.WallTime.Seconds()*sumOver(missing, scales.Cost)/cost), 1)
			}
		}
	}
	return s
}
