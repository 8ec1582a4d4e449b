package bitsolve

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/puzzle"
)

func checkCount(t *testing.T, n int, opts CountOptions) {
	t.Helper()
	want, _ := PublishedCount(n)
	if opts.Unique {
		want, _ = PublishedUniqueCount(n)
	}
	if got, err := Count(t.Context(), n, opts); err != nil || got.Cmp(want) != 0 {
		t.Fatalf("n = %d, %+v: got %v, %v; want %v", n, opts, got, err, want)
	}
}

func TestEveryEngineGivesThePublishedCounts(t *testing.T) {
	for engine, largest := range map[Engine]int{EngineAuto: 16, EngineSplit: 18, EngineBacktrack: 13, EngineReference: 10} {
		if testing.Short() {
			largest -= 2
		}
		for n := 1; n <= largest; n++ {
			for _, threads := range []int{1, 3, 64} {
				checkCount(t, n, CountOptions{Engine: engine, Threads: threads, Unique: threads == 3})
			}
		}
	}
}

func TestSumsAreExactBeyond64Bits(t *testing.T) {
	got := weightedSum(slices.Repeat([]uint64{math.MaxUint64}, 5), func(int) int64 { return 2 })
	if want := "184467440737095516150"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestCountRefusesBadArguments(t *testing.T) {
	for _, test := range []struct {
		n    int
		opts CountOptions
		want error
	}{
		{0, CountOptions{}, ErrSize},
		{MaxCountN + 1, CountOptions{}, ErrSize},
		{8, CountOptions{Threads: -1}, ErrOptions},
		{8, CountOptions{Memory: -1}, ErrOptions},
		{8, CountOptions{Engine: "quantum"}, ErrOptions},
		{8, CountOptions{Engine: EngineBacktrack, Checkpoint: "unused"}, ErrOptions},
		{8, CountOptions{Kernel: "abacus"}, ErrOptions},
		{8, CountOptions{Engine: EngineBacktrack, Kernel: "go"}, ErrOptions},
		{27, CountOptions{Memory: 100 << 20}, ErrMemory},
	} {
		if count, err := Count(t.Context(), test.n, test.opts); count != nil || !errors.Is(err, test.want) {
			t.Errorf("n = %d, %+v: got %v, %v; want %v", test.n, test.opts, count, err, test.want)
		}
	}
}

func TestStoppedCountIsNeverATotal(t *testing.T) {
	for _, engine := range Engines() {
		for _, n := range []int{3, 23} {
			// The small board is stopped before it starts.
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(n-3)*time.Millisecond)
			if count, err := Count(ctx, n, CountOptions{Engine: engine}); count != nil || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s, n = %d: got %v, %v", engine, n, count, err)
			}
			cancel()
		}
	}
}

