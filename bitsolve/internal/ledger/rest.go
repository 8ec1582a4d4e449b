package ledger

import (
	"cmp"
	"maps"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Rest is what some files leave to be counted. bitsolve.MergeReport explains its fields.
type Rest struct {
	Missing, Unconfirmed []tally.Shard
	Tasks                []Task
}

// A Task is one count that adds to some files. bitsolve.Task explains its fields.
type Task struct {
	Shard      tally.Shard
	Checkpoint string
	Second     bool
	Skip       []string
	Tuning     string
}

// countedTwice reports whether a record is confirmed or disputed. A further plain count helps neither.
func (l *ledger) countedTwice(record grid.Record) bool {
	return l.all.Confirmed(record) || l.contested(record)
}

var standard, alternative = phase.TuningNames[phase.Standard], phase.TuningNames[phase.Alternative]

// countedOnlyUnderAlternative is for a record that some file holds. In a shard that has such a record the tunings
// change places, so that a second count still differs from the first.
func (l *ledger) countedOnlyUnderAlternative(record grid.Record) bool {
	return !l.countedTwice(record) && l.all.Runs[l.all.Claims[record][0].Runs[0]].Tuning == alternative
}

// rest names the shards that have a record for which needsNoSecond is false as Unconfirmed.
func (l *ledger) rest(needsNoSecond func(grid.Record) bool) Rest {
	// Missing work is named in the finest shards that the files use. A merged file is a single shard, but
	// its runs remember how they were divided, and a second count should be divided likewise.
	var ofFiles, ofRuns int
	for _, file := range l.files {
		ofFiles = max(ofFiles, file.Shard.Of)
	}
	for _, r := range l.all.Runs {
		ofRuns = max(ofRuns, r.Shards)
	}
	ofSecond, records := max(ofFiles, ofRuns), tally.Grid(l.all.N)
	first := l.firstCounts(ofFiles)
	return Rest{
		Missing:     shardsWithout(records, ofFiles, l.all.Has),
		Unconfirmed: shardsWithout(records, ofSecond, needsNoSecond),
		Tasks:       append(first, l.secondCounts(ofSecond, first)...),
	}
}

// firstCounts returns the tasks that count each missing record once.
func (l *ledger) firstCounts(finest int) []Task {
	tasks, taskOf := l.deal(finest, l.all.Has, l.files)
	// A task skips only files that add something to its checkpoint and to those that it skips already.
	known := map[grid.Record]bool{}
	l.eachHeld(taskOf, func(path string, record grid.Record, task *Task) {
		known[record] = known[record] || path == task.Checkpoint
		if l.countedOnlyUnderAlternative(record) {
			task.Tuning = alternative
		}
	})
	l.eachHeld(taskOf, func(path string, record grid.Record, task *Task) {
		if !known[record] {
			known[record], task.Skip = true, appendNew(task.Skip, path)
		}
	})
	return inOrder(tasks)
}

// secondCounts returns the tasks that confirm every record once the first tasks are done too.
func (l *ledger) secondCounts(finest int, first []Task) []Task {
	// A first count would leave out what a second one added to its files. And a count never repeats a record of
	// its own file, so that must have none that still needs it.
	inUse := map[string]bool{}
	for _, task := range first {
		for _, path := range append([]string{task.Checkpoint}, task.Skip...) {
			inUse[path] = true
		}
	}
	resumable := slices.DeleteFunc(slices.Clone(l.files), func(file source) bool {
		return inUse[file.path] || slices.ContainsFunc(file.Counted(), func(r grid.Record) bool { return !l.all.Confirmed(r) })
	})
	tasks, taskOf := l.deal(finest, l.countedTwice, resumable)
	for _, task := range tasks {
		task.Second, task.Tuning = true, alternative
	}
	for _, task := range first {
		for _, record := range task.Shard.Records(l.all.N) {
			if task.Tuning == alternative && !l.all.Has(record) {
				taskOf[record].Tuning = standard
			}
		}
	}
	l.eachHeld(taskOf, func(path string, record grid.Record, task *Task) {
		switch {
		case l.all.Confirmed(record) && path != task.Checkpoint:
			task.Skip = appendNew(task.Skip, path)
		case l.countedOnlyUnderAlternative(record):
			task.Tuning = standard
		}
	})
	return inOrder(tasks)
}

// deal covers the records that are not done with shards that do not overlap, and makes a task of each. It also
// returns the task of every record in those shards.
//
// It prefers to resume one of some files, a small shard before a large one. What is left goes into the finest shards.
func (l *ledger) deal(finest int, done func(grid.Record) bool, resumable []source) (tasks []*Task, taskOf map[grid.Record]*Task) {
	taskOf = map[grid.Record]*Task{}
	take := func(shard tally.Shard, path string) {
		records := shard.Records(l.all.N)
		if slices.ContainsFunc(records, func(r grid.Record) bool { return taskOf[r] != nil }) ||
			!slices.ContainsFunc(records, func(r grid.Record) bool { return !done(r) }) {
			return
		}
		tasks = append(tasks, &Task{Shard: shard, Checkpoint: path})
		for _, record := range records {
			taskOf[record] = tasks[len(tasks)-1]
		}
	}
	fullest := map[tally.Shard]source{}
	for _, file := range resumable {
		if file.Shard.Of < finest && (file.wasMerged() || file.hasSingleRecords()) {
			continue // resuming it would leave to one machine what several were sharing
		}
		// Only if its shard is made of the finest ones can those fill the gaps beside it.
		if rival, found := fullest[file.Shard]; finest%file.Shard.Of == 0 && (!found || len(file.Claims) > len(rival.Claims)) {
			fullest[file.Shard] = file
		}
	}
	finerFirst := func(x, y tally.Shard) int { return cmp.Or(cmp.Compare(y.Of, x.Of), cmp.Compare(x.Index, y.Index)) }
	for _, shard := range slices.SortedFunc(maps.Keys(fullest), finerFirst) {
		take(shard, fullest[shard].path)
	}
	for _, shard := range shardsWithout(tally.Grid(l.all.N), finest, done) {
		take(shard, "")
	}
	return tasks, taskOf
}

// wasMerged reports whether a file has work from smaller shards than its own.
func (s source) wasMerged() bool {
	for _, r := range s.Runs {
		if r.Shards > s.Shard.Of {
			return true
		}
	}
	return false
}

// hasSingleRecords reports whether a file has work, but at most a record for each run. Files that check chosen
// records are like that. They name the whole board as their shard, though nobody meant to count it there.
func (s source) hasSingleRecords() bool { return len(s.Claims) > 0 && len(s.Claims) <= len(s.Runs) }

// eachHeld visits, file by file, the records that a file holds in the shard of a task.
func (l *ledger) eachHeld(taskOf map[grid.Record]*Task, visit func(path string, record grid.Record, task *Task)) {
	for _, file := range l.files {
		for record := range file.Claims {
			if task := taskOf[record]; task != nil {
				visit(file.path, record, task)
			}
		}
	}
}

// appendNew appends a path unless it is the last one already.
func appendNew(paths []string, path string) []string {
	if len(paths) > 0 && paths[len(paths)-1] == path {
		return paths
	}
	return append(paths, path)
}

// inOrder sorts tasks by where their shards start.
func inOrder(tasks []*Task) (sorted []Task) {
	for _, task := range tasks {
		sorted = append(sorted, *task)
	}
	slices.SortFunc(sorted, func(x, y Task) int { return cmp.Compare(x.Shard.Index*y.Shard.Of, y.Shard.Index*x.Shard.Of) })
	return sorted
}

// shardsWithout divides the records into a number of shards, and returns each shard with a record for
// which has is false.
func shardsWithout(records []grid.Record, of int, has func(grid.Record) bool) (shards []tally.Shard) {
	for position, record := range records {
		if !has(record) {
			shards = append(shards, tally.Owner(position, of))
		}
	}
	slices.SortFunc(shards, func(x, y tally.Shard) int { return cmp.Compare(x.Index, y.Index) })
	return slices.Compact(shards)
}
