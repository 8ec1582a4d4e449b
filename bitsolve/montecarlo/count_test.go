package montecarlo

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// must is for calls that the test knows cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func square(x float64) float64 { return x * x }

// ratio returns an estimate as a multiple of the truth.
func ratio(e Estimate, truth *big.Int) float64 {
	quotient, _ := new(big.Float).Quo(e.Count, new(big.Float).SetInt(truth)).Float64()
	return quotient
}

// thinned returns a board on which each square is free with some chance.
func thinned(n int, free float64, seed uint64) *puzzle.Puzzle {
	p, random := must(puzzle.New(n)), rand.New(rand.NewPCG(seed, 0))
	for square := range n * n {
		if random.Float64() >= free {
			_ = p.Block(square/n, square%n)
		}
	}
	return p
}

// unfinished returns a solution without some of its queens.
func unfinished(ctx context.Context, n, left int) *puzzle.Puzzle {
	p := must(puzzle.New(n))
	solution := must(bitsolve.Solve(ctx, n, bitsolve.SolveOptions{Method: bitsolve.MethodRandom, Seed: 1}))
	for _, row := range rand.New(rand.NewPCG(1, 0)).Perm(n)[left:] {
		_ = p.Place(row, solution[row])
	}
	return p
}

func TestSmallBoardsAreCountedExactly(t *testing.T) {
	for n := 1; n <= 12; n++ {
		e := must(Count(t.Context(), n, CountOptions{}))
		want, _ := bitsolve.PublishedCount(n)
		if n <= 9 {
			want = must(reference.Count(t.Context(), n))
		}
		if e.String() != want.String()+" ± 0%" || e.Runs != 0 || e.Log10() != math.Log10(float64(want.Int64())) {
			t.Errorf("n = %d: got %v, with the logarithm %v; want %v", n, e, e.Log10(), want)
		}
	}
}

// bench/coverage does the same at an error of 1%, and for larger boards.
func TestTheStatedErrorIsHonest(t *testing.T) {
	t.Parallel()
	const seeds = 100
	sizes := []int{16, 24, 27, 29}
	if testing.Short() {
		sizes = sizes[1:2]
	}
	for _, n := range sizes {
		target := 0.045
		if n == 16 {
			target = 0.02 // or the least number of runs would often be enough
		}
		truth, _ := bitsolve.PublishedCount(n)
		var covered, bias, squares float64
		for seed := range uint64(seeds) {
			e := must(Count(t.Context(), n, CountOptions{RelativeError: target, Seed: seed, Threads: 1}))
			if e.RelativeError > target {
				t.Errorf("n = %d, seed %d: stopped at %v", n, seed, e)
			}
			off := ratio(e, truth) - 1
			z := off / (1 + off) / e.RelativeError
			if bias, squares = bias+off/seeds, squares+z*z/seeds; math.Abs(z) <= 2 {
				covered += 1.0 / seeds
			}
		}
		if covered < 0.9 || squares < 0.6 || math.Abs(bias) > 3*target/math.Sqrt(seeds) {
			t.Errorf("n = %d: %.1f%% lie within two errors, the mean square is %.2f errors, and the bias %.2f%%", n, 100*covered, squares, 100*bias)
		}
	}
}

// planted returns a board with one known solution, and with each other square free with some chance.
func planted(ctx context.Context, n int, free float64) *puzzle.Puzzle {
	solution := must(bitsolve.Solve(ctx, n, bitsolve.SolveOptions{Method: bitsolve.MethodRandom, Seed: 1}))
	p, random := must(puzzle.New(n)), rand.New(rand.NewPCG(1, 0))
	for square := range n * n {
		if random.Float64() >= free && solution[square/n] != square%n {
			_ = p.Block(square/n, square%n)
		}
	}
	return p
}

