package bitsolve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeTemp(t *testing.T, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "count.ckpt")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// fixture returns a copy of a file that the first release wrote.
func fixture(t *testing.T, name string) string {
	t.Helper()
	return writeTemp(t, must(os.ReadFile(filepath.Join("testdata", "checkpoint-1", name+".ckpt"))))
}

func TestFormat1StillResumes(t *testing.T) {
	for name, n := range map[string]int{"half-done-15": 15, "half-done-16": 16, "finished-14": 14} {
		path := fixture(t, name)
		if _, err := Audit(t.Context(), path, AuditOptions{Samples: 1000}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		checkCount(t, n, CountOptions{Checkpoint: path})
	}
	paths := []string{fixture(t, "shard-1-of-3-15")}
	if report := must(Merge(t.Context(), paths, MergeOptions{})); !slices.Equal(report.Missing, []Shard{{0, 3}, {2, 3}}) {
		t.Errorf("missing %v", report.Missing)
	}
	if total := mergedShards(t, 15, paths, Shard{0, 3}, Shard{2, 3}).Count; total.Int64() != 2279184 {
		t.Errorf("an old shard and two new ones give %v", total)
	}
}

func mergedShards(t *testing.T, n int, paths []string, shards ...Shard) MergeReport {
	t.Helper()
	folder := t.TempDir()
	for i, shard := range shards {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i)))
		if err := CountShard(t.Context(), n, shard, CountOptions{Checkpoint: paths[len(paths)-1]}); err != nil {
			t.Fatal(err)
		}
	}
	return must(Merge(t.Context(), paths, MergeOptions{}))
}

func TestShardsAddUp(t *testing.T) {
	for _, n := range []int{1, 2, 6, 13} {
		for _, of := range []int{1, 2, 7} { // more than the smallest boards have records
			shards := []Shard{{0, of}} // a duplicate
			for i := range of {
				shards = append(shards, Shard{i, of})
			}
			if want, _ := PublishedCount(n); mergedShards(t, n, nil, shards...).Count.Cmp(want) != 0 {
				t.Errorf("n = %d in %d shards is not %v", n, of, want)
			}
		}
	}
}

// changed returns a file with a valid checksum and one subtotal raised.
func changed(t *testing.T, path string, record grid.Record, by *big.Int) string {
	t.Helper()
	stored := must(tally.Load(path))
	subtotal := stored.Claims[record][0].Subtotal
	subtotal.Add(subtotal, by)
	return writeTemp(t, stored.Encode())
}

func TestResumeKeepsStoredSubtotalsOfAnySize(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	path := changed(t, fixture(t, "half-done-16"), grid.Records(16)[0], new(big.Int).Mul(huge, big.NewInt(grid.Thirds)))
	if got, err := Count(t.Context(), 16, CountOptions{Checkpoint: path}); got != nil || !errors.Is(err, ErrWrongCount) {
		t.Errorf("resumed to %v, %v", got, err)
	}
	want := huge.Add(huge, big.NewInt(14772512))
	if got, _ := must(tally.Load(path)).Total(); got.Cmp(want) != 0 {
		t.Errorf("the file adds up to %v, want %v", got, want)
	}
}

func TestEveryPlantedFaultIsCaught(t *testing.T) {
	good := fixture(t, "finished-14")
	for _, record := range grid.Records(14) {
		bad := changed(t, good, record, big.NewInt(grid.Thirds))
		if _, err := Audit(t.Context(), bad, AuditOptions{Samples: 1000}); !errors.Is(err, ErrWrongCount) {
			t.Errorf("audit of record %v: %v", record, err)
		}
		if _, err := Merge(t.Context(), []string{good, bad}, MergeOptions{}); !errors.Is(err, ErrCheckpoint) {
			t.Errorf("merge of record %v: %v", record, err)
		}
	}
	notWhole := changed(t, good, grid.Records(14)[3], big.NewInt(1))
	if count, err := Count(t.Context(), 14, CountOptions{Checkpoint: notWhole}); count != nil || !errors.Is(err, ErrWrongCount) {
		t.Errorf("a third of a solution too many gave %v, %v", count, err)
	}
}

func TestWritersWaitForALockThatIsAboutToEnd(t *testing.T) {
	path := fixture(t, "half-done-15")
	holdBriefly := func() {
		file := must(tally.Lock(t.Context(), path))
		time.AfterFunc(100*time.Millisecond, func() { _ = file.Close() })
	}
	holdBriefly()
	if _, err := Merge(t.Context(), []string{path}, MergeOptions{Output: path}); err != nil {
		t.Error(err)
	}
	holdBriefly()
	checkCount(t, 15, CountOptions{Checkpoint: path})
}

