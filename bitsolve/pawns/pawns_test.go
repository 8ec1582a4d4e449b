package pawns_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/pawns"
)

// bruteForce tries a queen, a pawn and nothing on each square in turn. It returns sorted grids.
func bruteForce(n, k int) (grids []string) {
	grid := bytes.Repeat([]byte(strings.Repeat(".", n)+"\n"), n)
	attacked := func(row, col int) bool {
		for _, d := range [][2]int{{0, -1}, {-1, -1}, {-1, 0}, {-1, 1}} {
			r, c := row+d[0], col+d[1]
			for r >= 0 && c >= 0 && c < n && grid[r*(n+1)+c] == '.' {
				r, c = r+d[0], c+d[1]
			}
			if r >= 0 && c >= 0 && c < n && grid[r*(n+1)+c] == 'Q' {
				return true
			}
		}
		return false
	}
	var fill func(square, queens, pawns int)
	fill = func(square, queens, pawns int) {
		row, col := square/n, square%n
		if queens > n-row+pawns { // a row holds one more queen than pawns at most
			return
		} else if square == n*n {
			if queens == 0 && pawns == 0 {
				grids = append(grids, string(grid))
			}
			return
		}
		at := &grid[row*(n+1)+col]
		if queens > 0 && !attacked(row, col) {
			*at = 'Q'
			fill(square+1, queens-1, pawns)
		}
		if pawns > 0 {
			*at = 'P'
			fill(square+1, queens, pawns-1)
		}
		*at = '.'
		fill(square+1, queens, pawns)
	}
	fill(0, n+k, k)
	slices.Sort(grids)
	return grids
}

func list(t *testing.T, n, k int, opts pawns.Options) (grids []string) {
	t.Helper()
	for p, err := range pawns.Solutions(t.Context(), n, k, opts) {
		if err != nil || p.Verify() != nil {
			t.Fatalf("n = %d, k = %d: %v, %v", n, k, err, p.Verify())
		}
		grids = append(grids, p.String())
	}
	return grids
}

func TestSolutionsAreThoseOfBruteForce(t *testing.T) {
	sizes := [][2]int{{1, 0}, {1, 1}, {3, 0}, {4, 0}, {4, 3}, {5, 1}, {5, 2}, {6, 0}, {6, 1}, {7, 1}}
	if !testing.Short() {
		sizes = append(sizes, [2]int{7, 2})
	}
	for _, size := range sizes {
		n, k := size[0], size[1]
		want, got := bruteForce(n, k), list(t, n, k, pawns.Options{Threads: 1})
		if !slices.Equal(got, list(t, n, k, pawns.Options{Threads: 5})) {
			t.Errorf("n = %d, k = %d: the order depends on the threads", n, k)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("n = %d, k = %d: %d solutions, which are not the %d of brute force", n, k, len(got), len(want))
		}
		if count, err := pawns.Count(t.Context(), n, k, pawns.Options{}); err != nil || count.Int64() != int64(len(want)) {
			t.Errorf("n = %d, k = %d: count %v, %v; want %d", n, k, count, err, len(want))
		}
		one, err := pawns.Solve(t.Context(), n, k, 1)
		if want == nil && !errors.Is(err, bitsolve.ErrNoSolution) || want != nil && !slices.Contains(want, one.String()) {
			t.Errorf("n = %d, k = %d: Solve gives\n%v%v", n, k, one, err)
		}
	}
}

func TestCountsAreThePublishedOnes(t *testing.T) {
	for _, c := range []struct{ n, k, all, unique int }{
		{8, 0, 92, 12}, {7, 1, 20, 3}, {8, 1, 128, 16}, {9, 1, 396, 52}, {11, 1, 11152, 1403},
		{7, 2, 4, 1}, {9, 2, 280, 37}, {10, 2, 1304, 164}, {8, 3, 8, 1}, {9, 3, 44, 6},
	} {
		for unique, want := range map[bool]int{false: c.all, true: c.unique} {
			opts := pawns.Options{Unique: unique}
			if count, err := pawns.Count(t.Context(), c.n, c.k, opts); err != nil || count.Int64() != int64(want) {
				t.Errorf("%+v, unique %v: count %v, %v", c, unique, count, err)
			}
			if c.n < 10 && len(list(t, c.n, c.k, opts)) != want {
				t.Errorf("%+v, unique %v: the list has another length", c, unique)
			}
		}
	}
}

func TestBadOrStoppedCallsGiveNoAnswer(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx  context.Context
		n, k int
	}{{t.Context(), 0, 1}, {t.Context(), pawns.MaxN + 1, 1}, {t.Context(), 8, -1}, {stopped, 20, 1}} {
		if count, err := pawns.Count(c.ctx, c.n, c.k, pawns.Options{}); err == nil || count != nil {
			t.Errorf("n = %d, k = %d: count %v, %v", c.n, c.k, count, err)
		}
		var last error
		for _, err := range pawns.Solutions(c.ctx, c.n, c.k, pawns.Options{}) {
			last = err
		}
		if _, err := pawns.Solve(c.ctx, c.n, c.k, 0); last == nil || err == nil || errors.Is(err, bitsolve.ErrNoSolution) {
			t.Errorf("n = %d, k = %d: the list ends with %v, and Solve with %v", c.n, c.k, last, err)
		}
	}
}
