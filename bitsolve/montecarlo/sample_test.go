package montecarlo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/guided"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// take returns so many boards of a sequence, or those before its error.
func take(sequence boards, count int) (taken []board.Board, _ error) {
	for b, err := range sequence {
		if err != nil {
			return taken, err
		}
		if taken = append(taken, b); len(taken) == count {
			break
		}
	}
	return taken, nil
}

// fromRuns samples as a large board would, counting only so many queens exactly.
func fromRuns(ctx context.Context, p *puzzle.Puzzle, counted int) boards {
	s := must(newSeries(ctx, must(remainder.New(p)), counted, 2, 1))
	return s.sample(ctx, logCeiling(must(s.pilot(ctx, pilotRuns))))
}

// checkChiSquare allows four standard deviations either way. Too even a spread would show that the draws are not
// independent.
func checkChiSquare(t *testing.T, name string, chiSquare float64, freedom int, spread float64) {
	t.Helper()
	z := (chiSquare - float64(freedom)) / math.Sqrt(2*spread*float64(freedom))
	if t.Logf("%s: chi-square %.0f with %d degrees of freedom", name, chiSquare, freedom); !(math.Abs(z) < 4) {
		t.Errorf("%s: that is %.1f standard deviations off", name, z)
	}
}

// checkUniform takes so many boards for each solution.
func checkUniform(t *testing.T, name string, sequence boards, solutions []board.Board, each int) {
	t.Helper()
	seen := map[string]int{}
	for _, b := range must(take(sequence, each*len(solutions))) {
		seen[fmt.Sprint(b)]++
	}
	chiSquare := 0.0
	for _, solution := range solutions {
		chiSquare += square(float64(seen[fmt.Sprint(solution)]-each)) / float64(each)
	}
	checkChiSquare(t, name, chiSquare, len(solutions)-1, 1)
}

func TestAllSolutionsAreEquallyLikely(t *testing.T) {
	t.Parallel()
	for n, each := range map[int]int{8: 100, 10: 10} {
		var solutions []board.Board
		for solution := range reference.Solutions(n) {
			solutions = append(solutions, append(board.Board(nil), solution...))
		}
		checkUniform(t, fmt.Sprint("exact, n = ", n), Sample(t.Context(), n, math.MaxInt, SampleOptions{Seed: 1}), solutions, each)
		for _, counted := range []int{1, 4} {
			checkUniform(t, fmt.Sprintf("runs that count %d, n = %d", counted, n), fromRuns(t.Context(), must(puzzle.New(n)), counted), solutions, each)
		}
	}
}

func TestAllSolutionsOfAPuzzleAreEquallyLikely(t *testing.T) {
	t.Parallel()
	for name, p := range map[string]*puzzle.Puzzle{"few queens": unfinished(t.Context(), 24, 14), "few solutions": thinned(20, 0.4, 2)} {
		solutions := must(take(bitsolve.PuzzleSolutions(t.Context(), p, bitsolve.ListOptions{}), 0))
		if len(solutions) < 20 || len(solutions) > 1000 {
			t.Fatalf("%s: %d solutions make a poor test", name, len(solutions))
		}
		checkUniform(t, name, SamplePuzzle(t.Context(), p, math.MaxInt, SampleOptions{}), solutions, 10)
		if name == "few queens" { // on the other one most runs die, which takes long
			checkUniform(t, name+", by runs", fromRuns(t.Context(), p, guided.Counted), solutions, 10)
		}
	}
}

func TestASeedGivesOneSequence(t *testing.T) {
	for n, first := range map[int]string{
		8:  "[3 1 6 2 5 7 4 0]",
		13: "[6 0 2 8 12 9 3 5 10 1 11 4 7]",
		20: "[11 7 5 16 14 0 10 6 2 18 15 4 9 1 12 17 8 13 19 3]",
	} {
		want := must(take(Sample(t.Context(), n, 50, SampleOptions{Seed: 3}), 0))
		if len(want) != 50 || fmt.Sprint(want[0]) != first {
			t.Errorf("n = %d: got %d boards, the first being %v", n, len(want), want[0])
		}
		for _, threads := range []int{1, 5} {
			if got := must(take(Sample(t.Context(), n, 30, SampleOptions{Seed: 3, Threads: threads}), 0)); !reflect.DeepEqual(got, want[:30]) {
				t.Errorf("n = %d: %d threads give other boards", n, threads)
			}
		}
		if other := must(take(Sample(t.Context(), n, 50, SampleOptions{Seed: 4}), 0)); reflect.DeepEqual(other, want) {
			t.Errorf("n = %d: another seed gives the same boards", n)
		}
	}
}