func TestRefusedFilesAreLeftAlone(t *testing.T) {
	t.Parallel() // it mostly waits for a lock
	good := string(must(os.ReadFile(fixture(t, "half-done-15"))))
	for cause, text := range map[string]string{
		"truncated":               good[:len(good)/2],
		"checksum does not match": strings.Replace(good, "record 1 ", "record 2 ", 1),
		"not a checkpoint":        "1 3 0 2\n",
		"empty":                   "",
		"newer":                   strings.Replace(good, "checkpoint 1", "checkpoint 3", 1),
		"n = 16, not 15":          string(must(os.ReadFile(fixture(t, "half-done-16")))),
		"shard 1/3, not 0/1":      string(must(os.ReadFile(fixture(t, "shard-1-of-3-15")))),
		"in use":                  good,
	} {
		path := writeTemp(t, []byte(text))
		if cause == "in use" {
			defer must(tally.Lock(t.Context(), path)).Close()
		}
		_, countErr := Count(t.Context(), 15, CountOptions{Checkpoint: path})
		_, mergeErr := Merge(t.Context(), []string{fixture(t, "half-done-15")}, MergeOptions{Output: path})
		for _, err := range []error{countErr, mergeErr} {
			if !errors.Is(err, ErrCheckpoint) || !strings.Contains(err.Error(), path+": ") || !strings.Contains(strings.ReplaceAll(err.Error(), path, ""), cause) {
				t.Errorf("%s: got %v", cause, err)
			}
		}
		if string(must(os.ReadFile(path))) != text {
			t.Errorf("%s: the file changed", cause)
		}
	}
}

func TestFailedSavesAreReportedAndKeepTheLastFile(t *testing.T) {
	folder, moved := filepath.Join(t.TempDir(), "here"), filepath.Join(t.TempDir(), "gone")
	opts := CountOptions{Checkpoint: filepath.Join(folder, "count.ckpt"), CheckpointEvery: time.Nanosecond}
	if _, err := Count(t.Context(), 30, CountOptions{Checkpoint: opts.Checkpoint, Memory: 1 << 50}); !errors.Is(err, ErrCheckpoint) {
		t.Fatalf("with no folder: %v", err)
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last []byte
	opts.Progress = func(Progress) {
		if last == nil {
			last = must(os.ReadFile(opts.Checkpoint))
			if err := os.Rename(folder, moved); err != nil {
				t.Skip("this system cannot move a folder that is in use")
			}
		}
	}
	opts.Warn = func(err error) {
		if errors.Is(err, ErrCheckpoint) {
			cancel()
		}
	}
	if _, err := Count(ctx, 21, opts); !errors.Is(err, context.Canceled) {
		t.Fatalf("no warning came: %v", err)
	}
	if !bytes.Equal(must(os.ReadFile(filepath.Join(moved, "count.ckpt"))), last) {
		t.Error("the last good file changed")
	}
}

func TestMergedFileCanBeFinished(t *testing.T) {
	output := fixture(t, "half-done-15")
	before := len(must(tally.Load(output)).Claims)
	report := must(Merge(t.Context(), []string{fixture(t, "shard-1-of-3-15")}, MergeOptions{Output: output}))
	if report.Count != nil || report.RecordsDone <= before || report.Done < 0.5 || report.Done > 0.8 {
		t.Errorf("%+v, from %d records", report, before)
	}
	checkCount(t, 15, CountOptions{Checkpoint: output})
	if _, err := Merge(t.Context(), []string{output, fixture(t, "finished-14")}, MergeOptions{}); !errors.Is(err, ErrCheckpoint) {
		t.Errorf("mixed n: %v", err)
	}
}

func TestStoppedCountSavesFirst(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := CountOptions{Threads: 1, Checkpoint: filepath.Join(t.TempDir(), "count.ckpt"), CheckpointEvery: time.Hour}
	opts.Progress = func(p Progress) {
		if p.Done > 0.004 { // more than any one record
			cancel()
		}
	}
	if _, err := Count(ctx, 21, opts); !errors.Is(err, context.Canceled) || len(must(tally.Load(opts.Checkpoint)).Claims) == 0 {
		t.Errorf("nothing was saved: %v", err)
	}
}
