package ledger

import (
	"context"
	"math"
	"os"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Standing is how far a file, or the whole count, has come. bitsolve.Standing explains its fields.
type Standing struct {
	Done                 float64
	RecordsDone, Records int
	Saved                time.Time
	Pace                 float64
	Remaining            time.Duration
	Elsewhere            int
}

// A FileStatus is the standing of one file.
type FileStatus struct {
	Path  string
	Shard tally.Shard
	Standing
}

// A Status is the standing of some files. bitsolve.StatusReport explains its fields.
type Status struct {
	Whole Standing
	// Files and Refused are in the order of the paths.
	Files   []FileStatus
	Refused []RefusedFile

	N, Absent int
	Evidence  evidence.Summary
	Rest
}

// ReadStatus reads one or more checkpoint files. It is no error if some or all are refused.
func ReadStatus(ctx context.Context, paths []string) (Status, error) {
	l, refused, err := gatherSome(ctx, paths)
	if err != nil || l.files == nil {
		return Status{Refused: refused}, err
	}
	// This counter only tells costs and counts nothing, so its memory needs no limit.
	counter, err := split.NewCounter(split.Config{N: l.all.N, Workers: 1, Memory: math.MaxInt64})
	if err != nil {
		return Status{}, err
	}
	s := l.status(workOf(l.all.N), counter.Cost)
	s.Refused, s.Rest = refused, l.rest(l.countedTwice)
	return s, nil
}

// A shardStanding has what is the same for all the files of one shard.
type shardStanding struct {
	records int
	work    float64
	// toCount and toConfirm are the amounts of its records that no file holds, and that are not counted twice.
	toCount, toConfirm amount
	// missing has the records that no file holds, of this shard or of any other.
	missing []grid.Record
	// remaining is the least time that any of the shard's files still needs, or 0 if that is unknown.
	remaining time.Duration
}

// An amount is a number of records, and their cost.
type amount struct {
	records int
	cost    float64
}

func amountWithout(records []grid.Record, done func(grid.Record) bool, cost measure) amount {
	records = slices.DeleteFunc(slices.Clone(records), done)
	return amount{len(records), cost.sum(records)}
}

func (l *ledger) status(work, cost measure) Status {
	shards := map[tally.Shard]*shardStanding{}
	for shard, records := range l.shards() {
		shards[shard] = &shardStanding{
			records: len(records), work: work.sum(records),
			toCount: amountWithout(records, l.all.Has, cost), toConfirm: amountWithout(records, l.countedTwice, cost),
		}
		shards[shard].missing = slices.DeleteFunc(records, l.all.Has)
	}
	records := tally.Grid(l.all.N)
	done, allWork := work.share(records, l.all.Has), work.sum(records)
	s := Status{N: l.all.N, Whole: Standing{Done: done.Work, RecordsDone: done.Records, Records: len(records)}, Evidence: l.summary(work)}
	for _, file := range l.files {
		shard := shards[file.Shard]
		standing := l.standingOf(file, shard, work, cost)
		shard.remaining = sooner(shard.remaining, standing.Remaining)
		// A file speeds the whole count only if its shard has something that no other file has done.
		if len(shard.missing) > 0 && allWork > 0 {
			s.Whole.Pace += shard.work / allWork * standing.Pace
		}
		if standing.Saved.After(s.Whole.Saved) {
			s.Whole.Saved = standing.Saved
		}
		s.Files = append(s.Files, FileStatus{file.path, file.Shard, standing})
	}
	s.Whole.Remaining, s.Absent = timeToFinish(shards, len(records)-done.Records)
	return s
}

// timeToFinish returns the time until each of so many missing records has been counted by some file, if all
// the files run at once; it is 0 if that is unknown. It also returns how many of those records are in
// none of the shards.
func timeToFinish(shards map[tally.Shard]*shardStanding, missing int) (remaining time.Duration, absent int) {
	soonest := map[grid.Record]time.Duration{}
	for _, shard := range shards {
		for _, record := range shard.missing {
			soonest[record] = sooner(soonest[record], shard.remaining)
		}
	}
	absent = missing - len(soonest)
	for _, wait := range soonest {
		if wait == 0 || absent > 0 {
			return 0, absent
		}
		remaining = max(remaining, wait)
	}
	return remaining, absent
}

// sooner returns the shorter of two times, where 0 stands for an unknown time.
func sooner(a, b time.Duration) time.Duration {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// leftFor returns what a file, which holds the counted records, has still to count.
//
// A file does not say what its count skipped, so that is inferred. One that repeats work of other files is a
// second count, and has left what they do not confirm. Any other has left only what no file holds.
func (l *ledger) leftFor(file source, counted []grid.Record, shard *shardStanding, cost measure) amount {
	repeats := slices.ContainsFunc(counted, func(r grid.Record) bool {
		return len(l.all.Claims[r]) > len(file.Claims[r]) || len(l.all.Claims[r][0].Runs) > len(file.Claims[r][0].Runs)
	})
	// A run that has not finished a record yet may be a second count as well.
	if !repeats && (len(counted) > 0 || len(file.Runs) == 0) {
		return shard.toCount
	}
	own := amountWithout(counted, l.countedTwice, cost)
	return amount{shard.toConfirm.records - own.records, shard.toConfirm.cost - own.cost}
}

func (l *ledger) standingOf(file source, shard *shardStanding, work, cost measure) Standing {
	counted := file.Counted()
	left := l.leftFor(file, counted, shard, cost)
	s := Standing{RecordsDone: len(counted), Records: shard.records, Elsewhere: shard.records - len(counted) - left.records}
	if done := work.sum(counted); len(counted) == shard.records {
		s.Done = 1
	} else if done > 0 {
		s.Done = done / shard.work
	}
	if len(file.Runs) == 0 { // a file of format 1 does not say when it was saved
		if info, err := os.Stat(file.path); err == nil {
			s.Saved = info.ModTime()
		}
	}
	byRun := map[string][]grid.Record{}
	for _, record := range counted {
		for _, id := range file.Claims[record][0].Runs {
			byRun[id] = append(byRun[id], record)
		}
	}
	for _, r := range file.RunsInOrder() {
		if saved := r.Start.Add(r.WallTime); saved.After(s.Saved) {
			s.Saved = saved
		}
		// The last run that finished any real work sets the pace. A recount does not, as it counts twice.
		if costDone := cost.sum(byRun[r.ID]); costDone > 0 && r.WallTime > 0 && r.Tuning != tally.BothTunings {
			s.Pace = work.sum(byRun[r.ID]) / shard.work / r.WallTime.Hours()
			if left.records > 0 {
				s.Remaining = max(par.Duration(r.WallTime.Seconds()*left.cost/costDone), 1)
			}
		}
	}
	return s
}