// Nearly all runs agree here, so a few of them show no spread.
func TestTheStatedErrorIsHonestOnForcedPuzzles(t *testing.T) {
	t.Parallel()
	const seeds = 20
	for _, free := range []float64{0, 0.01} {
		p, covered := planted(t.Context(), 70, free), 0
		for seed := range uint64(seeds) {
			e := must(CountPuzzle(t.Context(), p, CountOptions{RelativeError: 0.02, Seed: seed, Threads: 1}))
			if over := ratio(e, big.NewInt(1)); e.RelativeError > 0 && math.Abs(over-1) <= 2*over*e.RelativeError {
				covered++
			}
		}
		if covered < seeds*85/100 {
			t.Errorf("%v free: only %d of %d lie within two errors", free, covered, seeds)
		}
	}
}

// The other figures come from a separate program, with another method, and have an error of about 0.5%.
func TestLargeBoardsAgreeWithAnotherProgram(t *testing.T) {
	t.Parallel()
	for n, log10 := range map[int]float64{50: 44.3903, 100: 117.3803, 300: 491.9018} {
		e := must(Count(t.Context(), n, CountOptions{RelativeError: 0.04, Seed: 1}))
		if off := math.Pow(10, e.Log10()-log10) - 1; math.Abs(off) > 3*e.RelativeError {
			t.Errorf("n = %d: %v is off by %.1f%%", n, e, 100*off)
		}
	}
}

func TestPuzzlesAgreeWithTheirCounts(t *testing.T) {
	t.Parallel()
	clash := must(puzzle.New(40))
	_, _ = clash.Place(0, 0), clash.Place(5, 5)
	for name, c := range map[string]struct {
		p     *puzzle.Puzzle
		exact bool
	}{
		"blocked squares":     {thinned(17, 0.65, 1), false},
		"given queens":        {unfinished(t.Context(), 60, 23), false},
		"few solutions":       {thinned(28, 0.25, 2), true},
		"few queens left":     {unfinished(t.Context(), 3000, 12), true},
		"queens that clash":   {clash, true},
		"no queen is missing": {unfinished(t.Context(), 20, 0), true},
	} {
		truth := must(bitsolve.CountPuzzle(t.Context(), c.p, bitsolve.CountOptions{}))
		e, err := CountPuzzle(t.Context(), c.p, CountOptions{RelativeError: 0.03, Seed: 1})
		if err != nil || c.exact != (e.Runs == 0) || c.exact && e.Text(0) != truth.String() || !c.exact && math.Abs(ratio(e, truth)-1) > 3*e.RelativeError {
			t.Errorf("%s: got %v, %v; want %v", name, e, err, truth)
		}
	}
}

// hopeless returns a board without a solution, on which two rows have only the same first few columns.
func hopeless(n, columns int) *puzzle.Puzzle {
	p := must(puzzle.New(n))
	for col := columns; col < n; col++ {
		_, _ = p.Block(1, col), p.Block(3, col)
	}
	return p
}

func TestFindingNoneIsNotACountOfZero(t *testing.T) {
	t.Parallel()
	if e, err := CountPuzzle(t.Context(), hopeless(60, 1), CountOptions{}); !errors.Is(err, ErrGaveUp) || errors.Is(err, bitsolve.ErrNoSolution) || e.Count != nil {
		t.Errorf("got %v, %v", e, err)
	}
}

func TestGivingUpDeniesNoSolutionThatWasFound(t *testing.T) {
	var bySearch, byRun survey
	bySearch.listed = 20
	byRun.pilot.Add(3)
	for _, found := range []survey{bySearch, byRun} {
		if err := found.gaveUp(); !errors.Is(err, ErrGaveUp) || !strings.Contains(err.Error(), "has solutions") {
			t.Errorf("got %v", err)
		}
	}
}

func TestASeedGivesOneEstimate(t *testing.T) {
	opts := CountOptions{RelativeError: 0.05, BySquare: true, Seed: 7}
	want := must(Count(t.Context(), 40, opts))
	for _, opts.Threads = range []int{1, 2, 9} {
		if got := must(Count(t.Context(), 40, opts)); !reflect.DeepEqual(got, want) {
			t.Errorf("%d threads give %v, not %v", opts.Threads, got, want)
		}
	}
	opts.BySquare = false
	if got := must(Count(t.Context(), 40, opts)); got.Count.Cmp(want.Count) != 0 || got.Text(6) != "8.528567e31" {
		t.Errorf("without shares it is %s, and with them %s", got.Text(6), want.Text(6))
	}
}

