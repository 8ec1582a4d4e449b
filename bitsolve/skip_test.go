package bitsolve

import (
	"cmp"
	"errors"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

func newPath(t *testing.T) string { t.Helper(); return filepath.Join(t.TempDir(), "count.ckpt") }

// countedShard returns a new file with a shard, counted under some options.
func countedShard(t *testing.T, n int, shard Shard, opts CountOptions) string {
	t.Helper()
	opts.Checkpoint = newPath(t)
	if err := CountShard(t.Context(), n, shard, opts); err != nil {
		t.Fatal(err)
	}
	return opts.Checkpoint
}

// cutShort returns a file like that of a count that was stopped after a share of its records, and an hour.
func cutShort(t *testing.T, path string, share float64) string {
	t.Helper()
	stored := must(tally.Load(path))
	counted := stored.Counted()
	for _, record := range counted[int(share*float64(len(counted))):] {
		delete(stored.Claims, record)
	}
	for id, run := range stored.Runs {
		run.WallTime = time.Hour
		stored.Runs[id] = run
	}
	return writeTemp(t, stored.Encode())
}

// timesCounted reads from the files how many different runs counted each record.
func timesCounted(n int, paths []string) (times []int) {
	runs := map[grid.Record][]string{}
	for _, path := range paths {
		for record, claims := range must(tally.Load(path)).Claims {
			runs[record] = append(runs[record], claims[0].Runs...)
		}
	}
	for _, record := range grid.Records(n) {
		times = append(times, len(slices.Compact(slices.Sorted(slices.Values(runs[record])))))
	}
	return times
}

func TestAShardIsMadeOfFinerOnes(t *testing.T) {
	const n = 20
	for _, of := range []int{1, 3, 8, 1000} {
		for _, k := range []int{2, 3, 7, 1000} {
			for _, i := range []int{0, of / 2, of - 1} {
				var parts []grid.Record
				for j := range k {
					parts = append(parts, tally.Shard{Index: k*i + j, Of: k * of}.Records(n)...)
				}
				whole := tally.Shard{Index: i, Of: of}.Records(n)
				if len(parts) != len(whole) || slices.ContainsFunc(whole, func(r grid.Record) bool { return !slices.Contains(parts, r) }) {
					t.Errorf("shard %d/%d is not its %d parts", i, of, k)
				}
			}
		}
	}
}

func TestWhatALostMachineLeftIsCountedOnce(t *testing.T) {
	const n = 15
	lost := cutShort(t, countedShard(t, n, Shard{1, 2}, CountOptions{}), 0.5)
	paths := []string{countedShard(t, n, Shard{0, 2}, CountOptions{}), lost}
	for i := 3; i < 6; i++ {
		paths = append(paths, countedShard(t, n, Shard{i, 6}, CountOptions{Skip: []string{lost}}))
	}
	paths = append(paths, countedShard(t, n, Shard{0, 4}, CountOptions{Skip: paths})) // with nothing left to count
	report := must(Merge(t.Context(), paths, MergeOptions{}))
	if times := timesCounted(n, paths); report.Count.Int64() != 2279184 || report.Evidence.Confirmed.Records != 0 || slices.Max(times) != 1 {
		t.Errorf("%v, with records counted %v times", report.Count, times)
	}
	for _, file := range must(Status(t.Context(), paths)).Files {
		if file.Remaining != 0 || file.RecordsDone+file.Elsewhere != file.Records {
			t.Errorf("seems unfinished: %+v", file)
		}
	}
	must(AuditFiles(t.Context(), paths, AuditOptions{Samples: 1}))
}

func TestASecondCountIsNotTakenForFinished(t *testing.T) {
	const n = 15
	whole := Shard{0, 1}
	for _, share := range []float64{0, 0.5} {
		paths := []string{countedShard(t, n, whole, CountOptions{}), cutShort(t, countedShard(t, n, whole, CountOptions{}), share)}
		if second := must(Status(t.Context(), paths)).Files[1]; second.Elsewhere != 0 || (second.Remaining > 0) != (share > 0) {
			t.Errorf("at %v: %+v", share, second)
		}
		if _, err := AuditFiles(t.Context(), paths, AuditOptions{Samples: 1}); errors.Is(err, ErrCheckpoint) != (share == 0) {
			t.Errorf("audit at %v: %v", share, err)
		}
		paths = append(paths, countedShard(t, n, whole, CountOptions{SkipConfirmed: paths}))
		s := must(Status(t.Context(), paths))
		if times := timesCounted(n, paths); slices.Min(times) != 2 || slices.Max(times) != 2 || s.Files[1].Elsewhere == 0 || s.Tasks != nil {
			t.Errorf("from %v: counted %v times, and %+v", share, times, s.Files)
		}
	}
}

func TestATotalIncludesWhatWasSkipped(t *testing.T) {
	half := fixture(t, "half-done-15")
	checkCount(t, 15, CountOptions{Skip: []string{half}})
	checkCount(t, 15, CountOptions{Skip: []string{half}, Checkpoint: newPath(t)})
	checkCount(t, 15, CountOptions{SkipConfirmed: []string{half}, Checkpoint: newPath(t)})
	wrong := changed(t, half, must(tally.Load(half)).Counted()[20], big.NewInt(24))
	for _, opts := range []CountOptions{{Skip: []string{half, wrong}}, {SkipConfirmed: []string{wrong}, Checkpoint: newPath(t)}} {
		if got, err := Count(t.Context(), 15, opts); got != nil || !errors.Is(err, ErrDisputed) {
			t.Errorf("%v and %v gave %v, %v", opts.Skip, opts.SkipConfirmed, got, err)
		}
	}
	for _, path := range []string{fixture(t, "finished-14"), newPath(t), writeTemp(t, []byte("nqueens checkpoint 2\n"))} {
		if _, err := Count(t.Context(), 15, CountOptions{Skip: []string{path}}); !errors.Is(err, ErrCheckpoint) {
			t.Errorf("skipping a foreign, absent or cut file: %v", err)
		}
	}
}

// Shards of several divisions are counted in part, at random. The tasks then run in any order.
func TestTasksFinishAnyFilesAndCountNothingTooOften(t *testing.T) {
	const n = 13
	random := rand.New(rand.NewPCG(23, 23))
	for trial := range 32 {
		var paths []string
		for range 1 + random.IntN(6) {
			of := []int{1, 2, 3, 4, 6}[random.IntN(5)]
			paths = append(paths, cutShort(t, countedShard(t, n, Shard{random.IntN(of), of}, CountOptions{}), min(1.3*random.Float64(), 1)))
		}
		var merging MergeOptions
		if trial%4 > 1 { // the tasks must allow for what the merge itself writes
			merging.Output = newPath(t)
		}
		before, tasks := timesCounted(n, paths), must(Merge(t.Context(), paths, merging)).Tasks
		if merging.Output != "" {
			paths = append(paths, merging.Output)
		}
		wanted := 1 + trial%2
		for _, i := range random.Perm(len(tasks)) {
			task := tasks[i]
			opts := CountOptions{Checkpoint: task.Checkpoint, Tuning: task.Tuning, Skip: task.Skip}
			if task.Second && wanted == 1 {
				continue
			} else if task.Second {
				opts.Skip, opts.SkipConfirmed = nil, task.Skip
			}
			if opts.Checkpoint == "" {
				opts.Checkpoint = newPath(t)
				paths = append(paths, opts.Checkpoint)
			}
			if err := CountShard(t.Context(), n, task.Shard, opts); err != nil {
				t.Fatal(err)
			}
		}
		for i, times := range timesCounted(n, paths) {
			if times != max(before[i], wanted) {
				t.Fatalf("trial %d: record %d went from %d counts to %d, by %+v", trial, i, before[i], times, tasks)
			}
		}
	}
}

func TestAMergedFileDoesNotPutTheRestOnOneMachine(t *testing.T) {
	for _, of := range []int{2, 3, 4} {
		paths := []string{countedShard(t, 15, Shard{0, of}, CountOptions{})}
		output := newPath(t)
		for _, merged := range []MergeReport{
			must(Merge(t.Context(), paths, MergeOptions{Output: output})), must(Merge(t.Context(), append(paths, output), MergeOptions{})),
		} {
			var shards []Shard
			for _, task := range merged.Tasks {
				if !task.Second {
					shards = append(shards, task.Shard)
				}
			}
			if len(shards) != of-1 || !slices.Equal(shards, merged.Missing) {
				t.Errorf("%v are missing, but the tasks are for %v", merged.Missing, shards)
			}
		}
	}
}

func TestCheckingSomeRecordsDoesNotPutTheRestOnOneMachine(t *testing.T) {
	const n, of = 13, 3
	var paths []string
	for index := range of {
		paths = append(paths, countedShard(t, n, Shard{index, of}, CountOptions{}))
	}
	checks := newPath(t)
	for _, record := range must(tally.Load(paths[0])).Counted()[:3] {
		must(CountRecord(t.Context(), n, int(record.Even), int(record.Odd), CountOptions{Checkpoint: checks}))
		for finished := 1; finished <= of; finished++ {
			tasks := must(Merge(t.Context(), append([]string{checks}, paths[:finished]...), MergeOptions{})).Tasks
			if len(tasks) != 2*of-finished || slices.ContainsFunc(tasks, func(task Task) bool { return task.Shard.Of != of }) {
				t.Errorf("with %d of %d shards finished, the tasks are %v", finished, of, tasks)
			}
		}
	}
}

func TestTasksGiveEachRecordBothTunings(t *testing.T) {
	const n = 13
	for _, tuning := range []Tuning{TuningStandard, TuningAlternative} {
		for _, shard := range []Shard{{0, 1}, {1, 3}} {
			// A merged file is one shard, but its second count is divided as its run was.
			paths := []string{newPath(t)}
			must(Merge(t.Context(), []string{cutShort(t, countedShard(t, n, shard, CountOptions{Tuning: tuning}), 0.5)}, MergeOptions{Output: paths[0]}))
			for _, task := range must(Merge(t.Context(), paths, MergeOptions{})).Tasks {
				paths = append(paths, cmp.Or(task.Checkpoint, newPath(t)))
				if err := CountShard(t.Context(), n, task.Shard, CountOptions{Checkpoint: paths[len(paths)-1], Tuning: task.Tuning}); err != nil {
					t.Fatal(err)
				}
			}
			if e := must(Merge(t.Context(), paths, MergeOptions{})).Evidence; e.ByAnotherTuning.Work != 1 {
				t.Errorf("after a start on shard %v under the %s tuning: %+v", shard, tuning, e.ByAnotherTuning)
			}
		}
	}
}

func TestADisputeDoesNotHoldUpWorkThatIsSaved(t *testing.T) {
	half := fixture(t, "half-done-15")
	paths := []string{half, changed(t, half, must(tally.Load(half)).Counted()[20], big.NewInt(24)), newPath(t)}
	if _, err := Count(t.Context(), 15, CountOptions{Skip: paths[:2], Checkpoint: paths[2]}); !errors.Is(err, ErrDisputed) || must(Status(t.Context(), paths)).Missing != nil {
		t.Errorf("records are still missing, after %v", err)
	}
}

func TestASecondCountMustBeSaved(t *testing.T) {
	if _, err := Count(t.Context(), 15, CountOptions{SkipConfirmed: []string{fixture(t, "half-done-15")}}); !errors.Is(err, ErrOptions) {
		t.Errorf("got %v", err)
	}
}

func TestCountsThatGoOnPastADisputeWarnOfIt(t *testing.T) {
	half := fixture(t, "half-done-15")
	wrong := changed(t, half, must(tally.Load(half)).Counted()[20], big.NewInt(24))
	var disputes int
	warn := func(err error) {
		if errors.Is(err, ErrDisputed) {
			disputes++
		}
	}
	_, err := Count(t.Context(), 15, CountOptions{Skip: []string{half, wrong}, Checkpoint: newPath(t), Warn: warn})
	if !errors.Is(err, ErrDisputed) || disputes != 1 {
		t.Errorf("a whole count gave %d warnings and %v", disputes, err)
	}
	for file, want := range map[string]int{half: 0, wrong: 1} {
		disputes = 0
		if countedShard(t, 15, Shard{0, 1}, CountOptions{SkipConfirmed: []string{file}, Warn: warn}); disputes != want {
			t.Errorf("a shard gave %d warnings, not %d", disputes, want)
		}
	}
}

func TestStatusGoesOnPastRefusedFiles(t *testing.T) {
	good := []string{fixture(t, "half-done-15"), fixture(t, "shard-1-of-3-15")}
	want := must(Status(t.Context(), good))
	for _, bad := range []string{newPath(t), t.TempDir(), writeTemp(t, nil), writeTemp(t, []byte("nqueens checkpoint 2\nn 15\n")), fixture(t, "finished-14")} {
		for at := range len(good) + 1 {
			got, err := Status(t.Context(), slices.Insert(slices.Clone(good), at, bad))
			if !errors.Is(err, ErrCheckpoint) || len(got.Refused) != 1 || got.Refused[0].Path != bad || !slices.Equal(got.Files, want.Files) || got.Standing != want.Standing {
				t.Errorf("with a bad file at %d: %+v, %v", at, got, err)
			}
		}
	}
}
