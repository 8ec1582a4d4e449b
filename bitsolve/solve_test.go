package bitsolve

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/reference"
)

func TestConstructionForEveryN(t *testing.T) {
	limit := 5000
	if testing.Short() {
		limit = 500
	}
	for n := 1; n <= limit; n++ {
		b, err := Solve(t.Context(), n, SolveOptions{})
		if n == 2 || n == 3 {
			if !errors.Is(err, ErrNoSolution) {
				t.Errorf("n = %d: got %v, %v", n, b, err)
			}
		} else if err != nil || len(b) != n || board.Verify(b) != nil {
			t.Fatalf("n = %d: %d queens, error %v, fault %v", n, len(b), err, board.Verify(b))
		}
	}
}

func TestConstructionStreams(t *testing.T) {
	columns, err := Construction(MaxConstructionN)
	if err != nil {
		t.Fatal(err)
	}
	for col := range columns {
		if col != 1 && col != 3 {
			t.Errorf("the first queen is in column %d", col)
		}
		break
	}
	if _, err := Construction(MaxConstructionN + 1); !errors.Is(err, ErrSize) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestFirstIsWhatBacktrackingFinds(t *testing.T) {
	want := map[int]board.Board{ // OEIS A141843, counting from 0
		30: {0, 2, 4, 1, 3, 8, 10, 12, 14, 6, 22, 25, 27, 24, 21, 23, 29, 26, 28, 15, 11, 9, 7, 5, 17, 19, 16, 13, 20, 18},
		31: {0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 17, 22, 25, 27, 30, 24, 26, 29, 6, 16, 28, 13, 9, 7, 19, 11, 15, 18, 21, 23, 20},
	}
	if testing.Short() {
		delete(want, 30)
	}
	for n := 1; n <= 19; n++ {
		for solution := range reference.Solutions(n) {
			want[n] = slices.Clone(solution)
			break
		}
	}
	for n, first := range want {
		if got, err := Solve(t.Context(), n, SolveOptions{Method: MethodFirst, Threads: 1 + n%4}); err != nil || !slices.Equal(got, first) {
			t.Errorf("n = %d: got %v, %v; want %v", n, got, err, first)
		}
	}
}

func TestEveryMethodSolvesAndKnowsItsLimits(t *testing.T) {
	for _, method := range Methods() {
		opts := SolveOptions{Method: method}
		if b, err := Solve(t.Context(), 8, opts); err != nil || len(b) != 8 || board.Verify(b) != nil {
			t.Errorf("%s: got %v, %v", method, b, err)
		}
		for n, want := range map[int]error{0: ErrSize, 2: ErrNoSolution, 3: ErrNoSolution, method.MaxN() + 1: ErrSize} {
			if _, err := Solve(t.Context(), n, opts); !errors.Is(err, want) {
				t.Errorf("%s, n = %d: got %v, want %v", method, n, err, want)
			}
		}
	}
	for _, opts := range []SolveOptions{{Method: "guess"}, {Seed: 1}, {Method: MethodFirst, Seed: 1}, {Threads: -1}} {
		if _, err := Solve(t.Context(), 8, opts); !errors.Is(err, ErrOptions) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
}

func TestInterruptedSearchProvesNothing(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := Solve(ctx, MaxListN, SolveOptions{Method: MethodFirst}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	ctx, cancel = context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if count, err := CountPuzzle(ctx, openPuzzle(t, 40), CountOptions{Threads: 3}); count != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", count, err)
	}
}

// These are from OEIS A141843, or were found by two other programs.
func TestFirstSolutionsOfLargeBoards(t *testing.T) {
	for _, line := range []string{
		"1 3 5 2 4 9 11 13 15 6 18 23 26 28 31 25 27 30 7 17 29 14 10 8 20 12 16 19 22 24 21",
		"1 3 5 2 4 9 11 13 15 6 8 19 21 23 30 34 29 35 33 31 37 32 36 16 7 10 20 14 12 18 26 17 22 28 25 27 24",
		"1 3 5 2 4 9 11 13 15 6 8 19 7 22 25 30 32 37 39 33 38 40 34 36 41 35 18 23 10 12 16 20 17 14 21 28 26 31 29 27 24",
	} {
		var want board.Board
		for number := range strings.FieldsSeq(line) {
			want = append(want, must(strconv.Atoi(number))-1)
		}
		if testing.Short() && len(want) > 37 {
			continue
		}
		watch := new(Watch)
		got := must(Solve(t.Context(), len(want), SolveOptions{Method: MethodFirst, Threads: 1 + len(want)%3, Watch: watch}))
		if status, known := watch.Status(); !slices.Equal(got, want) || !known || status.Trying.Row != status.Proven || status.Queens != len(want) {
			t.Errorf("got %v after %+v, want %v", got, status, want)
		}
	}
}