func TestAStoppedEstimateHasItsRealError(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	e, err := Count(ctx, 24, CountOptions{RelativeError: 1e-6, BySquare: true, Progress: func(soFar Estimate, p bitsolve.Progress) {
		if soFar.Runs > 300 && p.Done > 0 && p.Remaining > 0 {
			stop()
		}
	}})
	// The number of runs depends on the machine, hence the wide margin.
	truth, _ := bitsolve.PublishedCount(24)
	if !errors.Is(err, context.Canceled) || len(e.Shares) != 24 || e.RelativeError < 1e-4 || math.Abs(ratio(e, truth)-1) > 5*e.RelativeError {
		t.Errorf("got %v, %v", e, err)
	}
	if e, err := Count(ctx, 24, CountOptions{}); !errors.Is(err, context.Canceled) || e.Count != nil {
		t.Errorf("stopped from the start: got %v, %v", e, err)
	}
}

func TestSharesAgreeWithCountsBySquare(t *testing.T) {
	t.Parallel()
	given := thinned(17, 0.8, 3)
	_ = given.Place(3, 7)
	for name, p := range map[string]*puzzle.Puzzle{"empty": must(puzzle.New(13)), "puzzle": given, "exact": thinned(11, 0.9, 1), "none": hopeless(5, 1)} {
		e := must(count(t.Context(), p, name == "empty", CountOptions{RelativeError: 0.03, BySquare: true}))
		var off, whole float64
		for row, counts := range must(bitsolve.CountBySquare(t.Context(), p, bitsolve.CountOptions{})) {
			total := 0.0
			for _, count := range counts {
				total += float64(count.Int64())
			}
			for col, count := range counts {
				want := float64(count.Int64()) / max(total, 1)
				if off += square(e.Shares[row][col] - want); !p.Given(row, col) {
					whole += want * want
				}
			}
		}
		if actual := math.Sqrt(off / max(whole, 1e-9)); e.ShareError > 0.03 || actual > 1.4*e.ShareError || actual < 0.6*e.ShareError {
			t.Errorf("%s: the shares are off by %.2f%%, and claim %.2f%%", name, 100*actual, 100*e.ShareError)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, n := range []int{-1, 0, MaxN + 1} {
		if _, err := Count(t.Context(), n, CountOptions{}); !errors.Is(err, bitsolve.ErrSize) {
			t.Errorf("n = %d: %v", n, err)
		}
	}
	for _, p := range []*puzzle.Puzzle{nil, {}, must(puzzle.New(MaxN + 1)), must(puzzle.New(bitsolve.MaxBySquareN + 1))} {
		if _, err := CountPuzzle(t.Context(), p, CountOptions{BySquare: true}); !errors.Is(err, bitsolve.ErrSize) {
			t.Errorf("a puzzle of n = %d: %v", p.N(), err)
		}
	}
	for _, opts := range []CountOptions{{RelativeError: 1}, {RelativeError: -0.1}, {RelativeError: math.NaN()}, {Threads: -1}, {Threads: 5000}} {
		if _, err := Count(t.Context(), 8, opts); !errors.Is(err, bitsolve.ErrOptions) {
			t.Errorf("%+v: %v", opts, err)
		}
	}
}

func TestEstimatesAreWrittenWithTheDigitsThatTheyDeserve(t *testing.T) {
	for want, e := range map[string]Estimate{
		"2.40e117 ± 1%":       {Count: big.NewFloat(2.3998e117), RelativeError: 0.009996, Runs: 9},
		"1.00e5 ± 12%":        {Count: big.NewFloat(99999), RelativeError: 0.123, Runs: 9},
		"3.142e0 ± 0.25%":     {Count: big.NewFloat(math.Pi), RelativeError: 0.0025, Runs: 9},
		"5.00e-1 ± 640%":      {Count: big.NewFloat(0.5), RelativeError: 6.4, Runs: 2},
		"1.0000e9000 ± 0.01%": {Count: exp(9000 * math.Ln10), RelativeError: 0.0001, Runs: 9},
		"unknown":             {},
	} {
		if got := e.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
