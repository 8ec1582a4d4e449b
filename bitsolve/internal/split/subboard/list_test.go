package subboard

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

func TestAListPast32BitsIsRefused(t *testing.T) {
	longest := min(math.MaxUint32, math.MaxInt)
	if CheckList(t.Context(), longest) != nil || longest < math.MaxInt && CheckList(t.Context(), longest+1) == nil {
		t.Error("the limit is not the greatest uint32")
	}
}

// plainList returns the columns of the queens of each placement, a hexadecimal digit for each row.
func plainList(rows, columns []int, allowed []uint64, queens []int) (found []uint64) {
	if len(queens) == len(rows) {
		var code uint64
		for i, column := range queens {
			code |= uint64(column/2) << (4 * i)
		}
		return []uint64{code}
	}
	row := rows[len(queens)]
	for _, column := range columns {
		safe := allowed[row]>>column&1 != 0
		for i, other := range queens {
			safe = safe && other != column && other+rows[i] != column+row && other-rows[i] != column-row
		}
		if safe {
			found = append(found, plainList(rows, columns, allowed, append(queens, column))...)
		}
	}
	return found
}

func linesOf(set grid.Set, parity grid.Parity) (lines []int) {
	for i := range 16 {
		if set>>i&1 != 0 {
			lines = append(lines, 2*i+int(parity))
		}
	}
	return lines
}

func TestListsAgreeWithAPlainSearch(t *testing.T) {
	for _, set := range kernel.Available() {
		random, lister, listed := rand.New(rand.NewPCG(1, 2)), NewLister(set), 0
		for trial := range 200 {
			n, rowParity, columnParity := grid.Side(1+trial%grid.MaxN), grid.Parity(random.IntN(2)), grid.Parity(random.IntN(2))
			size := random.IntN(min(n.Width(grid.Odd), 12) + 1)
			allowed := slices.Repeat([]uint64{math.MaxUint64}, int(n))
			for row := 0; row < int(n) && (size > 7 || trial%3 == 0); row++ {
				allowed[row] = random.Uint64()
			}
			pick := func(parity grid.Parity) grid.Set {
				sets := grid.Subsets(n.Width(parity), size)
				return sets[random.IntN(len(sets))]
			}
			b, rows, columns, codes := New(n, rowParity, columnParity, allowed), pick(rowParity), pick(columnParity), make([]RowCodes, size)
			for i := range codes {
				for j := range codes[i] {
					codes[i][j] = uint64(j) << (4 * i)
				}
			}
			lister.Prepare(b, b.Rows(rows), codes)
			got, want := List(lister, []uint64(nil), columns), plainList(linesOf(rows, rowParity), linesOf(columns, columnParity), allowed, nil)
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Fatalf("%s, n = %d, rows %b, columns %b: %d placements, want %d, or other ones", set.Name, n, rows, columns, len(got), len(want))
			}
			listed += len(got)
		}
		if listed < 1000 {
			t.Errorf("only %d placements were listed", listed)
		}
	}
}

func TestLongestListIsNotUnderestimated(t *testing.T) {
	open := slices.Repeat([]uint64{math.MaxUint64}, 16)
	for _, size := range []int{3, 5} {
		longest := New(16, grid.Even, grid.Even, nil).Lengths(size).Longest
		for _, rows := range grid.Subsets(8, size) {
			if length := len(plainList(linesOf(rows, grid.Even), linesOf(0xff, grid.Even), open, nil)); float64(length) > 1.2*longest {
				t.Fatalf("rows %b have %d placements, where %.0f were the most expected", rows, length, longest)
			}
		}
	}
}
