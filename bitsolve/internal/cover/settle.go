package cover

import "math/bits"

// settle places every forced queen: one on the only free square of a row or a
// column. It reports false if that leaves a line with no free square.
func (p *Problem) settle(n *node) bool {
	for n.open > 0 {
		var once, twice uint64 // columns with at least so many free squares
		var forced uint64      // slots with at most one
		for _, free := range n.free[:n.open] {
			twice |= once & free
			once |= free
			forced <<= 1
			if free&(free-1) == 0 {
				forced++
			}
		}
		if n.cols != once {
			return false
		}
		lonely := once &^ twice
		if forced|lonely == 0 {
			break
		}
		// Last slot first, so that closing a row moves none that is still to come.
		for last := n.open - 1; forced != 0; forced &= forced - 1 {
			slot := last - bits.TrailingZeros64(forced)
			if n.free[slot] == 0 {
				return false
			}
			p.place(n, n, move{uint8(slot), lowest(n.free[slot])})
		}
		for lonely &= n.cols; lonely != 0; lonely &= lonely - 1 {
			slot := 0
			for slot < n.open && n.free[slot]&lonely&-lonely == 0 {
				slot++
			}
			if slot == n.open {
				return false
			}
			p.place(n, n, move{uint8(slot), lowest(lonely)})
		}
	}
	return true
}
