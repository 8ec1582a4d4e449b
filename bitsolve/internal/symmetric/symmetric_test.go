package symmetric

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/par"
)

func TestFoldingAgreesWithPlacingEveryPair(t *testing.T) {
	for n := 1; n <= 20; n++ {
		plain, want := backtrack.NewSymmetricSearch(n, backtrack.HalfTurn), uint64(0)
		for column := range n {
			count, _ := plain.Count(t.Context(), column)
			want += count
		}
		if got, err := HalfTurn(t.Context(), 2, n, func(par.Progress) {}); err != nil || got.Uint64() != want {
			t.Errorf("n = %d: %v, %v; want %d", n, got, err, want)
		}
	}
}

// The largest boards take too long to count, and use the bits at both ends of a set of vertices. So this
// compares the free columns with the definition, along one way down the search.
func TestTheLargestBoardsHaveTheRightFreeColumns(t *testing.T) {
	for n := 29; n <= 32; n++ {
		for shift := range maxPairs {
			f, p := fold{pairs: n / 2, overlap: 1 - n%2}, position{x: 1, columns: 1<<(n/2+1) - 2, twice: 1 << middle}
			edges, taken := map[int]int{0: 2}, map[int]bool{}
			for chosen := 1; chosen > 0 && p.x <= f.pairs; {
				chosen = 0
				for i := range f.pairs {
					y := 1 + (i+shift*p.x)%f.pairs
					want := !taken[y] && edges[p.x+y-f.overlap] < 2 && edges[max(p.x-y, y-p.x)] < 2 && (y > 1 || p.x >= f.columnOf[1])
					if got := f.free(p)>>y&1 == 1; got != want {
						t.Fatalf("n = %d, after %v: (%d, %d) is free: %v", n, f.columnOf, p.x, y, got)
					} else if got {
						chosen = y
					}
				}
				edges[p.x+chosen-f.overlap]++
				edges[max(p.x-chosen, chosen-p.x)]++
				taken[chosen], p = true, f.place(p, chosen)
			}
		}
	}
}
