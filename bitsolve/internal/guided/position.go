package guided

// A line is a row, a column or a diagonal.
type line struct {
	weight float64
	load   float64 // what its free squares weigh together
	// exposure is the rate at which a row or column can expect to lose load to queens on its squares' diagonals.
	exposure float64
	free     int32 // how many free squares it has
}

// The two kinds of line that need a queen each.
const (
	rows = iota
	cols
)

// A position is a board with some of its queens placed.
//
// Its 6n lines have one numbering. The square (r, c) lies on the row r, the column n + c, and the diagonals
// 2n + r + c and 5n + c − r.
type position struct {
	n       int
	blocked blockedSquares // shared, and never changed
	lines   []line
	vacant  []uint8    // for each line, 0 if it has a queen or never had a free square, and otherwise 1
	open    [2][]int32 // the rows and the columns without a queen, ascending
	live    []int32    // the diagonals that had a free square at the last scaling
	queens  []int32    // the column of the queen in each row that has one

	leftWhenScaled int
	logOdds        float64 // the logarithm of 1 / (the chance of the choices so far)
}

// blockedSquares has a bit for each square, at r×n + c. It is nil if none is blocked.
type blockedSquares []uint64

func (b blockedSquares) add(square int)      { b[square/64] |= 1 << (square % 64) }
func (b blockedSquares) has(square int) bool { return b[square/64]>>(square%64)&1 != 0 }

// left returns the number of queens that are still to be placed.
func (p *position) left() int { return len(p.open[rows]) }

// set makes p a copy of another position, in its own memory.
func (p *position) set(to *position) {
	old := *p
	*p = *to
	p.lines, p.vacant = copyInto(old.lines, to.lines), copyInto(old.vacant, to.vacant)
	p.live, p.queens = copyInto(old.live, to.live), copyInto(old.queens, to.queens)
	for kind, open := range to.open {
		p.open[kind] = copyInto(old.open[kind], open)
	}
}

// copyInto returns a copy of some values, in the memory of room if that is large enough.
func copyInto[T any](room, values []T) []T { return append(room[:0], values...) }

// diagonals returns the two that cross the square (r, c).
func (p *position) diagonals(r, c int) (sum, difference int) { return 2*p.n + r + c, 5*p.n + c - r }
