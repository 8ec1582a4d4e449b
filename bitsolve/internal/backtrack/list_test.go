package backtrack

import (
	"slices"
	"testing"

	"example.com/nqueens/reference"
)

func TestListPartsMatchReference(t *testing.T) {
	for n := 1; n <= 11; n++ {
		for _, topColumns := range []int{1, n} {
			var got, want [][]int
			for part := range ListParts(n, topColumns) {
				for columns := range part {
					solution := make([]int, len(columns))
					for row, col := range columns {
						solution[row] = int(col)
					}
					got = append(got, solution)
				}
			}
			for solution := range reference.Solutions(n) {
				if solution[0] >= topColumns {
					break
				}
				want = append(want, slices.Clone(solution))
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("n = %d, %d top columns: %d solutions differ from the reference's %d", n, topColumns, len(got), len(want))
			}
		}
	}
}

func BenchmarkListParts(b *testing.B) {
	for b.Loop() {
		for part := range ListParts(14, 14) {
			part(func([]uint8) bool { return true })
		}
	}
}
