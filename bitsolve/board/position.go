package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Position is an N×N board with queens anywhere, and pawns. A pawn blocks the lines that it stands on.
type Position struct {
	N             int
	Queens, Pawns []Square
}

// Position returns the queens of a board.
func (b Board) Position() Position {
	p := Position{N: len(b), Queens: make([]Square, len(b))}
	for row, col := range b {
		p.Queens[row] = Square{row, col}
	}
	return p
}

func (p Position) contains(s Square) bool { return min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < p.N }

// Verify returns nil if the position is a solution: N more queens than pawns, each on a square of its
// own, and none attacking another. It gives an [*AttackError] or an [*OffBoardError] where one fits.
func (p Position) Verify() error {
	taken := map[Square]bool{}
	for _, s := range slices.Concat(p.Queens, p.Pawns) {
		if !p.contains(s) {
			return &OffBoardError{s, p.N}
		} else if taken[s] {
			return fmt.Errorf("two pieces stand on %v", s)
		}
		taken[s] = true
	}
	if attack := p.attack(); attack != nil {
		return attack
	}
	if p.N < 1 || len(p.Queens) != p.N+len(p.Pawns) {
		return fmt.Errorf("there are %d queens, where n = %d and %d pawns need %d", len(p.Queens), p.N, len(p.Pawns), p.N+len(p.Pawns))
	}
	return nil
}

// attack returns the first that there is, in reading order, or nil.
func (p Position) attack() *AttackError {
	type piece struct {
		Square
		isQueen bool
	}
	var pieces []piece
	for i, s := range slices.Concat(p.Queens, p.Pawns) {
		pieces = append(pieces, piece{s, i < len(p.Queens)})
	}
	slices.SortFunc(pieces, func(x, y piece) int { return cmp.Or(cmp.Compare(x.Row, y.Row), cmp.Compare(x.Col, y.Col)) })
	last := map[[2]int]piece{} // on each line
	for _, next := range pieces {
		for kind, line := range [...]int{next.Row, next.Col, next.Row + next.Col, next.Row - next.Col} {
			if before := last[[2]int{kind, line}]; before.isQueen && next.isQueen {
				return &AttackError{before.Square, next.Square}
			}
			last[[2]int{kind, line}] = next
		}
	}
	return nil
}

// String returns the position as a grid of Q, P and dots, with a line ending after each row. It leaves
// out pieces that are off the board.
func (p Position) String() string {
	grid := []byte(strings.Repeat(strings.Repeat(".", max(p.N, 0))+"\n", max(p.N, 0)))
	for sign, squares := range map[byte][]Square{'Q': p.Queens, 'P': p.Pawns} {
		for _, s := range squares {
			if p.contains(s) {
				grid[s.Row*(p.N+1)+s.Col] = sign
			}
		}
	}
	return string(grid)
}
