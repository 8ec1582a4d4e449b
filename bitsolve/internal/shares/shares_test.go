package shares

import (
	"math"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/average"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// Each step of a wander only reorders the solutions, so the mean over all starts is exact.
func TestWandersFromAllSolutionsGiveTheExactShares(t *testing.T) {
	const n = 9
	for _, empty := range []bool{true, false} {
		p, _ := puzzle.New(n)
		if !empty {
			_, _, _ = p.Place(0, 4), p.Block(4, 6), p.BlockAntidiagonal(1)
		}
		open, _ := remainder.New(p)
		mean, through, solutions, moved := NewMean(len(open.Rows)*len(open.Cols), 0), Zeros(n), 0.0, false
		for solution := range reference.Solutions(n) {
			if p.Verify(board.Board(solution)) != nil {
				continue
			}
			grid := Wander(open, solution, empty)
			mean.Add(grid, 0)
			moved = moved || slices.ContainsFunc(grid, func(share float32) bool { return share > 0 && (share < 0.1 || !empty && share < 0.9) })
			for row, col := range solution {
				through[row][col]++
			}
			solutions++
		}
		for row, shares := range Table(open, mean.Share) {
			for col, share := range shares {
				if want := through[row][col] / solutions; !(math.Abs(share-want) < 1e-5) {
					t.Errorf("empty %v: (%d,%d) has %v, want %v", empty, row, col, share, want)
				}
			}
		}
		if !moved {
			t.Errorf("empty %v: no queen moved", empty)
		}
	}
}

func TestMeanWeighsItsGrids(t *testing.T) {
	m := NewMean(2, 700)
	m.Add(Grid{1, 0}, 700)
	m.Add(Grid{0, 1}, 700+math.Log(3))
	scatter := 1*(2*0.75*0.75) + 9*(2*0.25*0.25)
	want := average.StatedError(math.Sqrt(2*scatter/16/(0.25*0.25+0.75*0.75)), 2)
	if math.Abs(m.Share(1)-0.75) > 1e-9 || math.Abs(m.Error()-want) > 1e-9 {
		t.Errorf("got %v ± %v, want 0.75 ± %v", m.Share(1), m.Error(), want)
	}
}
