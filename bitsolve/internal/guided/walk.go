package guided

import "slices"

// A walk names the squares of one line by the open rows or columns m that cross it. The other two lines of
// such a square are a0 + a1×m and b0 + b1×m.
type walk struct {
	line           int
	crossing       []int32
	a0, a1, b0, b1 int
}

// walk returns the walk along a line. It takes a row by its columns, and all other lines by their rows.
func (p *position) walk(l int) walk {
	n := p.n
	switch {
	case l < n:
		return walk{l, p.open[cols], n + l, 1, 4*n - l, 1}
	case l < 2*n:
		return walk{l, p.open[rows], n + l, 1, 4*n + l, -1}
	case l < 4*n:
		sum := l - 2*n
		return walk{l, p.rowsWithin(sum-n+1, sum+1), n + sum, -1, 5*n + sum, -2}
	}
	difference := l - 5*n
	return walk{l, p.rowsWithin(-difference, n-difference), n + difference, 1, 2*n + difference, 2}
}

// rowsWithin returns the open rows from first up to, but without, end. One of the two must lie at or beyond
// an edge of the board.
func (p *position) rowsWithin(first, end int) []int32 {
	if first > 0 {
		at, _ := slices.BinarySearch(p.open[rows], int32(first))
		return p.open[rows][at:]
	}
	at, _ := slices.BinarySearch(p.open[rows], int32(end))
	return p.open[rows][:at]
}

// freeSquares returns the crossing lines of a walk's free squares, in room, which must hold one for each open row.
// Most squares are attacked, and a pass that does nothing else leaves them out without a branch.
func (p *position) freeSquares(w *walk, room []int32) []int32 {
	var count int
	if w.line < p.n {
		count = keepVacantInStep(room, w.crossing, p.vacant[w.a0:], p.vacant[w.b0:])
	} else {
		count = keepVacant(room, w, p.vacant)
	}
	if p.blocked == nil {
		return room[:count]
	}
	return slices.DeleteFunc(room[:count], func(m int32) bool { return p.blocked.has(p.square(w, int(m))) })
}

// keepVacant is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func keepVacant(kept []int32, w *walk, vacant []uint8) (count int) {
	a0, a1, b0, b1 := w.a0, w.a1, w.b0, w.b1
	for _, m := range w.crossing {
		kept[count] = m
		count += int(vacant[a0+a1*int(m)] & vacant[b0+b1*int(m)])
	}
	return count
}

// keepVacantInStep is keepVacant for a row, where it needs no multiplications. Every scaling walks all rows.
//
//go:noinline
func keepVacantInStep(kept, crossing []int32, a, b []uint8) (count int) {
	a = a[:len(b)]
	for _, m := range crossing {
		kept[count] = m
		count += int(a[m] & b[m])
	}
	return count
}

// square returns r×n + c for the square where a walk meets the line m.
func (p *position) square(w *walk, m int) int {
	switch n := p.n; {
	case w.line < n:
		return w.line*n + m - n
	case w.line < 2*n:
		return m*n + w.line - n
	default:
		return m*n + w.a0 + w.a1*m - n
	}
}
