package pawns

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/board"
)

// K pawns cut the rows into at most N + K parts, and the columns likewise. So a solution has a queen on
// each part: a row goes queen, pawn, queen and so on, and a pawn stands below a queen, whose column it
// opens again. That allows the usual recursion over rows, with three masks.

// A pieces has a mask of queens and one of pawns for each row.
type pieces struct{ queens, pawns [MaxN]uint32 }

// A state is the attacks on a row, and the pawns that are left to place.
type state struct {
	row                  int
	columns, left, right uint32
	pawns                int
}

// A search visits, in order, the ways to fill the rows from one state's down to depth.
type search struct {
	ctx      context.Context
	n, depth int
	pieces
	// visit returns false to stop. With early, it also gets each state that has no pawn left.
	visit func(state) bool
	early bool

	random *rand.Rand // unless nil, shuffles the order
	budget int        // rows that a shuffled search may still try
}

func (s *search) from(at state) (more bool) {
	const rowsBetweenChecks = 8
	rowsLeft := s.n - at.row
	switch {
	case at.pawns > max(rowsLeft-1, 0)*((s.n-1)/2): // the last row has none
		return true
	case at.row == s.depth || s.early && at.pawns == 0:
		return s.visit(at)
	case rowsLeft >= rowsBetweenChecks && s.ctx.Err() != nil:
		return false
	}
	if s.random != nil {
		if s.budget--; s.budget < 0 {
			return false
		}
	}
	return s.fillRow(at, uint32(1<<s.n-1)&^(at.columns|at.left|at.right), 0, 0, at.pawns)
}

// fillRow puts the next queen on a free square, right of the queens and pawns that the row has.
func (s *search) fillRow(at state, free, queens, pawns uint32, pawnsLeft int) (more bool) {
	for untried := free; untried != 0; {
		queen, pawnFirst := untried&-untried, false
		if s.random != nil {
			turn := s.random.IntN(s.n)
			queen, pawnFirst = 1<<((bits.TrailingZeros32(bits.RotateLeft32(untried, -turn))+turn)%32), s.random.IntN(s.n-at.row) < 2*pawnsLeft
		}
		untried ^= queen
		with := queens | queen
		if pawnFirst && !s.addPawn(at, free, queen, with, pawns, pawnsLeft) {
			return false
		}
		s.queens[at.row%MaxN], s.pawns[at.row%MaxN] = with, pawns
		next := state{at.row + 1, at.columns&^pawns | with, (at.left&^pawns | with) << 1, (at.right&^pawns | with) >> 1, pawnsLeft}
		if !s.from(next) || !pawnFirst && pawnsLeft > 0 && !s.addPawn(at, free, queen, with, pawns, pawnsLeft) {
			return false
		}
	}
	return true
}

func (s *search) addPawn(at state, free, queen, queens, pawns uint32, pawnsLeft int) (more bool) {
	for squares := at.columns &^ (2*queen - 1); squares != 0; squares &= squares - 1 {
		pawn := squares & -squares
		if beyond := free &^ (2*pawn - 1); beyond == 0 {
			break
		} else if !s.fillRow(at, beyond, queens, pawns|pawn, pawnsLeft-1) {
			return false
		}
	}
	return true
}

func (p *pieces) position(n int) board.Position {
	squares := func(rows []uint32) (found []board.Square) {
		for row, mask := range rows {
			for ; mask != 0; mask &= mask - 1 {
				found = append(found, board.Square{Row: row, Col: bits.TrailingZeros32(mask)})
			}
		}
		return found
	}
	return board.Position{N: n, Queens: squares(p.queens[:n]), Pawns: squares(p.pawns[:n])}
}

// leastOfClass reports whether no rotation or reflection has lesser masks, from the top row down.
func (p *pieces) leastOfClass(n int) bool {
	var transposed pieces
	for row := range n {
		for mask := p.queens[row]; mask != 0; mask &= mask - 1 {
			transposed.queens[bits.TrailingZeros32(mask)%MaxN] |= 1 << row
		}
		for mask := p.pawns[row]; mask != 0; mask &= mask - 1 {
			transposed.pawns[bits.TrailingZeros32(mask)%MaxN] |= 1 << row
		}
	}
	for symmetry := 1; symmetry < 8; symmetry++ {
		source := [2]*pieces{p, &transposed}[symmetry/4]
		for row := range n {
			from := [2]int{row, n - 1 - row}[symmetry&1]
			queens, pawns := source.queens[from], source.pawns[from]
			if symmetry&2 != 0 {
				queens, pawns = bits.Reverse32(queens)>>(32-n), bits.Reverse32(pawns)>>(32-n)
			}
			image, own := uint64(queens)<<32|uint64(pawns), uint64(p.queens[row])<<32|uint64(p.pawns[row])
			if image < own {
				return false
			} else if image > own {
				break
			}
		}
	}
	return true
}
