package split

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// eachSolution visits those of a thin board, by plain recursion. It tries the rows with
// the fewest free squares first, and the squares from a random one on.
func eachSolution(free [grid.MaxN]uint64, solution []int, random *rand.Rand, visit func() (more bool)) bool {
	n, row, rowsLeft, columnsLeft := len(solution), -1, 0, uint64(0)
	for r, squares := range free[:n] {
		if solution[r] >= 0 {
			continue
		}
		if rowsLeft, columnsLeft = rowsLeft+1, columnsLeft|squares; row < 0 || bits.OnesCount64(squares) < bits.OnesCount64(free[row]) {
			row = r
		}
	}
	if row < 0 {
		return visit()
	}
	if bits.OnesCount64(columnsLeft) < rowsLeft {
		return true
	}
	defer func() { solution[row] = -1 }()
	for i, first := 0, random.IntN(n); i < n; i++ {
		if column := (first + i) % n; free[row]>>column&1 != 0 {
			var left [grid.MaxN]uint64
			for r := range n {
				queen, distance := uint64(1)<<column, max(r-row, row-r)
				left[r] = free[r] &^ (queen | queen<<distance | queen>>distance)
			}
			if solution[row] = column; !eachSolution(left, solution, random, visit) {
				return false
			}
		}
	}
	return true
}

func search(b backtrack.Board, random *rand.Rand, visit func(solution []int) (more bool)) {
	solution := make([]int, len(b))
	for row := range solution {
		solution[row] = -1
	}
	var free [grid.MaxN]uint64
	copy(free[:], b)
	eachSolution(free, solution, random, func() bool { return visit(solution) })
}

// thinBoard keeps one solution and some random squares. Most lines are closed to the
// colour that the solution does not give them, since the split takes time for each set of
// lines however few solutions it has. A colour that is not thinned keeps its shapes.
func thinBoard(n int, random *rand.Rand, thinned [2]bool) backtrack.Board {
	var planted []int
	search(backtrack.OpenBoard(n), random, func(solution []int) bool {
		planted = append(planted, solution...)
		return false
	})
	openLines, density := 7, 40
	if thinned == [2]bool{true, true} {
		openLines, density = 9, 68
	}
	rowColour, columnColour := make([]int, n), make([]int, n)
	for row, column := range planted {
		rowColour[row], columnColour[column] = (row+column)%2, (row+column)%2
	}
	for _, colours := range [][]int{rowColour, columnColour} {
		for _, line := range random.Perm(n)[:openLines] {
			colours[line] = -1
		}
	}
	b := make(backtrack.Board, n)
	for row := range n {
		for column := range n {
			own := (row + column) % 2
			if rowColour[row] != 1-own && columnColour[column] != 1-own && (!thinned[own] || column == planted[row] || random.IntN(100) < density) {
				b[row] |= 1 << column
			}
		}
	}
	return b
}

func TestThinnedRecordsOfLargeBoardsAgreeWithBacktracking(t *testing.T) {
	for n := 23; n <= 28 && (n == 23 || !testing.Short()); n++ {
		random := rand.New(rand.NewPCG(uint64(n), 7))
		for _, thinned := range [][2]bool{{true, true}, {n%4 < 2, n%4 >= 2}} {
			var b backtrack.Board
			var want subtotals
			for len(want) < 3 {
				b, want = thinBoard(n, random, thinned), subtotals{}
				search(b, random, func(solution []int) bool {
					record, _ := plainRecord(solution)
					want[record] += grid.Thirds
					return true
				})
			}
			t.Logf("n = %d, thinned %v: %d solutions in %d records", n, thinned, want.sum()/grid.Thirds, len(want))
			for _, way := range ways {
				checkAll(t, newCounterFor(t, Config{N: n, Allowed: b}, way), want)
			}
		}
	}
}
