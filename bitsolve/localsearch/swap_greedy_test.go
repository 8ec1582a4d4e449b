package localsearch

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// greedyByTheRule is the greedy start, one draw at a time and with nothing fetched ahead.
func greedyByTheRule(n int, source *rand.PCG) (columns []int, row int) {
	for col := range n {
		columns = append(columns, col)
	}
	sums, differences := make([]bool, 2*n), make([]bool, 2*n)
	for idle := 0; row < n && idle < 8; idle++ {
		first := row
		for range min(64, n-first) {
			offset, _ := bits.Mul64(source.Uint64(), uint64(n-first))
			from := first + int(offset)
			if col := columns[from]; from >= row && !sums[row+col] && !differences[row-col+n] {
				sums[row+col], differences[row-col+n] = true, true
				columns[row], columns[from] = col, columns[row]
				row, idle = row+1, 0
			}
		}
	}
	return columns, row
}

// Sizes a little over fewRowsLeft have the most batches whose draws meet.
func TestTheGreedyStartFollowsItsRule(t *testing.T) {
	sizes := []int{4, 63, 64, 65, 1000, fewRowsLeft, fewRowsLeft + 1, fewRowsLeft + 64, 300_000}
	for n := fewRowsLeft; n < 4*fewRowsLeft; n += 499 {
		sizes = append(sizes, n)
	}
	for seed, n := range sizes {
		s, source := newSearch(t.Context(), n), rand.NewPCG(uint64(seed), 0)
		*s.source = *source
		p := newPermutation(s)
		row := p.startGreedily(s)
		if want, wantRow := greedyByTheRule(n, source); row != wantRow || !slices.Equal(p.columns, want) || *s.source != *source {
			t.Errorf("n = %d: %d rows are seated, want %d; the same columns: %t", n, row, wantRow, slices.Equal(p.columns, want))
		}
	}
}
