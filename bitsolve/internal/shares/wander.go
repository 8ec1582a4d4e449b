// Package shares estimates, for each square, the share of a puzzle's solutions that have a queen there.
// It starts no goroutines.
package shares

import (
	"slices"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/remainder"
)

// A Grid has a share for each square where an open row meets an open column, row by row.
type Grid []float32

// sweeps makes a wander cost a few times as much as the run that found its solution. More gain little.
const sweeps = 100

// Wander returns the share of the time that each square holds a queen, on a walk that starts at a solution.
//
// One solution says little about n² squares, but it has many neighbours that are cheap to find. The walk takes each
// pair of open rows in turn, and swaps their queens' columns if the result is a solution. Such a step only
// pairs solutions off, so if all were equally likely before it they are after it, however little the walk mixes.
//
// On an empty board each square gets the mean of its eight images. At least two rows must be open.
func Wander(open *remainder.Remainder, solution board.Board, empty bool) Grid {
	n, left := len(solution), len(open.Rows)
	w := walk{sums: make([]uint8, 2*n), differences: make([]uint8, 2*n)}
	for row, col := range solution {
		w.mark(queen{int32(row), int32(col)}, 1)
	}
	for _, row := range open.Rows {
		w.queens = append(w.queens, queen{int32(row), int32(solution[row])})
	}
	place := make([]int, n) // of each open column among them
	for j, col := range open.Cols {
		place[col] = j
	}
	steps := sweeps * left * (left - 1) / 2
	grid, arrived, step := make(Grid, left*left), make([]int, left), 1/float32(steps)
	leave := func(i, now int) {
		grid[i*left+place[w.queens[i].col]] += float32(now-arrived[i]) * step
		arrived[i] = now
	}

	now := 0
	for range sweeps {
		for i := range left {
			for j := w.partner(i, 0); j < i; j = w.partner(i, j+1) {
				a, b := w.queens[i], w.queens[j]
				if empty || !open.Puzzle.Blocked(int(a.row), int(b.col)) && !open.Puzzle.Blocked(int(b.row), int(a.col)) {
					leave(i, now+j)
					leave(j, now+j)
					w.swap(&w.queens[i], &w.queens[j])
				}
			}
			now += i
		}
	}
	for i := range left {
		leave(i, steps)
	}
	if empty {
		grid.symmetrise(n)
	}
	return grid
}

type queen struct{ row, col int32 }

// A walk holds the queens that may move, and a 1 for each diagonal that has any queen.
type walk struct {
	queens            []queen
	sums, differences []uint8
}

func (w *walk) mark(q queen, taken uint8) {
	w.sums[q.row+q.col], w.differences[len(w.sums)/2+int(q.col-q.row)] = taken, taken
}

// partner returns the first queen, from one on and before the queen i, with which that can swap columns. If there
// is none it returns i.
//
// Each new square shares a row with one of the two queens and a column with the other, and so a diagonal with neither.
// Nor can the new squares share one, since the old ones did not.
func (w *walk) partner(i, from int) int {
	sums, differences := w.sums, w.differences[:len(w.sums)]
	n, row, col := len(sums)/2, int(w.queens[i].row), int(w.queens[i].col)
	inRow, inCol := n-row, n+col
	for j, other := range w.queens[from:i] {
		r, c := int(other.row), int(other.col)
		if sums[row+c]|sums[r+col]|differences[inRow+c]|differences[inCol-r] == 0 {
			return from + j
		}
	}
	return i
}

func (w *walk) swap(a, b *queen) {
	w.mark(*a, 0)
	w.mark(*b, 0)
	a.col, b.col = b.col, a.col
	w.mark(*a, 1)
	w.mark(*b, 1)
}

func (g Grid) symmetrise(n int) {
	for r := range (n + 1) / 2 {
		for c := range r + 1 {
			farR, farC := n-1-r, n-1-c
			images := [...]int{r*n + c, r*n + farC, farR*n + c, farR*n + farC, c*n + r, c*n + farR, farC*n + r, farC*n + farR}
			var sum float32
			for _, square := range images {
				sum += g[square]
			}
			for _, square := range images {
				g[square] = sum / 8
			}
		}
	}
}

// Zeros returns the shares of a board without solutions.
func Zeros(n int) [][]float64 { return slices.Collect(slices.Chunk(make([]float64, n*n), n)) }

// Table returns the shares of the whole board, by row, given those of the open squares. A given queen has 1.
func Table(open *remainder.Remainder, share func(square int) float64) [][]float64 {
	table := Zeros(len(open.Given))
	for row, col := range open.Given {
		if col >= 0 {
			table[row][col] = 1
		}
	}
	for i, row := range open.Rows {
		for j, col := range open.Cols {
			table[row][col] = share(i*len(open.Cols) + j)
		}
	}
	return table
}
