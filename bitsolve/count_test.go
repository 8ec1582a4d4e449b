package bitsolve

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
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

func TestProgressAfterAResume(t *testing.T) {
	m := newMeter(60, 100)
	if p := m.progress(); p != (Progress{Done: 0.6}) {
		t.Errorf("before any work: %+v", p)
	}
	m.began = time.Now().Add(-time.Hour)
	part := m.part(20)
	part(0.25)
	part(0.5)
	if p := m.progress(); p.Done != 0.7 || p.Remaining.Round(time.Hour) != 3*time.Hour {
		t.Errorf("after a quarter of the rest in an hour: %+v", p)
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
	run, _ := withDefaults(CountOptions{})
	for _, squares := range [][][2]int{{{0, 0}}, {{3, 4}, {9, 9}}, {{5, 2}, {5, 12}}, {{2, 2}, {7, 7}}} {
		allowed := backtrack.OpenBoard(n)
		for _, square := range squares {
			allowed[square[0]] &^= 1 << square[1]
		}
		parts, err := run.splitParts(allowed)
		if err != nil || len(parts) != 1+len(squares) {
			t.Fatalf("%v: %d parts, %v", squares, len(parts), err)
		}
		direct, _ := run.newCounter(n, allowed)
		got, _ := run.sumParts(t.Context(), parts)
		if want, _ := run.sumParts(t.Context(), splitParts{direct}); got.Cmp(want) != 0 {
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
