package bitsolve

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

func copyOf(t *testing.T, path string) string {
	t.Helper()
	return writeTemp(t, must(os.ReadFile(path)))
}

// counted finishes a file, or a new one if path is empty.
func counted(t *testing.T, n int, path string) string {
	t.Helper()
	if path == "" {
		path = filepath.Join(t.TempDir(), "count.ckpt")
	}
	checkCount(t, n, CountOptions{Checkpoint: path})
	return path
}

func TestFormat2StillOpens(t *testing.T) {
	path := func(name string) string { return filepath.Join("testdata", "checkpoint-2", name+".ckpt") }
	report := must(Merge(t.Context(), []string{path("recounted-14")}, MergeOptions{}))
	e := report.Evidence
	if report.Count.Int64() != 365596 || report.Unconfirmed != nil || len(e.Runs) != 3 || len(e.Disputes) != 1 || e.UnknownOrigin.Records != report.Records {
		t.Errorf("%+v", report)
	}
	if run := e.Runs[0]; run.Tuning != "alternative" || run.Kernel != "go" || run.Threads != 1 || run.Shards != 2 || run.Start.Year() != 2026 || run.WallTime == 0 {
		t.Errorf("%+v", run)
	}
	must(Audit(t.Context(), path("recounted-14"), AuditOptions{}))
	counted(t, 15, copyOf(t, path("half-done-15")))
}

func TestFormat1NeverConfirmsItself(t *testing.T) {
	old, half := fixture(t, "finished-14"), fixture(t, "half-done-15")
	records, unknown := len(grid.Records(15)), len(must(tally.Load(half)).Claims)
	for i, test := range []struct {
		paths     []string
		confirmed int
	}{
		{[]string{old, copyOf(t, old)}, 0},
		{[]string{half, fixture(t, "shard-1-of-3-15")}, 0},
		{[]string{half, counted(t, 15, copyOf(t, half))}, 0},
		{[]string{counted(t, 15, copyOf(t, half)), counted(t, 15, copyOf(t, half))}, records - unknown},
		{[]string{half, counted(t, 15, "")}, unknown},
	} {
		e := must(Merge(t.Context(), test.paths, MergeOptions{})).Evidence
		if e.Confirmed.Records != test.confirmed || e.OnAnotherHost.Records+e.ByAnotherKernel.Records+e.ByAnotherTuning.Records != 0 {
			t.Errorf("case %d: %+v, want %d confirmed", i, e, test.confirmed)
		}
	}
}

// Files are counted, stopped, copied, resumed and merged at random. A model keeps the counts
// that each file has seen of each record.
func TestOnlyASecondCountConfirms(t *testing.T) {
	const n = 10
	type file struct {
		path string
		seen map[grid.Record][]int
	}
	random := rand.New(rand.NewPCG(12, 12))
	files := []file{{writeTemp(t, tally.New(n, tally.Whole()).Encode()), nil}}
	union := func(some ...file) (paths []string, seen map[grid.Record][]int) {
		seen = map[grid.Record][]int{}
		for _, f := range some {
			paths = append(paths, f.path)
			for record, counts := range f.seen {
				seen[record] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(seen[record], counts))))
			}
		}
		return paths, seen
	}
	for step := range 60 {
		one, other := files[random.IntN(len(files))], files[random.IntN(len(files))]
		paths, seen := union(one, other)
		next, confirmed := file{copyOf(t, one.path), seen}, 0
		for _, counts := range seen {
			confirmed += min(len(counts)-1, 1)
		}
		if got := must(Merge(t.Context(), paths, MergeOptions{Output: next.path})).Evidence.Confirmed.Records; got != confirmed {
			t.Fatalf("step %d: %d records are confirmed, want %d", step, got, confirmed)
		}
		if step%2 == 0 {
			_, next.seen = union(one)
			stopped := must(tally.Load(counted(t, n, copyOf(t, one.path))))
			for _, record := range grid.Records(n) {
				if next.seen[record] == nil && random.IntN(2) == 0 {
					delete(stopped.Claims, record)
				} else if next.seen[record] == nil {
					next.seen[record] = []int{step}
				}
			}
			next.path = writeTemp(t, stopped.Encode())
		}
		files = append(files, next)
	}
}

// redescribed changes what a file says of its only run.
func redescribed(t *testing.T, path string, change func(*evidence.Run)) string {
	t.Helper()
	stored := must(tally.Load(path))
	run := stored.RunsInOrder()[0]
	change(&run)
	stored.Runs[run.ID] = run
	return writeTemp(t, stored.Encode())
}

