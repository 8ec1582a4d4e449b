package localsearch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"
)

func mustTry(t *testing.T, n int, options TrialOptions) TrialResult {
	t.Helper()
	result, err := Trials(t.Context(), n, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func TestHillClimbingMatchesTheTextbook(t *testing.T) {
	plain := mustTry(t, 8, TrialOptions{Method: HillClimb, Runs: 20_000})
	checkNear(t, "the success rate", plain.SuccessRate(), 0.14, 0.01)
	checkNear(t, "steps to success", plain.StepsSuccess, 4, 0.2)
	checkNear(t, "steps to failure", plain.StepsFailure, 3, 0.2)

	sideways := mustTry(t, 8, TrialOptions{Method: HillClimb, Runs: 5000, Sideways: 100})
	checkNear(t, "the success rate with sideways moves", sideways.SuccessRate(), 0.94, 0.015)
}

// lasVegasOdds walks the whole tree for the exact chance of success.
func lasVegasOdds(n int, above []int) (odds float64) {
	if len(above) == n {
		return 1
	}
	free := 0.0
	for col := range n {
		if next := append(slices.Clip(above), col); pairsByDefinition(next) == 0 {
			free++
			odds += lasVegasOdds(n, next)
		}
	}
	return odds / max(free, 1)
}

func TestLasVegasMatchesItsExactOdds(t *testing.T) {
	result := mustTry(t, 8, TrialOptions{Method: LasVegas, Runs: 40_000})
	checkNear(t, "the success rate", result.SuccessRate(), lasVegasOdds(8, nil), 0.005)
	checkNear(t, "steps to success", result.StepsSuccess, 8, 0)
}

func TestTrialsDependOnSeedButNotThreads(t *testing.T) {
	for _, method := range Methods() {
		run := func(seed uint64, threads int) string { // as text, since NaN != NaN
			return fmt.Sprint(mustTry(t, 8, TrialOptions{Method: method, Runs: 30, Seed: seed, Threads: threads}))
		}
		one := run(1, 1)
		if many := run(1, 7); many != one {
			t.Errorf("%s: %s on one thread, %s on seven", method, one, many)
		}
		if run(2, 1) == one {
			t.Errorf("%s: the seed changes nothing", method)
		}
	}
}

func TestTrialsOnTinyBoards(t *testing.T) {
	for _, method := range Methods() {
		for n, want := range map[int]int{1: 3, 2: 0, 3: 0} {
			got := mustTry(t, n, TrialOptions{Method: method, Runs: 3})
			if got.Successes != want || math.IsNaN(got.StepsSuccess) != (want == 0) || math.IsNaN(got.StepsFailure) != (want == 3) {
				t.Errorf("%s, n = %d: %+v", method, n, got)
			}
		}
	}
}

// By definition the bounds are the rates from which the observed one lies 1.96
// standard errors away.
func TestInterval(t *testing.T) {
	for _, runs := range []int{1, 10, 263} {
		for successes := range runs + 1 {
			result := TrialResult{Runs: runs, Successes: successes}
			rate := result.SuccessRate()
			low, high := result.Interval()
			if !(0 <= low && low <= rate && rate <= high && high <= 1 && low < high) {
				t.Fatalf("%d of %d: from %v to %v", successes, runs, low, high)
			}
			for _, bound := range []float64{low, high} {
				checkNear(t, "the distance to a bound", math.Abs(rate-bound), 1.96*math.Sqrt(bound*(1-bound)/float64(runs)), 1e-4)
			}
		}
	}
}

func TestTrialsRefuseBadOptions(t *testing.T) {
	for _, options := range []TrialOptions{
		{Method: "guess"}, {Runs: -1}, {Threads: -1}, {Threads: 4097}, {Method: HillClimb, Sideways: -1}, {Method: Anneal, Sideways: 1},
	} {
		if _, err := Trials(t.Context(), 8, options); !errors.Is(err, ErrOptions) {
			t.Errorf("%+v: %v", options, err)
		}
	}
}

func TestTrialsStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	// Neither the runs nor, on this endless plateau, the first of them would end.
	got, err := Trials(ctx, 3, TrialOptions{Method: HillClimb, Runs: math.MaxInt, Sideways: math.MaxInt})
	if got != (TrialResult{}) || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %+v, %v", got, err)
	}
}