func TestSamplesThatCannotBeDrawn(t *testing.T) {
	t.Parallel()
	ctx, opts := t.Context(), SampleOptions{}
	stopped, stop := context.WithCancel(ctx)
	stop()
	clash := must(puzzle.New(100))
	_, _ = clash.Place(0, 0), clash.Place(0, 5)
	for i, c := range []struct {
		sequence boards
		want     error
	}{
		{Sample(ctx, 3, 1, opts), bitsolve.ErrNoSolution},
		{SamplePuzzle(ctx, clash, 1, opts), bitsolve.ErrNoSolution},
		{SamplePuzzle(ctx, hopeless(60, 1), 1, opts), bitsolve.ErrNoSolution},
		{SamplePuzzle(ctx, hopeless(200, 0), 1, opts), bitsolve.ErrNoSolution},
		{SamplePuzzle(ctx, hopeless(200, 1), 1, opts), ErrGaveUp},
		{Sample(ctx, 0, 1, opts), bitsolve.ErrSize},
		{Sample(ctx, MaxN+1, 1, opts), bitsolve.ErrSize},
		{SamplePuzzle(ctx, nil, 1, opts), bitsolve.ErrSize},
		{Sample(ctx, 8, 0, opts), bitsolve.ErrOptions},
		{Sample(ctx, 8, 1, SampleOptions{Threads: -1}), bitsolve.ErrOptions},
		{Sample(stopped, 8, 1, opts), context.Canceled},
		{Sample(stopped, 80, 1, opts), context.Canceled},
	} {
		if taken, err := take(c.sequence, 0); taken != nil || !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, %v; want %v", i, taken, err, c.want)
		}
	}
}

func TestEverySamplerCanBeStoppedMidway(t *testing.T) {
	for _, p := range []*puzzle.Puzzle{must(puzzle.New(8)), must(puzzle.New(13)), must(puzzle.New(20)), unfinished(t.Context(), 100, 17)} {
		for _, after := range []int{1, 7, 150, 333, looseBoards, looseBoards + 50} {
			if p.N() == 20 && after > 150 {
				break
			}
			ctx, stop := context.WithCancel(t.Context())
			drawn, last := 0, error(nil)
			for _, last = range SamplePuzzle(ctx, p, math.MaxInt, SampleOptions{}) {
				if drawn++; drawn == after {
					stop()
				}
			}
			if stop(); !errors.Is(last, context.Canceled) {
				t.Errorf("n = %d, stopped after %d: got %v", p.N(), after, last)
			}
		}
	}
}

// A task that is stopped may have results beside its error.
func TestNothingFollowsAnError(t *testing.T) {
	var got []error
	flatten(func(yield func([]int, error) bool) { yield([]int{1, 2}, context.Canceled) })(func(_ int, err error) bool {
		got = append(got, err)
		return true
	})
	if len(got) != 1 || got[0] == nil {
		t.Errorf("got %v", got)
	}
}

// BenchmarkDistanceFromUniform measures the share of all runs' weight that lies above the ceiling. The chance of
// no set of solutions is off by more. Each run is judged by the ceilings of twenty seeds.
func BenchmarkDistanceFromUniform(b *testing.B) {
	for _, n := range []int{17, 24, 32, 50, 100, 200, 1000} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			s := must(newSeries(b.Context(), must(remainder.New(must(puzzle.New(n)))), guided.Counted, must(workerCount(0)), 0))
			ceilings := make([]float64, 20)
			for i := range ceilings {
				s.seed++
				ceilings[i] = logCeiling(must(s.pilot(b.Context(), pilotRuns)))
			}
			var lost, whole float64
			for log := range eachRun(b.Context(), s, forSample, func(r run) float64 { return r.log }) {
				if !b.Loop() {
					break
				}
				for _, ceiling := range ceilings {
					whole, lost = whole+math.Exp(log-ceilings[0]), lost+max(math.Exp(log-ceilings[0])-math.Exp(ceiling-ceilings[0]), 0)
				}
			}
			b.ReportMetric(1e6*lost/whole, "millionths")
		})
	}
}
