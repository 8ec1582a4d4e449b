package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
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
			files[file].Add(record, big.NewInt(24*31_135e9), run.ID) // for n = 29, their total passes the checks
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

// Listing the files of a claim allocates, so allocations stand in for the time that merge spends on disputes.
func TestEachDisputeTakesTheSameWorkHoweverManyThereAre(t *testing.T) {
	perDispute := func(n int) float64 {
		l := new(ledger)
		for i, subtotal := range []int64{24, 48} {
			file := tally.New(n, tally.Whole())
			for _, record := range tally.Grid(n) {
				file.Add(record, big.NewInt(subtotal), evidence.Unknown)
			}
			if err := l.add(fmt.Sprint(i), file); err != nil {
				t.Fatal(err)
			}
		}
		disputes := 0
		allocations := testing.AllocsPerRun(1, func() { disputes = len(l.summary(func(grid.Record) float64 { return 1 }).Disputes) })
		if disputes != len(tally.Grid(n)) {
			t.Fatalf("n = %d has %d disputes", n, disputes)
		}
		return allocations / float64(disputes)
	}
	if few, many := perDispute(14), perDispute(19); many > 2*few {
		t.Errorf("a dispute takes %.0f allocations among few, and %.0f among many", few, many)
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
			bench("merge", func() error { return errorOf(Merge(b.Context(), 2, paths, "", nil)) })
			if len(paths) == 1 {
				unfinished := manyRuns(n, runs, layout)
				delete(unfinished[0].Claims, tally.Grid(n)[len(tally.Grid(n))/2])
				path := saveAll(b, unfinished)[0]
				bench("resume", func() error { return resumeAndStop(b.Context(), path, n) })
			}
		}
	}
}

// resumeAndStop reads, plans, locks and saves as a count does, but stops as soon as the counting has begun.
func resumeAndStop(ctx context.Context, path string, n int) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	settings := run.Settings{
		Threads: 1, Memory: func() int64 { return 8 << 30 }, Instructions: kernel.Fastest(),
		Progress: func(par.Progress) { stop() }, Warn: func(error) {},
	}
	_, err := Count(ctx, settings, Checkpoint{Path: path, Every: time.Hour}, n, Skip{})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return cmp.Or(err, errors.New("the count was not stopped"))
}

func errorOf[T any](_ T, err error) error { return err }