func TestRunsMustBeKnownToDiffer(t *testing.T) {
	first := redescribed(t, counted(t, 9, ""), func(r *evidence.Run) { r.Host = "a" })
	for host, differs := range map[string]bool{"b": true, "A": false, "": false} {
		second := redescribed(t, counted(t, 9, ""), func(r *evidence.Run) { r.Host = host })
		if e := must(Merge(t.Context(), []string{first, second}, MergeOptions{})).Evidence; (e.OnAnotherHost.Work == 1) != differs || e.Confirmed.Work != 1 {
			t.Errorf("host %q: %+v", host, e)
		}
	}
	moved := redescribed(t, first, func(r *evidence.Run) { r.Host = "b" })
	if _, err := Merge(t.Context(), []string{first, moved}, MergeOptions{}); !errors.Is(err, ErrCheckpoint) {
		t.Errorf("one run on two hosts: %v", err)
	}
}

func TestOnlyARecountWithTheMostRunsSettlesADispute(t *testing.T) {
	const n = 11
	record := grid.Records(n)[9]
	for _, test := range []struct {
		faults   []int64 // of each run
		recounts int
	}{{[]int64{0, 3}, 1}, {[]int64{0, 0, 3}, 1}, {[]int64{3, 3, 0}, 2}, {[]int64{3, 6}, 2}} {
		var paths []string
		for _, fault := range test.faults {
			paths = append(paths, changed(t, counted(t, n, ""), record, big.NewInt(fault)))
		}
		output := filepath.Join(t.TempDir(), "all.ckpt")
		for recount := range test.recounts {
			report, err := Merge(t.Context(), paths, MergeOptions{})
			if !errors.Is(err, ErrDisputed) || report.Count != nil || report.Evidence.Confirmed.Records != report.Records-1 {
				t.Fatalf("%v after %d recounts: %+v, %v", test.faults, recount, report, err)
			}
			if _, err := Count(t.Context(), n, CountOptions{Checkpoint: output}); recount > 0 && !errors.Is(err, ErrDisputed) {
				t.Fatalf("%v: a count of a disputed file gave %v", test.faults, err)
			} else if recount == 0 {
				_ = os.Remove(output)
			}
			summary := must(Recount(t.Context(), paths, CountOptions{Checkpoint: output}))
			if last := summary.Runs[len(summary.Runs)-1]; last.Records != 1 || len(summary.Disputes) != 1 || summary.Disputes[0].Claims[0].Files == nil {
				t.Fatalf("%v: %+v", test.faults, summary)
			}
			paths = append(paths, output)
		}
		report := must(Merge(t.Context(), paths, MergeOptions{}))
		if report.Count.Int64() != 2680 || report.Unconfirmed != nil || report.Evidence.Disputes[0].Record != fmt.Sprint(record.Even, " ", record.Odd) {
			t.Errorf("%v: %+v", test.faults, report)
		}
	}
}

func TestStatusGoesByTheLastRunOfEachShard(t *testing.T) {
	const n = 16
	var paths []string
	for i, hours := range []time.Duration{1, 10} {
		path := filepath.Join(t.TempDir(), "count.ckpt")
		if err := CountShard(t.Context(), n, Shard{i, 2}, CountOptions{Checkpoint: path}); err != nil {
			t.Fatal(err)
		}
		stored := must(tally.Load(redescribed(t, path, func(r *evidence.Run) { r.Start, r.WallTime = time.Unix(0, 0), hours*time.Hour })))
		done := stored.Counted()
		for j := 0; j < len(done); j += 2 {
			delete(stored.Claims, done[j])
		}
		paths = append(paths, writeTemp(t, stored.Encode()))
		defer must(tally.Lock(t.Context(), paths[i])).Close()
	}
	s := must(Status(t.Context(), paths))
	slow := s.Files[1]
	if math.Abs(slow.Pace-slow.Done/10) > 1e-9 || slow.Remaining < 5*time.Hour || slow.Remaining > 20*time.Hour || slow.Saved.Unix() != 36000 {
		t.Errorf("%+v", slow)
	}
	if s.Remaining != slow.Remaining || s.Absent != 0 || s.Done != must(Merge(t.Context(), paths, MergeOptions{})).Done {
		t.Errorf("%+v", s)
	}
	if s := must(Status(t.Context(), paths[:1])); s.Remaining != 0 || s.Absent != slow.Records {
		t.Errorf("with a shard absent: %+v", s)
	}
	if s := must(Status(t.Context(), []string{fixture(t, "half-done-15")})); s.Pace != 0 || s.Remaining != 0 || s.Saved.IsZero() {
		t.Errorf("format 1: %+v", s)
	}
}
