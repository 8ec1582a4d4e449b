package cover

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/bound"
)

// A frame relates the open lines of a problem to those of the board, which package bound needs for its diagonals.
type frame struct {
	onBoard [2][MaxOpen]uint8    // rows, then columns: from the first open one
	open    [2][bound.Side]uint8 // the inverse
}

// newFrame returns nil if the lines lie too far apart.
func newFrame(rows, cols []int) *frame {
	f := new(frame)
	for kind, lines := range [2][]int{rows, cols} {
		for i, line := range lines {
			if line -= lines[0]; line >= bound.Side {
				return nil
			}
			f.onBoard[kind][i], f.open[kind][line] = uint8(line), uint8(i)
		}
	}
	return f
}

func translate(set uint64, to *[64]uint8) (moved uint64) {
	for ; set != 0; set &= set - 1 {
		moved |= 1 << (to[bits.TrailingZeros64(set)%64] % 64)
	}
	return moved
}

func (f *frame) toBoard(n *node) *bound.Node {
	var free [bound.Side]uint64
	var rows uint64
	for slot, row := range n.row[:n.open] {
		free[f.onBoard[0][row]], rows = translate(n.free[slot], &f.onBoard[1]), rows|1<<f.onBoard[0][row]
	}
	return bound.NewNode(rows, translate(n.cols, &f.onBoard[1]), &free)
}

// fromBoard sets n to a node that lies below root.
func (f *frame) fromBoard(n *node, b *bound.Node, root *node) {
	rows, cols := b.Lines()
	n.open, n.cols, n.placed = 0, translate(cols, &f.open[1]), root.placed
	for _, row := range root.row[:root.open] {
		if line := f.onBoard[0][row]; rows>>line&1 == 0 {
			n.placed[row] = f.open[1][b.Queens[line]]
		} else {
			n.row[n.open], n.free[n.open] = row, translate(b.Free(line), &f.open[1])
			n.open++
		}
	}
}