func TestTightBudgetWarnsAndCountsRight(t *testing.T) {
	var warnings []error
	checkCount(t, 15, CountOptions{Threads: 64, Memory: 20 << 20, Warn: func(err error) { warnings = append(warnings, err) }})
	if len(warnings) != 1 || !errors.Is(warnings[0], ErrMemory) {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestEveryFinishedCountEndsOnFullProgress(t *testing.T) {
	var last Progress
	opts := CountOptions{Progress: func(p Progress) { last = p }}
	check := func(name string, _ any, err error) {
		t.Helper()
		if err != nil || last != (Progress{Done: 1}) {
			t.Errorf("%s: ended on %+v, %v", name, last, err)
		}
		last = Progress{}
	}
	for _, opts.Engine = range Engines() {
		for _, opts.Unique = range []bool{true, false} {
			count, err := Count(t.Context(), 9, opts)
			check(string(opts.Engine), count, err)
		}
	}
	opts.Engine = EngineAuto
	count, err := CountPuzzle(t.Context(), openPuzzle(t, 9), opts)
	check("puzzle", count, err)
	opts.Checkpoint = filepath.Join(t.TempDir(), "count.ckpt")
	check("shard", nil, CountShard(t.Context(), 12, Shard{1, 2}, opts))
	check("finished shard", nil, CountShard(t.Context(), 12, Shard{1, 2}, opts))
	plan, err := Audit(t.Context(), opts.Checkpoint, AuditOptions{Progress: opts.Progress})
	check("audit", plan, err)
}

// These counts would take years, so no forecast within the first moments may say less.
func TestNoEngineForecastsFromWorkThatItOnlySkipped(t *testing.T) {
	for _, engine := range []Engine{EngineReference, EngineBacktrack} {
		ctx, cancel := context.WithCancel(t.Context())
		ticks := 0
		_, err := Count(ctx, 24, CountOptions{Engine: engine, Threads: 1, Progress: func(p Progress) {
			if p.Remaining != 0 && p.Remaining < 24*time.Hour || p.Done > 1e-4 {
				t.Errorf("%s: %+v", engine, p)
			}
			if ticks++; ticks == 2 {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", engine, err)
		}
	}
}

func TestAPanicInProgressStopsTheWorkers(t *testing.T) {
	for _, engine := range Engines() {
		func() {
			defer func() {
				stacks := make([]byte, 1<<20)
				_, stacks, _ = bytes.Cut(stacks[:runtime.Stack(stacks, true)], []byte("\n\n")) // leave out this goroutine
				// A cancelled context wakes the idle workers from a goroutine of its own, which does no work and may come late.
				stacks = regexp.MustCompile(`(?m)(^.+\n)+created by context\.`).ReplaceAll(stacks, nil)
				if recover() == nil || regexp.MustCompile(`/(flow|split|matrices|pairs|join|backtrack|reference)\.`).Match(stacks) {
					t.Errorf("%s: the panic was lost, or work goes on:\n%s", engine, stacks)
				}
			}()
			_, _ = Count(t.Context(), 23, CountOptions{Engine: engine, Progress: func(Progress) { panic("in the caller") }})
		}()
	}
}

func TestEstimatesAreClose(t *testing.T) {
	for _, n := range []int{1, 3, 8, 14} {
		e, err := EstimateCount(t.Context(), n, CountOptions{})
		if err != nil {
			t.Fatal(err)
		}
		want, _ := PublishedCount(n)
		if off := math.Abs(float64(e.Solutions.Int64() - want.Int64())); off > 0.03*float64(want.Int64()) || e.RelativeError > 0.01 || e.Time <= 0 {
			t.Errorf("n = %d: %+v, where the count is %v", n, e, want)
		}
	}
}

func TestShardsHaveEstimates(t *testing.T) {
	e, err := EstimateShard(t.Context(), 17, Shard{1, 3}, CountOptions{})
	if err != nil || e.Time <= 0 || e.Memory <= 0 || e.Solutions != nil {
		t.Errorf("got %+v, %v", e, err)
	}
	if e, err := EstimateShard(t.Context(), 8, Shard{1, 1000}, CountOptions{}); err != nil || e.Time != 0 {
		t.Errorf("a shard with no records: got %+v, %v", e, err)
	}
	if _, err := EstimateShard(t.Context(), 17, Shard{3, 3}, CountOptions{}); !errors.Is(err, ErrOptions) {
		t.Errorf("shard 3/3: got %v", err)
	}
}

func TestChosenNamesTheEngineOnce(t *testing.T) {
	for _, test := range []struct {
		n      int
		puzzle bool
		opts   CountOptions
		want   Engine
	}{
		{8, false, CountOptions{Unique: true}, EngineBacktrack},
		{14, false, CountOptions{}, EngineSplit},
		{8, false, CountOptions{Kernel: "go"}, EngineSplit},
		{8, false, CountOptions{Engine: EngineReference}, EngineReference},
		{8, true, CountOptions{Engine: EngineBacktrack}, EngineBacktrack},
		{8, true, CountOptions{Kernel: Kernel()}, EngineSplit},
	} {
		var got []Engine
		test.opts.Chosen = func(engine Engine) { got = append(got, engine) }
		var err error
		if test.puzzle {
			_, err = CountPuzzle(t.Context(), openPuzzle(t, test.n), test.opts)
		} else {
			_, err = Count(t.Context(), test.n, test.opts)
		}
		if err != nil || len(got) != 1 || got[0] != test.want {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}

func TestPuzzleEnginesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for trial := range 120 {
		n := 1 + trial%12
		p := openPuzzle(t, n)
		for range random.IntN(3) / 2 {
			_ = p.Place(random.IntN(n), random.IntN(n))
		}
		for range random.IntN(4) << (2 * random.IntN(2)) {
			_ = p.Block(random.IntN(n), random.IntN(n))
		}
		want := int64(len(takeBoards(t, PuzzleSolutions(t.Context(), p, ListOptions{}), 0)))
		for _, engine := range []Engine{EngineAuto, EngineSplit, EngineBacktrack} {
			if got, err := CountPuzzle(t.Context(), p, CountOptions{Engine: engine}); err != nil || got.Int64() != want {
				t.Fatalf("trial %d, %s: got %v, %v; want %d", trial, engine, got, err, want)
			}
		}
	}
}

func TestSubtractingBlockedSquaresAgreesWithLeavingThemOut(t *testing.T) {
	const n = 16
	c, _ := withDefaults(CountOptions{})
	for _, squares := range [][][2]int{{{0, 0}}, {{3, 4}, {9, 9}}, {{5, 2}, {5, 12}}, {{2, 2}, {7, 7}}} {
		allowed := backtrack.OpenBoard(n)
		for _, square := range squares {
			allowed[square[0]] &^= 1 << square[1]
		}
		parts, err := c.splitParts(allowed)
		if err != nil || len(parts) != 1+len(squares) {
			t.Fatalf("%v: %d parts, %v", squares, len(parts), err)
		}
		direct, _ := run.NewCounter(c.settings, n, allowed)
		got, _ := c.sumParts(t.Context(), parts)
		if want, _ := c.sumParts(t.Context(), splitParts{direct}); got.Cmp(want) != 0 {
			t.Errorf("%v: %v by subtraction, %v directly", squares, got, want)
		}
	}
}

func BenchmarkCountPuzzle(b *testing.B) {
	const n = 18
	blocked := func(squares ...[2]int) *puzzle.Puzzle {
		p := openPuzzle(b, n)
		for _, square := range squares {
			_ = p.Block(square[0], square[1])
		}
		return p
	}
	for _, test := range []struct {
		name  string
		count func() (*big.Int, error)
	}{
		{"open", func() (*big.Int, error) { return Count(b.Context(), n, CountOptions{}) }},
		{"one-colour", func() (*big.Int, error) {
			return CountPuzzle(b.Context(), blocked([2]int{0, 0}, [2]int{5, 9}), CountOptions{})
		}},
		{"both-colours", func() (*big.Int, error) {
			return CountPuzzle(b.Context(), blocked([2]int{2, 5}, [2]int{11, 7}), CountOptions{})
		}},
	} {
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := test.count(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
