// Package endgame counts and numbers the ways to place the last few queens of a board of any size.
//
// With at most 16 rows and columns open, the free squares fit in four words, and a queen takes
// away those that it attacks in four instructions.
package endgame

import "math/bits"

// MaxQueens is the most queens that a Game may leave to place.
const MaxQueens = 16

// A Placement gives the open column of the queen in each open row. Open lines are numbered from 0.
type Placement [MaxQueens]uint8

// A Game is the open part of a board. It can be used again for other boards of the same size.
type Game struct {
	// attacks holds the squares that share a line with each free square, itself included.
	attacks [MaxQueens * MaxQueens]squares
	// The free squares on each diagonal of the whole board. They are empty between calls of Load.
	sums, differences []squares
}

// A Position is a Game with some of its queens placed.
type Position struct {
	free   squares
	left   int // queens
	placed Placement
}

// New returns a game for boards of size n.
func New(n int) *Game {
	return &Game{sums: make([]squares, 2*n), differences: make([]squares, 2*n)}
}

// Load starts a game on some rows and as many columns of the board. Bit j of free[i] says whether a queen may
// stand where rows[i] meets cols[j].
func (g *Game) Load(rows, cols []int, free []uint16) Position {
	n := len(g.sums) / 2
	start := Position{left: len(rows)}
	type freeSquare struct{ row, col, sum, difference int32 }
	var list [MaxQueens * MaxQueens]freeSquare
	count := 0
	for i, mask := range free {
		for ; mask != 0; mask &= mask - 1 {
			j := bits.TrailingZeros16(mask)
			s, one := freeSquare{int32(i), int32(j), int32(rows[i] + cols[j]), int32(n + cols[j] - rows[i])}, &single[uint8(i*MaxQueens+j)]
			g.sums[s.sum], g.differences[s.difference] = g.sums[s.sum].or(*one), g.differences[s.difference].or(*one)
			start.free, list[count] = start.free.or(*one), s
			count++
		}
	}
	for _, s := range list[:count] {
		square := uint8(s.row*MaxQueens + s.col)
		g.attacks[square] = crosses[square].or(g.sums[s.sum]).or(g.differences[s.difference])
	}
	for _, s := range list[:count] {
		g.sums[s.sum], g.differences[s.difference] = squares{}, squares{}
	}
	return start
}

// Count returns the number of ways to finish a position.
func (g *Game) Count(p Position) int {
	if p.left == 0 {
		return 1
	}
	return g.count(p.free, p.left)
}

// count needs no list of the open lines: a closed line has no free square, so fewer lines with a free
// square than queens left is a dead end.
func (g *Game) count(free squares, left int) (ways int) {
	for free.columns() == left {
		if left == 1 {
			return ways + 1
		}
		row, cols, rows := free.tightestRow()
		if rows < left {
			break
		}
		for ; cols&(cols-1) != 0; cols &= cols - 1 {
			ways += g.count(free.without(g.attacks[uint8(row*MaxQueens+bits.TrailingZeros16(cols))]), left-1)
		}
		free, left = free.without(g.attacks[uint8(row*MaxQueens+bits.TrailingZeros16(cols))]), left-1
	}
	return ways
}

// appendNext appends the positions with one more queen that share out the ways to finish p, which must have a
// queen left to place.
func (g *Game) appendNext(next []Position, p Position) []Position {
	row, cols, rows := p.free.tightestRow()
	for ; cols != 0 && rows == p.left; cols &= cols - 1 {
		col := bits.TrailingZeros16(cols)
		child := Position{p.free.without(g.attacks[row*MaxQueens+col]), p.left - 1, p.placed}
		child.placed[row] = uint8(col)
		next = append(next, child)
	}
	return next
}

// Finish returns one of the ways to finish a position, by its number from 0 to Count(p)−1.
func (g *Game) Finish(p Position, number int) Placement {
	var room [MaxQueens]Position
	for p.left > 0 {
		next := g.appendNext(room[:0], p)
		for ; len(next) > 1; next = next[1:] {
			ways := g.Count(next[0])
			if number < ways {
				break
			}
			number -= ways
		}
		p = next[0]
	}
	return p.placed
}
