package board

import "math"

// A Format is a way to write boards. Its value is its name on the command line.
type Format string

// The formats, each with the way it writes the board {1, 3, 0, 2}.
const (
	Columns  Format = "columns"  // 1 3 0 2
	Pairs    Format = "pairs"    // (0,1) (1,3) (2,0) (3,2)
	Grid     Format = "grid"     // rows like .Q.., with a blank line between boards
	Matrix   Format = "matrix"   // rows like 0 1 0 0, with a blank line between boards
	Flat     Format = "flat"     // the matrix on one line
	JSONL    Format = "jsonl"    // [1,3,0,2]
	LeetCode Format = "leetcode" // one JSON array of boards like [".Q..","...Q","Q...","..Q."]
	SVG      Format = "svg"      // a picture of one board, or a sheet of several
)

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{Columns, Pairs, Grid, Matrix, Flat, JSONL, LeetCode, SVG}
}

// Formats that show every square stop where a board is tens of megabytes.
const (
	maxGridN = 4096
	maxSVGN  = 1000
)

// MaxN returns the size of the largest board that the format takes, or 0 if
// there is no such format.
func (f Format) MaxN() int {
	switch f {
	case Columns, Pairs, JSONL:
		return math.MaxInt
	case Grid, Matrix, Flat, LeetCode:
		return maxGridN
	case SVG:
		return maxSVGN
	}
	return 0
}

// A Base says what number text gives to the first row and column. A [Board]
// itself always counts from 0.
type Base string

// The bases. The empty Base means 0 for writing, and either for reading.
const (
	ZeroBased Base = "0"
	OneBased  Base = "1"
)

func (b Base) valid() bool { return b == "" || b == ZeroBased || b == OneBased }

// first returns the number of the first row and column.
func (b Base) first() int {
	if b == OneBased {
		return 1
	}
	return 0
}
