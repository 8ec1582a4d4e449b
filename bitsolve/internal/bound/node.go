package bound

import "math/bits"

// Side is the most rows and columns that a board may span.
const Side = 64

// A Square counts from the board's first open row and column.
type Square struct{ Row, Col uint8 }

// The square (r, c) lies on the diagonals of sum r + c and difference c − r + 63.
const (
	sums = iota
	differences
)

// diagonals is a set of those of one direction.
type diagonals [2]uint64

// shift is how far the squares of a row lie from their diagonals.
func shift(direction, row int) uint { return uint(row^(direction*(Side-1))) & (Side - 1) }

// crossing returns the diagonals through some squares of a row.
func crossing(direction, row int, squares uint64) diagonals {
	by := shift(direction, row)
	return diagonals{squares << by, squares >> 1 >> (63 - by)}
}

// A Node is a partial placement, and what has been learnt about it. It may be copied.
type Node struct {
	free       [Side]uint64 // by row; 0 for one that is closed
	rows, cols uint64       // the open ones
	needed     [2]diagonals
	// Queens has the column in each row that has been closed.
	Queens [Side]uint8

	weights [mirrorAt]float64
	// gain is about log(G), where each row's squares add up to 1.
	gain float64
}

// NewNode takes the open rows and columns, and the free squares of each row.
func NewNode(rows, cols uint64, free *[Side]uint64) *Node {
	n := &Node{free: *free, rows: rows, cols: cols}
	n.forgetWeights()
	return n
}

func (n *Node) forgetWeights() {
	for i := range n.weights {
		n.weights[i] = 1
	}
	n.gain = -0.45 * float64(n.Open())
}

// Open is the number of queens left to place.
func (n *Node) Open() int { return bits.OnesCount64(n.rows) }

// Lines returns the open rows and columns.
func (n *Node) Lines() (rows, cols uint64) { return n.rows, n.cols }

// Free returns the free squares of a row.
func (n *Node) Free(row uint8) uint64 { return n.free[row%Side] }

// Forbid rules a square out.
func (n *Node) Forbid(s Square) { n.free[s.Row%Side] &^= 1 << (s.Col % Side) }

// Place puts a queen on a free square.
func (n *Node) Place(s Square) {
	row, queen := int(s.Row%Side), uint64(1)<<(s.Col%Side)
	n.rows, n.cols, n.free[row], n.Queens[row] = n.rows&^(1<<row), n.cols&^queen, 0, s.Col
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		other := bits.TrailingZeros64(rows) % Side
		distance := uint(max(other-row, row-other)) % Side
		n.free[other] &^= queen | queen<<distance | queen>>distance
	}
	for direction := range n.needed {
		taken := crossing(direction, row, queen)
		n.needed[direction][0] &^= taken[0]
		n.needed[direction][1] &^= taken[1]
	}
}

// Settle places each queen that is alone on a needed line. It reports false if one has no free square.
func (n *Node) Settle() bool {
	for {
		forced, found, alive := n.forced()
		if !found {
			return alive
		}
		n.Place(forced)
	}
}

func (n *Node) forced() (s Square, found, alive bool) {
	var once, twice uint64
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows) % Side
		free := n.free[row]
		if free&(free-1) == 0 {
			return Square{uint8(row), uint8(bits.TrailingZeros64(free))}, free != 0, false
		}
		once, twice = once|free, twice|once&free
	}
	if once != n.cols {
		return s, false, false
	}
	if lonely := once &^ twice; lonely != 0 {
		return n.first(func(int) uint64 { return lonely }), true, true
	}
	for direction, needed := range n.needed {
		if needed == (diagonals{}) {
			continue
		}
		var once, twice diagonals
		for rows := n.rows; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros64(rows) % Side
			crossed := crossing(direction, row, n.free[row])
			twice = diagonals{twice[0] | once[0]&crossed[0], twice[1] | once[1]&crossed[1]}
			once = diagonals{once[0] | crossed[0], once[1] | crossed[1]}
		}
		if needed[0]&^once[0]|needed[1]&^once[1] != 0 {
			return s, false, false
		}
		if low, high := needed[0]&^twice[0], needed[1]&^twice[1]; low|high != 0 {
			return n.first(func(row int) uint64 { return low>>shift(direction, row) | high<<1<<(63-shift(direction, row)) }), true, true
		}
	}
	return s, false, true
}

// first returns a free square among some of each row. There must be one.
func (n *Node) first(among func(row int) uint64) Square {
	for row := 0; ; row++ {
		if squares := n.free[row] & among(row); squares != 0 {
			return Square{uint8(row), uint8(bits.TrailingZeros64(squares))}
		}
	}
}
