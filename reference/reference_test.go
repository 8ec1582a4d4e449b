package reference_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/reference"
)

var safetyChecks = []reference.Safety{reference.Scan, reference.ThreeVectors, reference.OneVector}

func place(t *testing.T, options reference.Options, k int) (could bool, solutions [][]int) {
	t.Helper()
	options.OnSolution = func(columns []int) error {
		solutions = append(solutions, slices.Clone(columns))
		return nil
	}
	solver, err := reference.New(options)
	if err != nil {
		t.Fatal(err)
	}
	if could, err = solver.Place(t.Context(), k); err != nil {
		t.Fatal(err)
	}
	if solver.Found() != uint64(len(solutions)) {
		t.Errorf("Found() = %d after %d solutions", solver.Found(), len(solutions))
	}
	return could, solutions
}

func TestCount(t *testing.T) {
	for i, want := range []int64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724} { // OEIS A000170
		if got, err := reference.Count(t.Context(), i+1); err != nil || got.Int64() != want {
			t.Errorf("Count(%d) = %v, %v; want %d", i+1, got, err, want)
		}
	}
}

func TestSolutionsAreLegalAndInOrder(t *testing.T) {
	for n := 1; n <= 9; n++ {
		solutions := slices.Collect(reference.Solutions(n))
		for i, columns := range solutions {
			if len(columns) != n || i > 0 && slices.Compare(solutions[i-1], columns) >= 0 {
				t.Fatalf("n = %d: %v is short or out of order", n, columns)
			}
			for row := range n {
				for above := range row {
					if gap := columns[row] - columns[above]; gap == 0 || gap == row-above || gap == above-row {
						t.Fatalf("%v: rows %d and %d attack each other", columns, above, row)
					}
				}
			}
		}
		for _, safety := range safetyChecks {
			could, got := place(t, reference.Options{N: n, Safety: safety}, n)
			if could != (len(solutions) > 0) || !slices.EqualFunc(got, solutions, slices.Equal) {
				t.Errorf("n = %d, %s: could = %t with %d solutions, want %d", n, safety, could, len(got), len(solutions))
			}
		}
	}
}

func TestPlacementsPerRow(t *testing.T) {
	want := []int{8, 42, 140, 344, 568, 550, 312, 92} // OEIS A319284
	for _, safety := range safetyChecks {
		got := make([]int, 8)
		place(t, reference.Options{Safety: safety, OnPlacement: func(columns []int) error {
			got[len(columns)-1]++
			return nil
		}}, 8)
		if !slices.Equal(got, want) {
			t.Errorf("%s: placements per row are %v, want %v", safety, got, want)
		}
	}
}

func TestGivenRows(t *testing.T) {
	for _, test := range []struct {
		options reference.Options
		want    [][]int
	}{
		{reference.Options{N: 4, Given: []int{0}}, nil},
		{reference.Options{N: 4, Given: []int{2, 0}}, [][]int{{2, 0, 3, 1}}},
		{reference.Options{N: 4, Given: []int{1, 3, 0, 2}}, [][]int{{1, 3, 0, 2}}},
		{reference.Options{N: 5, Given: []int{0}}, [][]int{{0, 2, 4, 1, 3}, {0, 3, 1, 4, 2}}},
		{reference.Options{N: 5, Given: []int{0}, FirstOnly: true}, [][]int{{0, 2, 4, 1, 3}}},
	} {
		could, got := place(t, test.options, test.options.N-len(test.options.Given))
		if could != (test.want != nil) || !slices.EqualFunc(got, test.want, slices.Equal) {
			t.Errorf("%+v: got %t, %v; want %v", test.options, could, got, test.want)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, n := range []int{-1, 0, reference.MaxN + 1} {
		if _, err := reference.Count(t.Context(), n); !errors.Is(err, reference.ErrSize) {
			t.Errorf("Count(%d): %v", n, err)
		}
	}
	for _, options := range []reference.Options{
		{Safety: "guess"}, {Given: []int{0, 1}}, {Given: []int{8}}, {Given: []int{-1}}, {N: 1, Given: []int{0, 0}},
	} {
		if _, err := reference.New(options); !errors.Is(err, reference.ErrOptions) {
			t.Errorf("New(%+v): %v", options, err)
		}
	}
	solver, _ := reference.New(reference.Options{})
	for _, k := range []int{-1, 0, 7, 9} {
		if _, err := solver.Place(t.Context(), k); !errors.Is(err, reference.ErrOptions) {
			t.Errorf("Place(%d) on an empty board of 8: %v", k, err)
		}
	}
}

func TestHookErrorEndsSearchAndRestoresBoard(t *testing.T) {
	failure, calls := errors.New("failure"), 0
	solver, _ := reference.New(reference.Options{OnPlacement: func([]int) error {
		if calls++; calls == 5 {
			return failure
		}
		return nil
	}})
	if _, err := solver.Place(t.Context(), 8); !errors.Is(err, failure) || calls != 5 {
		t.Fatalf("got %v after %d placements", err, calls)
	}
	if _, err := solver.Place(t.Context(), 8); err != nil || solver.Found() != 92 {
		t.Errorf("second search: %v, %d solutions", err, solver.Found())
	}
}

func TestCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	if count, err := reference.Count(ctx, 32); count != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", count, err)
	}
}
