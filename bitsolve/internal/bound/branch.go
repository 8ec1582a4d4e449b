package bound

import (
	"math"
	"math/bits"
)

// Choose returns a square to branch on, in the node that was tightened last: a queen is there, or not.
// It finds none only if no square is left.
//
// Either branch should cost the bound much. So it looks for a heavy square whose diagonals are dear,
// and whose queen would take heavy squares from others.
func (p *Prover) Choose(n *Node) (best Square, found bool) {
	var crowding [mirrorAt]float64 // the sum of the squared weights on each line
	heaviestSquare := 0.0
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows) % Side
		for free, i := n.free[row], 0; free != 0; free, i = free&(free-1), i+1 {
			col, weight := bits.TrailingZeros64(free)%Side, p.squares[row][i%Side]
			if weight > heaviestSquare {
				heaviestSquare = weight
			}
			weight *= weight
			crowding[rowsAt+row] += weight
			crowding[colsAt+col] += weight
			crowding[sumsAt+row+col] += weight
			crowding[diffsAt+col-row+Side-1] += weight
		}
	}
	heavy, bestScore := min(heaviestSquare/2, 0.25), 0.0
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows) % Side
		for free, i := n.free[row], 0; free != 0; free, i = free&(free-1), i+1 {
			col, weight := bits.TrailingZeros64(free)%Side, p.squares[row][i%Side]
			if weight < heavy {
				continue
			}
			sum, difference := sumsAt+row+col, diffsAt+col-row+Side-1
			rivals := crowding[rowsAt+row] + crowding[colsAt+col] + crowding[sum] + crowding[difference] - 4*weight*weight
			price := 0.3 + max(0, -math.Log(n.weights[sum]*n.weights[difference]))
			if score := weight * price * math.Sqrt(max(0, rivals)); score > bestScore || !found {
				best, bestScore, found = Square{uint8(row), uint8(col)}, score, true
			}
		}
	}
	return best, found
}
