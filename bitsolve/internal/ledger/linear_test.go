package ledger

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// The ways in which a count can leave many runs behind. Each returns the file and shard of one run.
var layouts = map[string]func(run, runs int) (file int, shard tally.Shard){
	"one-file":   func(int, int) (int, tally.Shard) { return 0, tally.Whole() },
	"shards":     func(run, runs int) (int, tally.Shard) { return run, tally.Shard{Index: run, Of: runs} },
	"same-shard": func(run, _ int) (int, tally.Shard) { return run, tally.Whole() },
}

// manyRuns returns the files of a finished count, with made-up subtotals, that took so many runs.
func manyRuns(n, runs int, layout string) (files []*tally.Tally) {
	for i := range runs {
		file, shard := layouts[layout](i, runs)
		if file == len(files) {
			files = append(files, tally.New(n, shard))
		}
		run := evidence.Run{ID: fmt.Sprintf("%016x", i), Start: time.Unix(int64(i), 0).UTC(), WallTime: time.Hour, Threads: 1, Shards: shard.Of, Tuning: "standard", Kernel: "go", Host: "node"}
		files[file].Runs[run.ID] = run
		for _, record := range (tally.Shard{Index: i, Of: runs}).Records(n) {
			files[file].Add(record, big.NewInt(24), run.ID)
		}
	}
	return files
}

// Status sizes records wherever it walks them, so the number of those calls stands in for its time.
func TestStatusLooksAtEachRecordOnlyAFewTimes(t *testing.T) {
	const n, runs = 22, 300
	for layout := range layouts {
		l := new(ledger)
		for i, file := range manyRuns(n, runs, layout) {
			if err := l.add(fmt.Sprint(i), file); err != nil {
				t.Fatal(err)
			}
		}
		calls := 0
		counting := func(grid.Record) float64 { calls++; return 1 }
		if s := l.status(counting, counting); s.Whole.Done != 1 || calls > 20*s.Whole.Records {
			t.Errorf("%s: %d calls for %d records, of which %d are done", layout, calls, s.Whole.Records, s.Whole.RecordsDone)
		}
	}
}

func saveAll(tb testing.TB, files []*tally.Tally) (paths []string) {
	tb.Helper()
	folder := tb.TempDir()
	for i, file := range files {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i, ".ckpt")))
		if err := os.WriteFile(paths[i], file.Encode(), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return paths
}

// BenchmarkManyRuns times status, merge and resuming for n = 29. The records are the same however many runs
// found them, so ten times the runs should add only the time to read them.
func BenchmarkManyRuns(b *testing.B) {
	const n = 29
	for _, runs := range []int{1000, 10_000} {
		for layout := range layouts {
			paths := saveAll(b, manyRuns(n, runs, layout))
			bench := func(name string, read func() error) {
				b.Run(fmt.Sprint(name, "/", layout, "/", runs), func(b *testing.B) {
					for b.Loop() {
						if err := read(); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
			bench("status", func() error { return errorOf(ReadStatus(b.Context(), paths)) })
			bench("merge", func() error { return errorOf(Merge(b.Context(), paths, "", nil)) })
			if len(paths) == 1 {
				bench("resume", func() error {
					return errorOf(Resume(b.Context(), run.Settings{}, Checkpoint{Path: paths[0]}, n, tally.Whole()))
				})
			}
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
