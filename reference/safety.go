package reference

import "fmt"

// Safety names a way to tell whether a square is attacked from the rows above.
// All give the same answers.
type Safety string

// The safety checks.
const (
	Scan         Safety = "scan"  // look up the board along the column and both diagonals
	ThreeVectors Safety = "three" // keep a vector of taken columns, and one for each kind of diagonal
	OneVector    Safety = "one"   // keep those three end to end in a single vector
)

type safetyCheck interface {
	// safe also returns how many squares or entries it looked at.
	safe(row, column int) (isSafe bool, looks int)
	set(row, column int, queen bool)
}

func newSafetyCheck(safety Safety, n int) (safetyCheck, error) {
	diagonals := 2*n - 1
	switch safety {
	case Scan:
		board := make(squares, n)
		for row := range board {
			board[row] = make([]bool, n)
		}
		return board, nil
	case ThreeVectors:
		return &threeVectors{n, make([]bool, n), make([]bool, diagonals), make([]bool, diagonals)}, nil
	case OneVector:
		return &oneVector{n, make([]bool, n+2*diagonals)}, nil
	}
	return nil, fmt.Errorf("%w: unknown safety check %q", ErrOptions, safety)
}

// squares is the board itself, true where a queen stands.
type squares [][]bool

func (board squares) safe(row, column int) (isSafe bool, looks int) {
	for up := 1; up <= row; up++ {
		for _, other := range [...]int{column, column - up, column + up} {
			if 0 <= other && other < len(board) {
				if looks++; board[row-up][other] {
					return false, looks
				}
			}
		}
	}
	return true, looks
}

func (board squares) set(row, column int, queen bool) { board[row][column] = queen }

// threeVectors rests on row+column being the same all along a rising diagonal,
// and row−column along a falling one.
type threeVectors struct {
	n                        int
	columns, rising, falling []bool
}

func (v *threeVectors) safe(row, column int) (isSafe bool, looks int) {
	switch {
	case v.columns[column]:
		return false, 1
	case v.rising[row+column]:
		return false, 2
	}
	return !v.falling[row-column+v.n-1], 3
}

func (v *threeVectors) set(row, column int, queen bool) {
	v.columns[column], v.rising[row+column], v.falling[row-column+v.n-1] = queen, queen, queen
}

// oneVector holds the n columns, then the 2n−1 rising diagonals, then the 2n−1
// falling ones.
type oneVector struct {
	n     int
	taken []bool
}

func (v *oneVector) diagonals(row, column int) (rising, falling int) {
	return v.n + row + column, 4*v.n - 2 + row - column
}

func (v *oneVector) safe(row, column int) (isSafe bool, looks int) {
	rising, falling := v.diagonals(row, column)
	switch {
	case v.taken[column]:
		return false, 1
	case v.taken[rising]:
		return false, 2
	}
	return !v.taken[falling], 3
}

func (v *oneVector) set(row, column int, queen bool) {
	rising, falling := v.diagonals(row, column)
	v.taken[column], v.taken[rising], v.taken[falling] = queen, queen, queen
}
